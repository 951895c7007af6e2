// Routes along the history of a view.

/** @import { Game, View } from "./api.js" */
import { currentRoute, currentState, go } from "./route.js";

/**
 * The route to a view's first `count` moves, followed by others.
 * @param {Game} game
 * @param {View} view
 * @param {number} count
 * @param {string[]} more
 */
export function after(game, view, count, ...more) {
  const moves = [...view.plies.slice(0, count).map(({ move }) => move), ...more];
  return { position: view.start === game.start ? "" : view.start, moves: moves.join(" ") };
}

/**
 * The same stones with the colours exchanged.
 * @param {string} position As the library writes it.
 */
export function swapColours(position) {
  const [cells, turn, white, black, ...rest] = position.split(" ");
  const swapped = cells.replace(/[WB]/g, (cell) => (cell === "W" ? "B" : "W"));
  return [swapped, turn === "w" ? "b" : "w", black, white, ...rest].join(" ");
}

/**
 * Ways to step through a history without changing it.
 * @param {View} view
 */
export function stepping(view) {
  const end = view.plies.length;
  const jump = (/** @type {number} */ ply) => {
    const route = currentRoute();
    if (ply < 0 || ply > end || (ply === view.ply && !route.tried)) return;
    go({ ...route, tried: "", ply: ply === end ? null : ply }, "push", currentState());
  };
  const actions = {
    first: view.ply > 0 ? () => jump(0) : null,
    undo: view.ply > 0 ? () => jump(view.ply - 1) : null,
    redo: view.ply < end ? () => jump(view.ply + 1) : null,
    last: view.ply < end ? () => jump(end) : null,
  };
  return { jump, actions };
}

/**
 * The action that swaps colours, unless a handicap would make that another game.
 * @param {Game} game
 * @param {() => void} swap
 */
export function swapping({ hands }, swap) {
  return hands.white === hands.black ? { swap } : {};
}
