// A game against the database.

/** @import { Side, View } from "./api.js" */
/** @import { Context, Screen } from "./table.js" */
import { askView } from "./api.js";
import { button, byId, card, fill, html, note, row } from "./dom.js";
import { after } from "./line.js";
import { playedMoves } from "./lists.js";
import { go, link } from "./route.js";
import { Turn } from "./table.js";
import { trouble } from "./verdict.js";
import { capital, opponent } from "./words.js";

/** Long enough to see one's own move land before the reply. */
const PAUSE = 400;

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function play(context) {
  const { game, route, signal } = context;
  const { you, hide } = route;
  const view = await askView(route, signal, you && opponent(you));
  const upTo = (/** @type {number} */ count, /** @type {string[]} */ ...more) => ({
    ...route,
    ...after(game, view, count, ...more),
    ply: null,
  });
  const obstacle = view.problem ?? view.unplayable;
  const { result, reply } = view;
  const running = you && !result && !obstacle;
  const yours = running && view.turn === you;
  if (reply) {
    // The reply joins the visitor's move in the history, so that Back takes back both.
    const timer = setTimeout(() => go(upTo(view.ply, reply), "replace"), PAUSE);
    signal.addEventListener("abort", () => clearTimeout(timer));
  }

  const turn = new Turn(context, view, yours ? ({ move }) => go(upTo(view.ply, move)) : null, hide);
  const lastTurn = view.ply - (view.turn === you ? 2 : 1);
  const start = (/** @type {Side} */ side) =>
    button(
      `play-${side}`,
      `Play ${capital(side)}`,
      obstacle || view.ending ? null : () => go({ ...upTo(view.ply), you: side }),
      { class: "primary" },
    );
  const hiding = html("input", {
    id: "hide",
    type: "checkbox",
    checked: hide,
    change: () => go({ ...route, hide: !hide }, "replace"),
  });

  const draw = () => {
    if (!you) turn.announce("Play against the database");
    else turn.announce(result || (hide ? prompt(view, you) : undefined));
    fill(
      byId("panel"),
      card(
        you ? `You play ${capital(you)}` : "Choose your side",
        !you && note("The game goes on from the position on the board."),
        !you && row(start("white"), start("black")),
        html("label", { class: "row" }, hiding, "Hide the values"),
        view.ply > 0 &&
          row(
            link({ view: "play", hide }, { class: "button" }, "New game"),
            link(
              { ...after(game, view, view.ply), view: "review" },
              { class: "button" },
              "Review this game",
            ),
          ),
      ),
      view.unplayable && !view.problem && trouble(view.unplayable),
      ...turn.cards(),
      view.plies.length > 0 && card("Moves played", playedMoves(view, null)),
    );
    return turn.draw({ undo: you && lastTurn >= 0 ? () => go(upTo(lastTurn)) : null });
  };
  return { draw };
}

/**
 * @param {View} view
 * @param {Side} you
 */
function prompt(view, you) {
  return view.turn === you ? "Your move" : `${capital(opponent(you))} is to reply`;
}
