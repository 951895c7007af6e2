// Routes along the history of a view.

/** @import { Game, View } from "./api.js" */
import { currentRoute, go } from "./route.js";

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
 * @param {string} position As the server writes it.
 */
export function swapColours(position) {
  const [cells, turn, white, black, ...rest] = position.split(" ");
  const swapped = cells.replace(/[WB]/g, (cell) => (cell === "W" ? "B" : "W"));
  return [swapped, turn === "w" ? "b" : "w", black, white, ...rest].join(" ");
}

/**
 * Ways to step through a history without changing it.
 * @param {View} view
 * @param {AbortSignal} signal
 */
export function stepping(view, signal) {
  const end = view.plies.length;
  const address = currentRoute();
  // Keys repeat faster than answers come, so steps count from the address, not from the board.
  const here = () => Math.min(currentRoute().ply ?? end, end);
  const jump = (/** @type {number} */ ply) => {
    const route = currentRoute();
    const gone = signal.aborted && (route.moves !== address.moves || route.view !== address.view);
    if (gone || ply < 0 || ply > end || ply === here()) return;
    go({ ...route, ply: ply === end ? null : ply }, "push", history.state);
  };
  const actions = {
    first: view.ply > 0 ? () => jump(0) : null,
    undo: view.ply > 0 ? () => jump(here() - 1) : null,
    redo: view.ply < end ? () => jump(here() + 1) : null,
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
