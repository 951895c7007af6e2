// A move in the making: the points picked so far, matched against the library's legal moves.

/** @import { LegalMove, Stones, View } from "./api.js" */

/**
 * The moves that begin with these picks, best first, each with the point that would come next.
 * @param {LegalMove[]} moves
 * @param {string[]} picks
 * @returns {{ move: LegalMove, next: string | undefined }[]}
 */
export function continuations(moves, picks) {
  return moves.flatMap((move) =>
    move.picks
      .filter((path) => picks.every((point, index) => path[index] === point))
      .map((path) => ({ move, next: path[picks.length] })),
  );
}

/**
 * The move that these picks complete.
 * @param {LegalMove[]} moves
 * @param {string[]} picks
 */
export function completed(moves, picks) {
  return continuations(moves, picks).find(({ next }) => next === undefined)?.move;
}

/**
 * Whether the stone has landed and only removals are left to choose.
 * @param {LegalMove[]} moves
 * @param {string[]} picks
 */
export function isRemoving(moves, picks) {
  const [first] = continuations(moves, picks);
  return first?.next !== undefined && first.move.removed.includes(first.next);
}

/**
 * The picks after a click on a point. A click that fits no move lets go of a selected stone,
 * but never takes back a mill.
 * @param {LegalMove[]} moves
 * @param {string[]} picks
 * @param {string} point
 */
export function pick(moves, picks, point) {
  const fits = (/** @type {string[]} */ path) => continuations(moves, path).length > 0;
  if (fits([...picks, point])) return [...picks, point];
  if (isRemoving(moves, picks)) return picks;
  if (picks.length > 0) {
    return picks[0] !== point && moves.some((move) => move.origin === point) ? [point] : [];
  }
  // An empty point that only one stone can reach needs no first click.
  const origins = new Set(moves.filter((move) => move.target === point).map((move) => move.origin));
  const [origin] = origins;
  return origins.size === 1 && origin ? [origin, point] : [];
}

/**
 * The stones as they stand part of the way through a move.
 * @param {View} view
 * @param {string[]} picks
 * @returns {Stones}
 */
export function stonesDuring(view, picks) {
  if (picks.length === 0 || !isRemoving(view.moves, picks)) return view;
  const [{ move }] = continuations(view.moves, picks);
  const { white, black, hands } = view;
  const stones = { white, black, hands: { ...hands } };
  for (const side of /** @type {const} */ (["white", "black"])) {
    stones[side] = stones[side].filter((point) => !picks.includes(point));
  }
  if (move.target) {
    stones[view.turn].push(move.target);
    if (!move.origin) stones.hands[view.turn] -= 1;
  }
  return stones;
}

/**
 * A mill that has been closed on the board, as much of its move as is made, or else nothing.
 * @param {LegalMove[]} moves
 * @param {string[]} picks
 */
export function halfMade(moves, picks) {
  if (picks.length === 0 || !isRemoving(moves, picks)) return undefined;
  const [{ move }] = continuations(moves, picks);
  const taken = move.removed.filter((point) => picks.includes(point));
  return [[move.origin, move.target].filter(Boolean).join("-"), ...taken].join("x");
}
