// Setting up a position, stone by stone or from its text.

/** @import { Game, Problem, Side, View } from "./api.js" */
/** @import { Context, Screen } from "./table.js" */
import { Refusal, askView } from "./api.js";
import { button, byId, card, choice, fill, html, note, row } from "./dom.js";
import { swapColours, swapping } from "./line.js";
import { currentRoute, go } from "./route.js";
import { announce, trouble } from "./verdict.js";
import { capital } from "./words.js";

const BRUSHES = { W: "White", B: "Black", ".": "Empty" };
const DRAFT = /^([WB.]{24}) ([wb]) (\d+) (\d+)(?: (\d+))?( x+)?$/;

/** @type {keyof typeof BRUSHES} */
let brush = "W";
/** The last position that could be drawn. It stays on the board beside a slip in the text. */
let readable = "";

/** @typedef {{ cells: string[], turn: string, white: number, black: number, clock: number, owed: string }} Draft */

/**
 * A position in the making, which need not be possible yet.
 * @param {string} text
 * @returns {Draft | null}
 */
function readDraft(text) {
  const [, cells, turn, white, black, clock = 0, owed = ""] = DRAFT.exec(text) ?? [];
  if (!cells) return null;
  return { cells: [...cells], turn, white: +white, black: +black, clock: +clock, owed };
}

/** @param {Draft} draft */
function writeDraft({ cells, turn, white, black, clock, owed }) {
  return [cells.join(""), turn, white, black, ...(clock ? [clock] : [])].join(" ") + owed;
}

/** @param {string} position */
function edit(position) {
  go({ view: "setup", position }, "replace");
}

/**
 * @param {string} id
 * @param {string} label
 * @param {number} value
 * @param {number} most
 * @param {(value: number) => void} set
 */
function counter(id, label, value, most, set) {
  const step = (/** @type {number} */ by, /** @type {string} */ sign, /** @type {string} */ name) =>
    button(
      `${id}-${name}`,
      sign,
      value + by >= 0 && (by < 0 || value < most) ? () => set(value + by) : null,
      {
        "aria-label": `${label}: one ${name}`,
      },
    );
  const buttons = row(
    step(-1, "−", "fewer"),
    html("output", {}, String(value)),
    step(1, "+", "more"),
  );
  return field(label, buttons);
}

/**
 * @param {string} label
 * @param {Node} control
 */
function field(label, control) {
  return html("div", { class: "field" }, html("span", {}, label), control);
}

/** @param {string} text */
function textForm(text) {
  const input = html("input", {
    id: "position-text",
    value: text,
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": "Position as text",
  });
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    edit(input.value.trim());
  };
  const form = html("form", { class: "row", submit }, input, html("button", {}, "Read"));
  return card("As text", form, note("A Merels position, a Sanmill FEN or an MFEN."));
}

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function setup({ game, table, route, signal, redraw }) {
  /** @type {View | undefined} */
  let view;
  /** @type {Problem | undefined} */
  let fault;
  try {
    view = await askView(route, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fault = error.problem;
  }
  const text = view?.position ?? route.position;
  if (readDraft(text)) readable = text;
  const shown = /** @type {Draft} */ (readDraft(readable || game.start));
  // Clicks can come faster than answers, so each builds on the address, not on the board.
  const latest = () => (signal.aborted && readDraft(currentRoute().position)) || shown;
  const change = (/** @type {Partial<Draft>} */ parts) =>
    edit(writeDraft({ ...latest(), owed: "", ...parts }));

  const draw = () => {
    const problem = fault ?? view?.problem;
    const verdict = view?.ending ?? view?.answer?.verdict;
    announce(
      "Set up a position",
      null,
      verdict ?? (view ? "Not solved yet" : "Not a possible position yet"),
    );
    const open = () => go({ position: text === game.start ? "" : text });
    const chooseBrush = (/** @type {typeof brush} */ chosen) => {
      brush = chosen;
      redraw();
    };
    const hand = (/** @type {Side} */ side) =>
      counter(side, `${capital(side)}’s hand`, shown[side], game.hands[side], (count) =>
        change({ [side]: count }),
      );
    const limit = game.rules.no_capture_limit;
    fill(
      byId("panel"),
      card(
        "Stones",
        field("A click puts", choice("brush", "A click puts", BRUSHES, brush, chooseBrush)),
        field(
          "To move",
          choice("turn", "To move", { w: "White", b: "Black" }, shown.turn, (turn) =>
            change({ turn }),
          ),
        ),
        hand("white"),
        hand("black"),
        limit !== null &&
          counter("clock", "Plies without a removal", shown.clock, limit, (clock) =>
            change({ clock }),
          ),
        row(
          button("open", "Explore this position", view ? open : null, { class: "primary" }),
          button("no-hands", "Empty hands", () => change({ white: 0, black: 0 })),
          button("reset", "Reset", () => edit(game.start)),
        ),
      ),
      problem && trouble(problem),
      textForm(text),
    );
    const actions = swapping(game, () => edit(swapColours(writeDraft(latest()))));
    const scene = editable(game, shown, (alter) => change({ cells: alter([...latest().cells]) }));
    table.show(scene, shown.turn === "w" ? "white" : "black", actions);
    return actions;
  };
  return { draw };
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {(alter: (cells: string[]) => string[]) => void} changeCells
 * @returns {import("./board.js").Scene}
 */
function editable({ points }, draft, changeCells) {
  const [white, black] = ["W", "B"].map((cell) =>
    points.filter((_, at) => draft.cells[at] === cell),
  );
  return {
    stones: { white, black, hands: draft },
    movable: [...white, ...black],
    pick: (point) => {
      const at = points.indexOf(point);
      changeCells((cells) => cells.with(at, cells[at] === brush ? "." : brush));
    },
    drop: (origin, target) => {
      const [from, to] = [points.indexOf(origin), points.indexOf(target)];
      changeCells((cells) => cells.with(from, cells[to]).with(to, cells[from]));
    },
  };
}
