// Exploring: any position, with the worth of every move.

/** @import { Context, Screen } from "./table.js" */
import { askView } from "./api.js";
import { byId, card, copyButton, fill, html, note, row } from "./dom.js";
import { after, stepping, swapColours, swapping } from "./line.js";
import { playedMoves, score, skipped } from "./lists.js";
import { go } from "./route.js";
import { Turn } from "./table.js";
import { trouble } from "./verdict.js";

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function explore(context) {
  const { game, route, signal } = context;
  const view = await askView(route, signal);
  const { jump, actions } = stepping(view, signal);
  const follow = (/** @type {string[]} */ ...moves) => go(after(game, view, view.ply, ...moves));
  const turn = new Turn(context, view, ({ move }) =>
    move === view.plies[view.ply]?.move ? jump(view.ply + 1) : follow(move),
  );
  const line = view.answer?.line ?? [];
  const mayCircle = !view.ending && view.answer && view.answer.value !== "draw" && view.unplayable;
  const swap = () => {
    const position = swapColours(view.start);
    const { moves } = after(game, view, view.plies.length);
    go({ position: position === game.start ? "" : position, moves, ply: route.ply });
  };

  const draw = () => {
    turn.announce();
    const followLine = (/** @type {number} */ count) => follow(...line.slice(0, count));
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
      ),
    );
    return turn.draw({ ...actions, ...swapping(game, swap) });
  };
  return { draw };
}
