// The puzzles that a visitor has had, so that none comes twice, and the one that was left open.

/** @import { Game } from "./api.js" */
/** @import { Route } from "./route.js" */
import { keep, kept } from "./settings.js";

/** @typedef {"open" | "solved" | "missed"} Outcome */

/** The oldest make room. */
const MOST_PUZZLES = 5000;

/**
 * @param {Game} game
 * @returns {{ outcomes: Record<string, Outcome>, last?: Route }} By position, the oldest first.
 */
function memory(game) {
  return kept("localStorage", `puzzles ${game.name}`) ?? { outcomes: {} };
}

/** @param {Game} game */
export function lastPuzzle(game) {
  return memory(game).last;
}

/**
 * Gives a test of whether a position has come up.
 * @param {Game} game
 */
export function hasHad(game) {
  const { outcomes } = memory(game);
  return (/** @type {string} */ position) => Object.hasOwn(outcomes, position);
}

/**
 * Only the first try counts.
 * @param {Game} game
 * @param {Route} route
 * @param {Outcome} outcome
 */
export function rememberPuzzle(game, route, outcome) {
  const { outcomes } = memory(game);
  if ((outcomes[route.position] ?? "open") === "open") outcomes[route.position] = outcome;
  const latest = Object.fromEntries(Object.entries(outcomes).slice(-MOST_PUZZLES));
  keep("localStorage", `puzzles ${game.name}`, { outcomes: latest, last: route });
}

/** @param {Game} game */
export function forgetPuzzles(game) {
  keep("localStorage", `puzzles ${game.name}`, null);
}

/** @param {Game} game */
export function puzzleScore(game) {
  const tried = Object.values(memory(game).outcomes).filter((outcome) => outcome !== "open");
  return { tried: tried.length, solved: tried.filter((outcome) => outcome === "solved").length };
}
