// Stepping through a game, with its mistakes.

/** @import { Evaluation, Mistake, Side, View } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context, Screen } from "./table.js" */
import { ask } from "./api.js";
import { valueGraph } from "./charts.js";
import { button, byId, card, fill, html, note, row } from "./dom.js";
import { after, stepping } from "./line.js";
import { playedMoves, score, skipped } from "./lists.js";
import { cost, explanation, lineOf } from "./reasons.js";
import { listedGames, recordCards, refusedHere } from "./records.js";
import { replay } from "./replays.js";
import { currentState, gameQuery, go, link } from "./route.js";
import { Turn } from "./turn.js";
import { announce } from "./verdict.js";
import { askView, deepen, meanwhile } from "./views.js";
import { capital, counted, inMoves, moveName } from "./words.js";

/**
 * @typedef {object} Review
 * @property {{ side: Side, before: Evaluation, after: Evaluation }[]} moves
 * @property {Mistake[]} mistakes
 * @property {{ ply: number, move: string, text: string }[]} concessions
 * @property {Record<Side, { mistakes: number, decisive_ply: number | null }>} summary
 * @property {string[]} summary_in_words
 * @property {Record<number, string>} marks
 * @property {{ ply: number, text: string }[]} notices
 * @property {string} verdict On the last position.
 * @property {string | null} result The one that the record states.
 */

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
 * Adds the reasons to a review's mistakes. They take far more of the database, so they come later.
 * @param {Context} context
 * @param {View} view
 * @param {Mistake[]} mistakes
 */
function explain(context, view, mistakes) {
  if (mistakes.every(({ why }) => why)) return;
  meanwhile(context, view, async () => {
    const query = { ...gameQuery({ ...context.route, ply: null }), deep: true };
    Object.assign(mistakes, (await ask("review", query, context)).mistakes);
  });
}

/** @type {Record<string, Side>} */
const WINNERS = { "1-0": "white", "0-1": "black" };
/** @type {Record<string, number>} */
const SCORES = { "1-0": 1, "1/2-1/2": 0, "0-1": -1 };

/**
 * @param {Side} side
 * @param {Evaluation} evaluation For that side.
 */
function forWhite(side, { value }) {
  return { win: 1, draw: 0, loss: -1 }[value] * (side === "white" ? 1 : -1);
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
      fill(byId("panel"), ...recordCards(context));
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
  explain(context, shown, mistakes);
  const { jump, actions } = stepping(view);
  const follow = (/** @type {number} */ ply, /** @type {string[]} */ names) =>
    go({ ...route, ply, tried: names.join(" ") }, "push", currentState());
  const standings = [
    forWhite(moves[0].side, moves[0].before),
    ...moves.map((move) => forWhite(move.side, move.after)),
  ];
  const lastMistake = summary.white.decisive_ply ?? summary.black.decisive_ply;
  // No move decided a game that was given up or agreed against its value.
  const endedAsItStood = (SCORES[result ?? ""] ?? standings.at(-1)) === standings.at(-1);
  const deciding = endedAsItStood ? lastMistake : null;
  const isOnLine = (/** @type {Mistake} */ mistake) => {
    const { line, from } = lineOf(mistake);
    return tried.length > 0 && from === view.ply && tried.every((move, ply) => move === line[ply]);
  };
  /** The mistake whose line is on the board, or that is about to be made, or has just been. */
  const mistakeAtHand = () =>
    mistakes.find(isOnLine) ??
    mistakes.find(({ ply }) => ply === view.ply + 1) ??
    mistakes.find(({ ply }) => ply === view.ply);
  const title = (/** @type {Mistake} */ { ply, side, move }) =>
    `${inMoves(ply + skipped(view))}${side === "white" ? "." : "…"} ${moveName(move)}${marks[ply]}`;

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
    const atHand = mistakeAtHand();
    const told =
      atHand ?? mistakes.findLast(({ side }) => endedAsItStood || side !== WINNERS[result ?? ""]);
    const stepsOnLine = told && isOnLine(told) ? tried.length : 0;
    const item = (/** @type {Mistake} */ mistake) =>
      button(
        `mistake-${mistake.ply}`,
        html(
          "span",
          {},
          html("b", {}, `${title(mistake)} `),
          cost(mistake),
          mistake.ply === deciding && html("em", {}, "decides the game"),
          html("small", {}, moveName(mistake.why)),
        ),
        // To the position before it, where the better moves are on the board.
        () => jump(mistake.ply - 1),
        { "aria-current": mistake === atHand ? "step" : null },
      );
    const whyCard =
      told &&
      card(
        `${told.ply === deciding ? "The deciding mistake: " : ""}${title(told)}`,
        ...explanation(view, told, follow, stepsOnLine),
        row(
          button(
            "replay",
            "Try it as a puzzle",
            shown.unplayable ? null : () => replay(mistakes, told),
          ),
          stepsOnLine > 0 && button("to-game", "Back", () => tryMoves([])),
        ),
      );
    whyCard?.classList.add("reason");
    fill(
      byId("panel"),
      refusedHere(),
      whyCard,
      tried.length > 0 &&
        stepsOnLine === 0 &&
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
        ...notices.map(({ ply, text }) =>
          note(ply > 0 ? `Move ${inMoves(ply + skipped(view))}: ${text}.` : `${text}.`),
        ),
      ),
      card(
        `${tally("white")} · ${tally("black")}`,
        mistakes.length > 0 &&
          html(
            "div",
            { id: "mistakes", class: "entries scroll", "data-place": `mistakes ${route.moves}` },
            ...mistakes.map(item),
          ),
        concessions.length > 0 &&
          html(
            "div",
            {
              id: "concessions",
              class: "entries scroll",
              "data-place": `concessions ${route.moves}`,
            },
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
    const next = told && stepsOnLine > 0 && lineOf(told).line[stepsOnLine];
    const alongTry = {
      undo: () => tryMoves(tried.slice(0, -1)),
      redo: next ? () => tryMoves([...tried, next]) : null,
    };
    return turn.draw(tried.length > 0 ? alongTry : actions);
  };
  return { draw };
}
