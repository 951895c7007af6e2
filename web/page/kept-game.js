// The game that waits for the visitor under the Play tab.

/** @import { Game } from "./api.js" */
/** @import { Route } from "./route.js" */
import { randomSeed } from "./api.js";
import { currentState, setAddress } from "./route.js";
import { keep, kept } from "./settings.js";

/**
 * The last game, as it was left. Its history entries carry its `id`, and a link from elsewhere does not.
 * @param {Game} game
 * @returns {{ id: number, route: Route, isRunning: boolean, day?: string } | null}
 */
export function keptGame(game) {
  return kept("localStorage", game.name);
}

/**
 * @param {Game} game
 * @param {string} question It is asked only if a game is under way.
 */
export function mayLeave(game, question) {
  return !keptGame(game)?.isRunning || window.confirm(question);
}

/** @param {Game} game */
export function forgetGame(game) {
  keep("localStorage", game.name, null);
}

/** The visitor's date, as in `2026-12-31`. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * The day on which the game on the board was begun here.
 * @param {Game} game
 */
export function dayBegun(game) {
  const last = keptGame(game);
  return (last?.id === currentState()?.gameId && last?.day) || today();
}

/**
 * Whether a route has all of an earlier one's game.
 * @param {Route} route
 * @param {Route} earlier
 */
function continues(route, earlier) {
  const hasMoves = !earlier.moves || `${route.moves} `.startsWith(`${earlier.moves} `);
  return route.position === earlier.position && route.you === earlier.you && hasMoves;
}

/**
 * Keeps the game in the address, unless that would push out another that is under way.
 * @param {Game} game
 * @param {Route} route
 * @param {boolean} isRunning
 * @returns {Route | null} That other game.
 */
export function keepGame(game, route, isRunning) {
  const [last, stamp] = [keptGame(game), currentState()?.gameId];
  const isSame =
    last && ((stamp !== undefined && stamp === last.id) || continues(route, last.route));
  if (last?.isRunning && !isSame) return last.route;
  const id = (isSame ? last.id : stamp) ?? randomSeed();
  if (id !== stamp) setAddress(route, "replace", { gameId: id });
  keep("localStorage", game.name, { id, route, isRunning, day: isSame ? last.day : today() });
  return null;
}
