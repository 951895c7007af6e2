// Charts, drawn at the width they are shown at so that their text stays legible.

/** @import { Distances } from "./api.js" */
import { byId, html, note, svg } from "./dom.js";
import { counted, plies } from "./words.js";

/** @param {number} most */
function chartWidth(most) {
  return Math.min(most, byId("verdict").clientWidth - 32);
}

/**
 * Boards by distance, wins upward and losses downward. The scale is logarithmic, since the long
 * wins are a tiny share.
 * @param {Distances} distances
 */
export function histogram({ wins, losses }) {
  const [width, height, left, axis] = [chartWidth(500), 226, 40, 106];
  const count = Math.max(wins.length, losses.length, 1);
  const decades = Math.log10(Math.max(...wins, ...losses, 100));
  const step = (width - left - 8) / count;
  // A count of one still needs a bar, so the scale begins half a decade below it.
  const reach = (/** @type {number} */ boards) =>
    ((Math.log10(boards) + 0.5) / (decades + 0.5)) * (axis - 6);
  const halves = [
    { value: "win", verb: "won", counts: wins, sign: -1 },
    { value: "loss", verb: "lost", counts: losses, sign: 1 },
  ];
  const bars = halves.flatMap(({ value, verb, counts, sign }) =>
    counts.flatMap((boards, distance) => {
      if (boards === 0) return [];
      const y = Math.min(axis, axis + sign * reach(boards));
      const box = { x: left + distance * step, y, width: step, height: reach(boards) };
      const title = svg("title", {}, `${counted(boards, "board")} ${verb} in ${plies(distance)}`);
      return svg("rect", { ...box, class: value }, title);
    }),
  );
  const short = new Intl.NumberFormat("en", { notation: "compact" });
  const stride = Math.ceil(decades / 4);
  const levels = Array.from(
    { length: Math.floor(decades / stride) },
    (_, index) => 10 ** (stride * (index + 1)),
  );
  const grid = halves.flatMap(({ verb, sign }) => [
    svg("text", { x: width, y: axis + sign * (axis - 10) + 4, class: "end" }, verb),
    ...levels.flatMap((boards) => {
      const y = axis + sign * reach(boards);
      return [
        svg("line", { x1: left, x2: width - 28, y1: y, y2: y }),
        svg("text", { x: left - 6, y: y + 4, class: "end" }, short.format(boards)),
      ];
    }),
  ]);
  const every = [1, 2, 5, 10, 20, 50].find((gap) => gap * step > 34) ?? 100;
  const ticks = Array.from({ length: Math.ceil(count / every) }, (_, index) =>
    svg("text", { x: left + (index * every + 0.5) * step, y: height - 5 }, String(index * every)),
  );
  const label = "Boards won and lost by distance in plies, on a logarithmic scale";
  const frame = {
    id: "histogram",
    class: "chart",
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": label,
  };
  return html("figure", {}, svg("svg", frame, ...grid, ...bars, ...ticks), note(`${label}.`));
}

/**
 * Who is winning after each ply of a game.
 * @param {number[]} standings From the start: 1 if White wins, 0 for a draw, -1 if Black wins.
 * @param {number} current
 * @param {(ply: number) => void} jump
 */
export function valueGraph(standings, current, jump) {
  const [width, height, left] = [chartWidth(400), 104, 46];
  const step = (width - left) / standings.length;
  const [x, y] = [
    (/** @type {number} */ ply) => left + ply * step,
    (/** @type {number} */ standing) => 52 - 38 * standing,
  ];
  const levels = ["Black", "Draw", "White"].flatMap((name, index) => [
    svg("line", { x1: left, x2: width, y1: y(index - 1), y2: y(index - 1) }),
    svg("text", { x: left - 8, y: y(index - 1) + 4, class: "end" }, name),
  ]);
  const path = (/** @type {number[]} */ values) =>
    values.map((value, ply) => `V${y(value)}H${x(ply + 1)}`).join("");
  const area = (/** @type {string} */ side, /** @type {number} */ sign) => {
    const d = `M${left} ${y(0)}${path(standings.map((value) => (value === sign ? sign : 0)))}V${y(0)}Z`;
    return svg("path", { d, class: `ahead ${side}` });
  };
  const turns = standings.flatMap((value, ply) =>
    ply > 0 && value !== standings[ply - 1]
      ? svg("circle", { cx: x(ply), cy: y(value), r: 4, class: "loss" })
      : [],
  );
  const click = (/** @type {MouseEvent} */ event) => {
    const box = graph.getBoundingClientRect();
    jump(Math.max(0, Math.floor((((event.clientX - box.left) * width) / box.width - left) / step)));
  };
  const graph = svg(
    "svg",
    {
      id: "graph",
      class: "chart",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "Who is winning over the game",
      click,
    },
    ...levels,
    area("white", 1),
    area("black", -1),
    svg("rect", { x: x(current + 0.5) - 1.5, y: 0, width: 3, height, class: "cursor" }),
    svg("path", { d: `M${left} ${y(standings[0])}${path(standings)}`, class: "trace" }),
    ...turns,
  );
  return graph;
}
