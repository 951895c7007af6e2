// Moves as lists: the legal ones, the ones played and the best line.

/** @import { LegalMove, Ply, Side, Value, View } from "./api.js" */
import { button, card, html, note } from "./dom.js";
import { valueIcon } from "./shapes.js";
import { capital, counted, inMoves, moveName, percent, signed, winner, worth } from "./words.js";

const GROUPS = { win: "winning move", draw: "drawing move", loss: "losing move" };

/**
 * @typedef {object} Handlers
 * @property {(move: LegalMove) => void} play
 * @property {(ply: Ply | undefined) => void} preview
 */

/**
 * @param {LegalMove} move
 * @param {Side} turn
 * @param {Handlers} handlers
 */
function moveItem(move, turn, { play, preview }) {
  const { value, dtc, dtm, draw_rank: rank, trap } = move.worth ?? {};
  const name = moveName(move.move);
  const setsTraps = typeof trap === "number";
  const distance = dtm ?? dtc;
  const label = html(
    "span",
    {},
    value && valueIcon(value, turn),
    html("b", {}, name),
    typeof distance === "number" && html("small", {}, `in ${inMoves(distance)}`),
    !!rank && html("small", {}, signed(rank)),
    !!trap && html("small", {}, percent(trap)),
  );
  const said =
    move.worth &&
    worth(move.worth) + (setsTraps ? `, ${percent(trap)} chance of a losing reply` : "");
  const [show, hide] = [() => preview(move), () => preview(undefined)];
  return button(`move-${move.move}`, label, () => play(move), {
    class: value ? `move ${value} for-${winner(value, turn)}` : "move",
    "aria-label": said ? `${name}: ${said}` : name,
    pointerenter: show,
    pointerleave: hide,
    focus: show,
    blur: hide,
  });
}

/**
 * The legal moves by outcome, best first.
 * @param {LegalMove[]} moves
 * @param {View} view
 * @param {Handlers} handlers
 */
export function moveList(moves, { turn, position }, handlers) {
  const groups = /** @type {(Value | undefined)[]} */ (["win", "draw", "loss", undefined]);
  const sections = groups.flatMap((value) => {
    const members = moves.filter((move) => move.worth?.value === value);
    if (members.length === 0) return [];
    return [
      html("h3", {}, counted(members.length, value ? GROUPS[value] : "move")),
      html("div", { class: "moves" }, ...members.map((move) => moveItem(move, turn, handlers))),
    ];
  });
  const known = moves.flatMap((move) => move.worth ?? []);
  const toMate = known.some(({ dtm }) => dtm !== null);
  const isRanked = known.some((move) => move.draw_rank);
  const key = [
    toMate && "“In 3” is three moves to the end of the game.",
    !toMate &&
      known.some(({ dtc }) => dtc !== null) &&
      "“In 3” is three moves until a stone is taken or a side is blocked.",
    isRanked && "Signed numbers rank draws by the ending that can be forced; more is better.",
    known.some((move) => move.value === "draw") &&
      "A percentage is the chance that an opponent who sees two moves ahead then goes wrong.",
  ].filter(Boolean);
  const list = html(
    "div",
    { id: "legal", class: "scroll", "data-place": `legal ${position}` },
    ...sections,
  );
  const letters = Math.max(...moves.map(({ move }) => moveName(move).length));
  list.style.setProperty("--letters", String(letters + (isRanked ? 4 : 0)));
  return card(`${capital(turn)}’s moves`, list, key.length > 0 && note(key.join(" ")));
}

/**
 * Moves with the numbers of their turns.
 * @param {string} id
 * @param {string[]} names
 * @param {number} before Plies played before the first, counted from White's first move.
 * @param {((count: number) => void) | null} choose Gets the count of moves up to the chosen one.
 * @param {(index: number) => import("./dom.js").Attributes} dress
 */
export function score(id, names, before, choose, dress = () => ({})) {
  const items = names.map((name, index) => {
    const ply = before + index;
    const number = ply % 2 === 0 ? `${ply / 2 + 1}.` : index === 0 && `${(ply + 1) / 2}…`;
    const action = choose && (() => choose(index + 1));
    const move = button(`${id}-${index + 1}`, moveName(name), action, dress(index));
    return html("span", {}, number && html("i", {}, number), move);
  });
  return html("div", { id, class: "score", "data-place": id }, ...items);
}

/**
 * How many plies a view's history leaves out before White's first move.
 * @param {View} view
 */
export function skipped(view) {
  return view.first === "white" ? 0 : 1;
}

/**
 * The moves played, with the one on the board marked.
 * @param {View} view
 * @param {((ply: number) => void) | null} jump
 * @param {Record<number, string>} marks Those of the mistakes, by their plies from 1.
 */
export function playedMoves(view, jump, marks = {}) {
  const names = view.plies.map(({ move }, index) => move + (marks[index + 1] ?? ""));
  return score("played", names, skipped(view), jump, (index) => ({
    "aria-current": index + 1 === view.ply ? "step" : null,
    class: index + 1 in marks && "mistake",
  }));
}
