// Exploring: any position, with the worth of every move.

/** @import { Context, Screen } from "./table.js" */
import { ask } from "./api.js";
import { byId, card, copyButton, fill, html, note, row } from "./dom.js";
import { embedButton } from "./embed.js";
import { after, stepping, swapColours, swapping } from "./line.js";
import { playedMoves, score, skipped } from "./lists.js";
import { askReasons, cost, explanation } from "./reasons.js";
import { go, link } from "./route.js";
import { diagramButton } from "./saving.js";
import { Turn } from "./turn.js";
import { Variations } from "./variations.js";
import { trouble } from "./verdict.js";
import { askView, deepen, lazily } from "./views.js";
import { moveName } from "./words.js";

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
  const reasons = askReasons(context, view, route);
  const variations = new Variations(view);
  const open = (/** @type {string[]} */ line, /** @type {number} */ ply) =>
    go({ ...after(game, view, 0, ...line), ply: ply < line.length ? ply : null });
  const turn = new Turn(context, view, ({ move }) => {
    if (move === view.plies[view.ply]?.move) return jump(view.ply + 1);
    const line = onward(move).moves.split(" ");
    open(variations.through(line) ?? line, line.length);
  });
  const mayCircle = !view.ending && view.answer && view.answer.value !== "draw" && view.unplayable;
  const swap = () => {
    const position = swapColours(view.start);
    const mill = turn.halfMade();
    const { moves } = mill.length > 0 ? onward(...mill) : after(game, view, view.plies.length);
    const ply = mill.length > 0 ? null : route.ply;
    go({ position: position === game.start ? "" : position, moves, ply });
  };

  const lineAfter = lazily(context, view, async (mill) => {
    const { answer } = await askView(onward(mill), signal, true);
    return answer?.line.join(" ") ?? "";
  });
  /** While a removal is chosen, the line is that of the mill on the board. */
  const bestLine = () => {
    const mill = turn.bestRemoval()?.move;
    if (!mill || view.unplayable) return view.answer?.line ?? [];
    return [mill, ...lineAfter(mill).split(" ").filter(Boolean)];
  };
  const positionAfter = lazily(context, view, (moves) =>
    ask("position", { position: view.position, moves }, context),
  );

  const whyCard = () => {
    const { mistake, plan } = turn.halfMade().length > 0 ? {} : reasons;
    const follow = (/** @type {number} */ from, /** @type {string[]} */ moves) =>
      go(after(game, view, from, ...moves));
    if (mistake) {
      return card(
        `${moveName(mistake.move)} ${cost(mistake)}`,
        ...explanation(view, mistake, follow),
      );
    }
    return (
      plan &&
      card(
        "How it is won",
        html("p", { id: "why" }, moveName(plan.why)),
        score("shows", plan.line, skipped(view) + view.ply, (count) =>
          follow(view.ply, plan.line.slice(0, count)),
        ),
      )
    );
  };

  const draw = () => {
    turn.announce();
    const [line, position] = [bestLine(), turn.halfMade().map(positionAfter)[0] ?? view.position];
    const followLine = (/** @type {number} */ count) => go(onward(...line.slice(0, count)));
    fill(
      byId("panel"),
      ...turn.cards(),
      whyCard(),
      mayCircle && note("With no distances here, winning moves can go round in circles."),
      mayCircle && trouble(mayCircle),
      line.length > 0 &&
        card("Best line", score("line", line, skipped(view) + view.ply, followLine)),
      view.plies.length > 0 && card("Moves played", playedMoves(view, jump)),
      variations.card(open, context.redraw),
      card(
        "Position",
        row(
          html("code", { id: "position" }, position),
          copyButton("copy-position", "Copy", position),
        ),
        row(
          !view.ending &&
            link(
              { ...onward(...turn.halfMade()), view: "play" },
              { id: "play-on", class: "button" },
              "Play from here",
            ),
          diagramButton(context, view, view.answer !== null, turn.halfMade()),
          embedButton("diagram", { position: view.position }),
          view.plies.length > 0 && embedButton("game", after(game, view, view.plies.length)),
        ),
      ),
    );
    return turn.draw({ ...actions, ...swapping(game, swap) });
  };
  return { draw };
}
