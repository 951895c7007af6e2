// Exploring: any position, with the worth of every move.

/** @import { Context, Screen } from "./table.js" */
import { byId, card, copyButton, fill, html, note, row } from "./dom.js";
import { after, stepping, swapColours, swapping } from "./line.js";
import { playedMoves, score, skipped } from "./lists.js";
import { go, link } from "./route.js";
import { diagramButton } from "./saving.js";
import { Turn } from "./turn.js";
import { trouble } from "./verdict.js";
import { askView, deepen, meanwhile } from "./views.js";

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function explore(context) {
  const { game, route, signal } = context;
  const view = await askView(route, signal);
  await deepen(context, view);
  const { jump, actions } = stepping(view);
  const onward = (/** @type {string[]} */ ...moves) => after(game, view, view.ply, ...moves);
  const turn = new Turn(context, view, ({ move }) =>
    move === view.plies[view.ply]?.move ? jump(view.ply + 1) : go(onward(move)),
  );
  const mayCircle = !view.ending && view.answer && view.answer.value !== "draw" && view.unplayable;
  const swap = () => {
    const position = swapColours(view.start);
    const { moves } = after(game, view, view.plies.length);
    go({ position: position === game.start ? "" : position, moves, ply: route.ply });
  };

  /** @type {Map<string, string[]>} */
  const linesFrom = new Map();
  /** While a removal is chosen, the line is that of the mill on the board. */
  const bestLine = () => {
    const mill = turn.bestRemoval()?.move;
    if (!mill || view.unplayable) return view.answer?.line ?? [];
    if (!linesFrom.has(mill)) {
      linesFrom.set(mill, [mill]);
      meanwhile(context, view, async () => {
        const { answer } = await askView(onward(mill), signal, true);
        linesFrom.set(mill, [mill, ...(answer?.line ?? [])]);
      });
    }
    return linesFrom.get(mill) ?? [];
  };

  const draw = () => {
    turn.announce();
    const line = bestLine();
    const followLine = (/** @type {number} */ count) => go(onward(...line.slice(0, count)));
    fill(
      byId("panel"),
      ...turn.cards(),
      mayCircle && note("With no distances here, winning moves can go round in circles."),
      mayCircle && trouble(mayCircle),
      line.length > 0 &&
        card("Best line", score("line", line, skipped(view) + view.ply, followLine)),
      view.plies.length > 0 && card("Moves played", playedMoves(view, jump)),
      card(
        "Position",
        row(
          html("code", { id: "position" }, view.position),
          copyButton("copy-position", "Copy", view.position),
        ),
        row(
          !view.ending &&
            link(
              { ...onward(), view: "play" },
              { id: "play-on", class: "button" },
              "Play from here",
            ),
          diagramButton(context, view, view.answer !== null),
        ),
      ),
    );
    return turn.draw({ ...actions, ...swapping(game, swap) });
  };
  return { draw };
}
