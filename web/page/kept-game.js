// The game that waits for the visitor under the Play tab.

/** @import { Game } from "./api.js" */
/** @import { Route } from "./route.js" */
import { randomSeed } from "./api.js";
import { currentState, setAddress } from "./route.js";
import { keep, kept } from "./settings.js";

/**
 * The last game, as it was left. Its history entries carry its `id`, and a link from elsewhere does not.
 * @param {Game} game
 * @returns {{ id: number, route: Route, isRunning: boolean } | null}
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
  keep("localStorage", game.name, { id, route, isRunning });
  return null;
}
