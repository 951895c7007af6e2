// Setting up a position, stone by stone or from its text.

/** @import { Game, Problem, Side, View } from "./api.js" */
/** @import { Context, Screen } from "./table.js" */
import { Refusal, ask } from "./api.js";
import { button, byId, card, choice, fill, html, note, row } from "./dom.js";
import { once } from "./inputs.js";
import { swapColours, swapping } from "./line.js";
import { go } from "./route.js";
import { announce, trouble } from "./verdict.js";
import { askView } from "./views.js";
import { capital, winner } from "./words.js";

const BRUSHES = { W: "White", B: "Black", ".": "Empty" };
const DRAFT = /^([WB.]+) ([wb]) (\d+) (\d+)(?: (\d+))?((?: x+)?(?: ban:\S+)*)$/;
/** Pasted text that edits a position. Any other stands in for it. */
const FRAGMENT = /^(?:[WB.]*|[wbx\d ]{0,8})$/;

/** @type {keyof typeof BRUSHES} */
let brush = "W";
/** The last position that could be drawn. It stays on the board beside a slip in the text. */
let readable = "";
/**
 * The positions before each change, and last the one that it led to. `chosen` is the last whose
 * hands and turn the visitor gave. They are fitted from there, so that taking a stone back undoes it.
 * @type {{ position: string, chosen: string }[]}
 */
let trail = [];

/**
 * `owed` is the text of what the last move left: a removal to make, or a ban. Any edit drops it.
 * @typedef {{ cells: string[], turn: string, white: number, black: number, clock: number, owed: string }} Draft
 */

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

/**
 * @param {string} position
 * @param {string} chosen
 */
function edit(position, chosen = position) {
  trail.push({ position, chosen });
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

function undo() {
  trail.pop();
  go({ view: "setup", position: trail.at(-1)?.position }, "replace");
}

/**
 * @param {HTMLInputElement} input
 * @param {(text: string) => void} read
 */
function textForm(input, read) {
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    read(input.value);
  };
  const form = html(
    "form",
    { class: "row", submit },
    input,
    html("button", { id: "read" }, "Read"),
  );
  return card(
    "As text",
    form,
    note("A Merels position, a Sanmill FEN, an MFEN, or moves that lead to a position."),
  );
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
  const text = (view?.ply === 0 ? view.start : view?.position) ?? route.position;
  const own = [fault?.draft, text].find(
    (each) => each && readDraft(each)?.cells.length === game.points.length,
  );
  readable = own ?? readable;
  if (trail.at(-1)?.position !== route.position) {
    trail = [{ position: route.moves ? text : route.position, chosen: text }];
  }
  const shown = /** @type {Draft} */ (readDraft(readable || game.start));
  const change = (/** @type {Partial<Draft>} */ parts) =>
    edit(writeDraft({ ...shown, owed: "", ...parts }));
  const changeStones = (/** @type {string[]} */ cells) => {
    const last = readDraft(trail.at(-1)?.chosen ?? "");
    const given = last?.cells.length === cells.length ? last : shown;
    const chosen = writeDraft(given);
    if (cells.join() === given.cells.join()) return edit(chosen);
    let position = writeDraft({ ...given, owed: "", cells });
    // If the hands cannot be fitted, the view that follows tells why.
    const fitted = ask("fit", { position }, { signal }).then(
      (fit) => (position = fit),
      () => {},
    );
    once(fitted, () => edit(position, chosen));
  };
  /** @type {Problem | undefined} */
  let unread;
  /** @type {(text: string, then?: (position: string) => void) => void} */
  const read = (given, then = edit) => {
    let act = redraw;
    const answer = ask("read", { position: given.trim() }, { signal }).then(
      (position) => (act = () => then(position)),
      (error) => (unread = error.problem),
    );
    once(answer, () => act());
  };
  const paste = (/** @type {ClipboardEvent} */ event) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (FRAGMENT.test(pasted)) return;
    event.preventDefault();
    input.value = pasted.trim().replace(/\s+/g, " ");
    read(pasted);
  };
  // One field for all drawings of this screen, so that what has been typed stays.
  /** @type {HTMLInputElement} */
  const input = html("input", {
    id: "position-text",
    value: text,
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": "Position as text",
    paste,
    input: () => byId("open").toggleAttribute("disabled", !mayOpen()),
  });

  const typed = () => input.value.trim();
  /** @type {() => boolean} */
  const mayOpen = () => Boolean(view) || typed() !== text;
  const open = () =>
    read(typed(), (position) => go({ position: position === game.start ? "" : position }));

  const draw = () => {
    const problem = unread ?? fault ?? view?.problem;
    const verdict = view?.ending ?? view?.answer?.verdict;
    const lack = own ? "Not a possible position yet" : "That text is no position";
    announce(
      verdict ?? (view ? "Not solved yet" : lack),
      view?.answer && !view.ending ? winner(view.answer.value, view.turn) : null,
      own
        ? "Set up a position: click points, or drag stones"
        : "The board shows the last one that could be read",
    );
    const chooseBrush = (/** @type {typeof brush} */ chosen) => {
      brush = chosen;
      redraw();
    };
    const hand = (/** @type {Side} */ side) =>
      counter(side, `${capital(side)}’s hand`, shown[side], game.hands[side], (count) =>
        change({ [side]: count }),
      );
    const limit = game.rules.no_capture_limit ?? game.rules.endgame_limit ?? null;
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
          counter("clock", "Turns without a removal", shown.clock, limit, (clock) =>
            change({ clock }),
          ),
        row(
          button("open", "Explore this position", open, { class: "primary", disabled: !mayOpen() }),
          button("no-hands", "Empty hands", () => change({ white: 0, black: 0 })),
          button("reset", "Reset", () => edit(game.start)),
        ),
      ),
      problem && trouble(problem),
      textForm(input, read),
    );
    const actions = {
      undo: trail.length > 1 ? undo : null,
      ...swapping(game, () => edit(swapColours(writeDraft(shown)))),
    };
    table.show(
      editable(game, shown, changeStones),
      shown.turn === "w" ? "white" : "black",
      actions,
    );
    return actions;
  };
  return { draw };
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {(cells: string[]) => void} changeCells
 * @returns {import("./board.js").Scene}
 */
function editable({ points }, draft, changeCells) {
  const { cells } = draft;
  const [white, black] = ["W", "B"].map((cell) => points.filter((_, at) => cells[at] === cell));
  return {
    stones: { white, black, hands: draft },
    movable: [...white, ...black],
    pick: (point) => {
      const at = points.indexOf(point);
      changeCells(cells.with(at, cells[at] === brush ? "." : brush));
    },
    drop: (origin, target) => {
      const [from, to] = [points.indexOf(origin), points.indexOf(target)];
      changeCells(cells.with(from, cells[to]).with(to, cells[from]));
    },
  };
}
