// Taking in game records: pasted, dropped or chosen, one game or a file of them.

/** @import { Game, Problem } from "./api.js" */
import { Refusal, ask } from "./api.js";
import { button, card, html, note, row } from "./dom.js";
import { go } from "./route.js";
import { trouble } from "./verdict.js";
import { counted } from "./words.js";

/** @typedef {{ game: number, result: string, start: string, moves: string[], tags: Record<string, string> }} Listed */
/** @typedef {Listed | ({ game: number } & Problem)} Entry */

/** What was last handed in. It is kept, so that a record with a slip in it can be mended. */
const intake = {
  text: "",
  /** @type {Entry[]} */
  games: [],
  /** @type {Problem | null} */
  problem: null,
  /** Counts the records handed in, so that the answer to an earlier one is dropped. */
  serial: 0,
};

/** @param {Listed} listed */
function title({ tags, result }) {
  const [white, black, date] = ["White", "Black", "Date"].map((name) =>
    tags[name]?.startsWith("?") ? "" : tags[name],
  );
  const players = (white || black) && `${white || "White"} – ${black || "Black"}`;
  return [players, date, result !== "*" && result].filter(Boolean).join(", ");
}

/**
 * @param {Game} game
 * @param {Listed} listed
 */
function open(game, listed) {
  const position = listed.start === game.start ? "" : listed.start;
  // A position alone has nothing to review.
  const view = listed.moves.length > 0 ? "review" : "explore";
  go({ view, position, moves: listed.moves.join(" ") }, "push", { title: title(listed) });
}

/**
 * @param {Game} game
 * @param {Blob} record A file goes as it is, since the server knows more encodings.
 */
async function handIn(game, record) {
  const serial = ++intake.serial;
  /** @type {{ games: Entry[], problem?: Problem }} */
  let answer;
  try {
    // The server would hang up on it, and a browser tells nothing of why.
    if (record.size > game.record_bytes) {
      const most = `${game.record_bytes / 2 ** 20} MiB`;
      throw new Refusal({ error: `the record is larger than ${most}; use merels review for it` });
    }
    answer = await ask("page/records", { method: "POST", body: record });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    answer = { games: [], problem: error.problem };
  }
  if (serial !== intake.serial) return;
  Object.assign(intake, { problem: null }, answer);
  const [only] = answer.games;
  if (answer.games.length === 1 && "moves" in only) open(game, only);
  else go({ view: "review" }, location.search === "?view=review" ? "replace" : "push");
}

/**
 * @param {Game} game
 * @param {DataTransfer | null} data
 */
function take(game, data) {
  const text = data?.getData("text/plain");
  const file = data?.files[0];
  if (!file && text) intake.text = text;
  if (file || text) handIn(game, file ?? new Blob([intake.text]));
}

/**
 * Lets a record be dropped or pasted anywhere on the page.
 * @param {Game} game
 */
export function acceptRecords(game) {
  const hint = (/** @type {boolean} */ shown) => document.body.classList.toggle("dropping", shown);
  document.addEventListener("dragover", (event) => {
    // The page's own links can be dragged too, and are no records.
    const types = event.dataTransfer?.types ?? [];
    if (types.includes("text/uri-list") && !types.includes("Files")) return;
    event.preventDefault();
    hint(true);
  });
  document.addEventListener("dragleave", () => hint(false));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    hint(false);
    take(game, event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (!target.closest("input, textarea")) take(game, event.clipboardData);
  });
}

/**
 * @param {Game} game
 * @param {Entry} entry
 */
function listItem(game, entry) {
  const good = "moves" in entry;
  const name = `${entry.game}. ${(good && title(entry)) || "Game"}`;
  const detail = good ? counted(entry.moves.length, "ply", "plies") : entry.error;
  const label = html("span", {}, name, html("small", {}, detail));
  return button(`game-${entry.game}`, label, good ? () => open(game, entry) : null);
}

/**
 * The form, with what came of the last record.
 * @param {Game} game
 */
export function recordCards(game) {
  const input = () => (intake.text = area.value);
  /** @type {HTMLTextAreaElement} */
  const area = html(
    "textarea",
    {
      id: "record",
      rows: 8,
      spellcheck: "false",
      "aria-label": "Game record",
      placeholder: "1. d6 f4 2. b4 g4 3. e4 f6",
      input,
    },
    intake.text,
  );
  const change = () => picker.files?.[0] && handIn(game, picker.files[0]);
  /** @type {HTMLInputElement} */
  const picker = html("input", { id: "file", type: "file", hidden: true, change });
  const { games, problem } = intake;
  return [
    problem && trouble(problem),
    games.length > 0 &&
      card(
        counted(games.length, "game"),
        html(
          "div",
          { id: "games", class: "entries scroll" },
          ...games.map((entry) => listItem(game, entry)),
        ),
      ),
    card(
      "Game record",
      area,
      row(
        button("review", "Review", () => handIn(game, new Blob([area.value])), {
          class: "primary",
        }),
        button("choose", "Choose a file", () => picker.click()),
        picker,
      ),
      note(
        "From Sanmill, PlayOK or GoldToken, or a plain list of moves. You can also paste or drop it anywhere on the page.",
      ),
    ),
  ];
}
