// Why a move was a mistake, and how a position is won.

/** @import { Mistake, View } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context } from "./table.js" */
import { ask } from "./api.js";
import { html, note } from "./dom.js";
import { score, skipped } from "./lists.js";
import { gameQuery } from "./route.js";
import { meanwhile } from "./views.js";
import { capital, moveName } from "./words.js";

/** @typedef {{ mistake?: Mistake | null, plan?: { why: string, line: string[] } | null }} Reasons */

/**
 * The reasons for the game of a route. They are empty until they have come.
 * @param {Context} context
 * @param {View} view
 * @param {Partial<Route>} route
 */
export function askReasons(context, view, route) {
  /** @type {Reasons} */
  const reasons = {};
  const fetch = async () => Object.assign(reasons, await ask("reasons", gameQuery(route), context));
  if (view.answer) meanwhile(context, view, fetch);
  return reasons;
}

/** @param {Mistake} mistake */
export function cost({ side, before, after }) {
  return `turns ${capital(side)}’s ${before} into a ${after}`;
}

/**
 * The line that shows a mistake, and how many of the game's plies come before it.
 * @param {Mistake} mistake
 */
export function lineOf({ ply, refutation, missed }) {
  return refutation.length > 0 ? { line: refutation, from: ply } : { line: missed, from: ply - 1 };
}

/**
 * A mistake's reason, its line and the better moves.
 * @param {View} view
 * @param {Mistake} mistake
 * @param {((from: number, moves: string[]) => void) | null} follow Shows a part of the line.
 * @param {number} shown How many of its moves are on the board.
 */
export function explanation(view, mistake, follow, shown = 0) {
  const { line, from } = lineOf(mistake);
  const choose = follow && ((/** @type {number} */ count) => follow(from, line.slice(0, count)));
  return [
    html("p", { id: "why" }, moveName(mistake.why) || "Working out why…"),
    line.length > 0 &&
      score("shows", line, skipped(view) + from, choose, (index) => ({
        "aria-current": index + 1 === shown ? "step" : null,
      })),
    note(moveName(mistake.advice)),
  ];
}
