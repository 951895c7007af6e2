// Putting points, moves and values into words.

/** @import { Evaluation, Side, Value } from "./api.js" */
import { settings } from "./settings.js";

/** @type {string[]} */
let points = [];

/** @param {string[]} inOrder The points in the order of their numbers. */
export function numberPoints(inOrder) {
  points = inOrder;
}

/** @param {string} point */
export function pointName(point) {
  return settings.numbers ? String(points.indexOf(point) + 1) : point;
}

/** @param {string} move */
export function moveName(move) {
  return move.replace(/[a-g][1-7]/g, pointName);
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function opponent(side) {
  return side === "white" ? "black" : "white";
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {number} count */
export function plies(count) {
  return counted(count, "ply", "plies");
}

/** @param {number} rank */
export function signed(rank) {
  return rank < 0 ? `−${-rank}` : `+${rank}`;
}

/**
 * Plies as players count them: in the moves of one side.
 * @param {number} count
 */
export function inMoves(count) {
  return Math.ceil(count / 2);
}

/** @param {Evaluation} evaluation */
export function worth({ value, dtc, dtm, draw_rank: rank }) {
  if (rank) return `${value} of rank ${signed(rank)}`;
  if (dtm !== null) return `${value} in ${counted(inMoves(dtm), "move")}`;
  return dtc === null ? value : `${value} that shows in ${counted(inMoves(dtc), "move")}`;
}

/**
 * Who wins.
 * @param {Value} value
 * @param {Side} side The one whose value it is.
 * @returns {Side | "draw"}
 */
export function winner(value, side) {
  return /** @type {const} */ ({ win: side, draw: "draw", loss: opponent(side) })[value];
}

/**
 * A share in per cent that reads 0 or 100 only if it is exactly that.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}
