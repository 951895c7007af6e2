// Stepping through a game, with its mistakes.

/** @import { Evaluation, Side, Value, View } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context, Screen } from "./table.js" */
import { ask } from "./api.js";
import { valueGraph } from "./charts.js";
import { button, byId, card, fill, html, note, row } from "./dom.js";
import { after, stepping } from "./line.js";
import { playedMoves, score, skipped } from "./lists.js";
import { listedGames, recordCards, refusedHere } from "./records.js";
import { currentState, gameQuery, go, link } from "./route.js";
import { Turn } from "./turn.js";
import { announce } from "./verdict.js";
import { askView, deepen } from "./views.js";
import { capital, counted, moveName } from "./words.js";

/** @typedef {{ ply: number, move: string, side: Side, before: Value, after: Value, better: string[] }} Mistake */

/**
 * @typedef {object} Review
 * @property {{ side: Side, before: Evaluation, after: Evaluation }[]} moves
 * @property {Mistake[]} mistakes
 * @property {{ ply: number, move: string, text: string }[]} concessions
 * @property {Record<Side, { mistakes: number }>} summary
 * @property {string[]} summary_in_words
 * @property {Record<number, string>} marks
 * @property {{ ply: number, text: string }[]} notices
 * @property {string} verdict On the last position.
 * @property {string | null} result The one that the record states.
 */

const BETTER_SHOWN = 6;

/**
 * The last review, so that a step costs one position and not the whole game.
 * @type {{ query: string, review: Review } | null}
 */
let kept = null;

/**
 * @param {Route} route
 * @param {AbortSignal} signal
 */
async function askReview(route, signal) {
  const parameters = gameQuery({ ...route, ply: null });
  const query = JSON.stringify(parameters);
  if (kept?.query !== query) kept = { query, review: await ask("review", parameters, { signal }) };
  return kept.review;
}

/**
 * @param {Side} side
 * @param {Evaluation} evaluation For that side.
 */
function forWhite(side, { value }) {
  return { win: 1, draw: 0, loss: -1 }[value] * (side === "white" ? 1 : -1);
}

/**
 * A mistake leads to the position before it, where the better moves are on the board.
 * @param {View} view
 * @param {Mistake} mistake
 * @param {string} mark
 * @param {(ply: number) => void} jump
 */
function mistakeItem(view, mistake, mark, jump) {
  const { ply, side, before, better } = mistake;
  const number = `${Math.ceil((ply + skipped(view)) / 2)}${side === "white" ? "." : "…"}`;
  const more = better.length > BETTER_SHOWN ? ` and ${better.length - BETTER_SHOWN} more` : "";
  const label = html(
    "span",
    {},
    html("b", {}, `${number} ${moveName(mistake.move)}${mark} `),
    `turns ${capital(side)}’s ${before} into a ${mistake.after}`,
    html("small", {}, `Kept by ${better.slice(0, BETTER_SHOWN).map(moveName).join(", ")}${more}`),
  );
  return button(`mistake-${ply}`, label, () => jump(ply - 1), {
    "aria-current": view.ply === ply - 1 ? "step" : null,
  });
}

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function review(context) {
  const { game, table, route, signal } = context;
  const view = await askView(route, signal);
  if (view.plies.length === 0) {
    const draw = () => {
      announce(
        "Where was the game lost?",
        null,
        "Paste or drop a record to step through its review",
      );
      fill(byId("panel"), ...recordCards(game));
      table.show({ stones: view }, null, {});
      return {};
    };
    return { draw };
  }

  const reviewed = await askReview(route, signal);
  const { moves, mistakes, marks, concessions, summary, notices, verdict, result } = reviewed;
  // Moves that are tried go beside the game in the address, so that the game stays whole.
  const tried = route.tried.split(" ").filter(Boolean);
  const tryMoves = (/** @type {string[]} */ names) =>
    go({ ...route, tried: names.join(" ") }, "push", currentState());
  const onBoard =
    tried.length > 0
      ? { ...route, ...after(game, view, view.ply, ...tried), ply: null, end: "" }
      : route;
  const shown = tried.length > 0 ? await askView(onBoard, signal) : view;
  await deepen({ ...context, route: onBoard }, shown);
  const { jump, actions } = stepping(view);

  const standings = [
    forWhite(moves[0].side, moves[0].before),
    ...moves.map((move) => forWhite(move.side, move.after)),
  ];
  const isAtEnd = shown === view && view.ply === view.plies.length;
  const turn = new Turn(
    context,
    shown,
    ({ move }) =>
      shown === view && move === view.plies[view.ply]?.move
        ? jump(view.ply + 1)
        : tryMoves([...tried, move]),
    // The review knows whether a draw rule ended the game, or the recorded result denies that.
    { isPlayed: isAtEnd && view.result === verdict },
  );
  const tally = (/** @type {Side} */ side) =>
    `${capital(side)}: ${counted(summary[side].mistakes, "mistake")}`;

  const others = listedGames() > 1 ? `All ${listedGames()} games` : "Review another game";

  const draw = () => {
    turn.announce(isAtEnd ? verdict : undefined);
    fill(
      byId("panel"),
      refusedHere(),
      tried.length > 0 &&
        card(
          "Your try",
          score("tried", tried, skipped(view) + view.ply, (count) =>
            tryMoves(tried.slice(0, count)),
          ),
          row(button("to-game", "Back to the game", () => tryMoves([]))),
        ),
      card(
        currentState()?.title || "The game",
        valueGraph(standings, view.ply, jump),
        playedMoves(view, jump, marks),
        result && note(`Recorded result: ${result}`),
        ...notices.map(({ ply, text }) => note(ply > 0 ? `Ply ${ply}: ${text}.` : `${text}.`)),
      ),
      card(
        `${tally("white")} · ${tally("black")}`,
        mistakes.length > 0 &&
          html(
            "div",
            { id: "mistakes", class: "entries scroll" },
            ...mistakes.map((mistake) => mistakeItem(view, mistake, marks[mistake.ply], jump)),
          ),
        concessions.length > 0 &&
          html(
            "div",
            { id: "concessions", class: "entries scroll" },
            ...concessions.map(({ ply, move, text }) =>
              button(
                `concession-${ply}`,
                html("span", {}, html("b", {}, moveName(move)), html("small", {}, moveName(text))),
                () => jump(ply - 1),
              ),
            ),
          ),
        mistakes.length > 0 && note(moveName(reviewed.summary_in_words.join(". ")), "."),
        row(link({ view: "review" }, { id: "to-games", class: "button" }, others)),
      ),
      ...turn.cards(),
    );
    return turn.draw(tried.length > 0 ? { undo: () => tryMoves(tried.slice(0, -1)) } : actions);
  };
  return { draw };
}
