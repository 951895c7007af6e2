// Where points lie in the board's 800 by 800 picture, and the shapes drawn on them.

/** @import { Evaluation, Ply, Side, Value } from "./api.js" */
import { svg } from "./dom.js";
import { settings } from "./settings.js";
import { inMoves, signed, winner } from "./words.js";

export const SIZE = 800;
export const STONE = 37;
/** From the first file or rank to the last. */
const SPAN = 648;

/** The steps from the centre of the board to its edge. */
let reach = 3;

/** @param {number} grid How many files the board has, and as many ranks. */
export function spreadPoints(grid) {
  reach = (grid - 1) / 2;
}

/** @typedef {{ x: number, y: number }} Spot */

/**
 * @param {string} point Coordinates, such as `d6`.
 * @returns {Spot}
 */
export function spot(point) {
  const step = (settings.flipped ? -SPAN : SPAN) / (2 * reach);
  const [file, rank] = ["abcdefg".indexOf(point[0]) - reach, Number(point[1]) - 1 - reach];
  return { x: SIZE / 2 + file * step, y: SIZE / 2 - rank * step };
}

/**
 * The spot at a distance from one point, on the way to another.
 * @param {string} origin
 * @param {string} target
 * @param {number} distance
 */
export function toward(origin, target, distance) {
  const [from, to] = [spot(origin), spot(target)];
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * @param {string} point
 * @param {number} r
 * @param {string} kind
 */
export function disc(point, r, kind) {
  const { x, y } = spot(point);
  return svg("circle", { cx: x, cy: y, r, class: kind });
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {string} kind
 */
export function segment(from, to, kind) {
  return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: kind });
}

/** The shape says what a move does for its side. The colour is always that of the side that wins. */
const OUTLINES = {
  win: "M0-27 22-8 22 19-22 19-22-8Z",
  draw: "M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0Z",
  loss: "M0 27 22 8 22-19-22-19-22 8Z",
};
const SIGNS = { win: "+", draw: "=", loss: "−" };

/**
 * @param {Value} value
 * @param {Side} side The one whose value it is.
 */
export function valueIcon(value, side) {
  const outline = svg("path", { d: OUTLINES[value] });
  const kind = `value-icon for-${winner(value, side)}`;
  const box = { viewBox: "-30 -30 60 60", class: kind, "aria-hidden": true };
  return svg("svg", box, outline);
}

/**
 * A move's value with its distance or rank, as worn on the board.
 * @param {Evaluation} evaluation
 * @param {Side} side The one that moves.
 * @param {Spot} at
 * @param {number} scale
 */
export function badge({ value, dtc, dtm, draw_rank: rank }, side, { x, y }, scale) {
  const distance = dtm ?? dtc;
  const text = rank ? signed(rank) : String(distance === null ? SIGNS[value] : inMoves(distance));
  return svg(
    "g",
    {
      class: `badge ${value} for-${winner(value, side)}`,
      transform: `translate(${x} ${y}) scale(${scale})`,
    },
    svg("path", { d: OUTLINES[value] }),
    svg(
      "text",
      { y: { win: 10, draw: 8, loss: 6 }[value], class: text.length > 2 && "long" },
      text,
    ),
  );
}

/**
 * A move drawn over the board: an arrow or a ring, and a cross on each stone that it takes.
 * @param {Ply} ply
 */
export function moveDrawing({ origin, target, removed }) {
  const parts = [];
  if (origin && target) {
    const [from, to] = [spot(origin), spot(target)];
    const tip = Math.hypot(to.x - from.x, to.y - from.y);
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const d = `M14-8H${tip - 38}V-23L${tip} 0 ${tip - 38} 23V8H14Z`;
    const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
    parts.push(svg("path", { d, transform, class: "arrow" }));
  } else if (target) {
    parts.push(disc(target, STONE, "landing"));
  }
  for (const { x, y } of removed.map(spot)) {
    parts.push(svg("path", { d: `M${x - 20} ${y - 20}l40 40m0-40-40 40`, class: "cross" }));
  }
  return parts;
}

/** The paints that the board's style sheet refers to. */
export function paints() {
  const glaze = (/** @type {string} */ id, /** @type {string[]} */ colours) =>
    svg(
      "radialGradient",
      { id, cx: 0.36, cy: 0.3, r: 0.8 },
      ...colours.map((colour, index) => svg("stop", { offset: index / 2, "stop-color": colour })),
    );
  return svg(
    "defs",
    {},
    glaze("ivory", ["#ffffff", "#f3ecdc", "#c9bda3"]),
    glaze("jet", ["#6b6863", "#2b2927", "#0e0d0c"]),
  );
}
