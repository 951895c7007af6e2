// Taking in game records: pasted, dropped or chosen, one game or files of them.

/** @import { Game, Problem } from "./api.js" */
import { Refusal, ask } from "./api.js";
import { button, card, html, note, row } from "./dom.js";
import { mayLeave } from "./kept-game.js";
import { address, currentRoute, go, revisit } from "./route.js";
import { keep, kept } from "./settings.js";
import { summaryCard } from "./summary.js";
import { trouble } from "./verdict.js";
import { counted, inMoves } from "./words.js";

/** @typedef {{ game: number, result: string, variant: string | null, start: string, moves: string[], tags: Record<string, string> }} Listed */
/** @typedef {{ number: number, white: string, black: string, title: string, position: string, moves: string[], result: string, variant: string }} Entry */

/** The moves that name a game with no tags. */
const OPENING = 6;

/**
 * The games that have been handed in, the latest first, and the last text with its problems. It
 * outlasts a reload. `isDraft` says that the text was typed and has not been read yet.
 * @type {{ text: string, isDraft: boolean, games: Entry[], problems: Problem[], opened: string }}
 */
const intake = {
  text: "",
  isDraft: false,
  games: [],
  problems: [],
  opened: "",
  ...kept("sessionStorage", "records"),
};

/** Counts what is handed in, so that the answer to an earlier record is dropped. */
let serial = 0;

/** The address of the review that was open when something with no game in it was handed in. */
let refusedAt = "";

/** @param {Partial<typeof intake>} changes */
function changeIntake(changes) {
  keep("sessionStorage", "records", Object.assign(intake, changes));
}

/**
 * @param {Listed} listed
 * @param {string} source The file's name, if that tells games apart.
 */
function title({ tags, result, moves }, source) {
  const [white, black, event, date] = ["White", "Black", "Event", "Date"].map((name) =>
    tags[name]?.startsWith("?") ? "" : tags[name],
  );
  const players = (white || black) && `${white || "White"} – ${black || "Black"}`;
  const opening = moves.slice(0, OPENING).join(" ") + (moves.length > OPENING ? "…" : "");
  const parts = [
    source,
    players || event || opening || "A position",
    date,
    result !== "*" && result,
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Entry} entry */
function open(entry) {
  const { position, moves, result, variant } = entry;
  intake.opened = JSON.stringify(entry);
  // A position alone has nothing to review.
  const view = moves.length > 0 ? "review" : "explore";
  go({ view, position, moves: moves.join(" "), result, variant }, "push", { title: entry.title });
}

/**
 * @param {Game} game
 * @param {Blob} record A file goes as it is, since the library knows more encodings.
 * @returns {Promise<(Listed | Problem)[]>}
 */
async function read(game, record) {
  // A server would hang up on it, and a browser tells nothing of why.
  if (record.size > game.record_bytes) {
    const most = `${game.record_bytes / 2 ** 20} MiB`;
    return [{ error: `the record is larger than ${most}; use merels review for it` }];
  }
  try {
    return (await ask("records", {}, { body: record })).games;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [{ error: error.problem.error }];
  }
}

/**
 * Adds to the list, and says whether all could be read.
 * @param {Game} game
 * @param {Blob[]} records
 */
async function handIn(game, records) {
  const own = ++serial;
  /** @type {Pick<typeof intake, "games" | "problems">} */
  const { games, problems } = { games: [], problems: [] };
  for (const record of records) {
    const source = records.length > 1 && record instanceof File ? record.name : "";
    for (const entry of await read(game, record)) {
      if ("error" in entry) {
        problems.push({ error: source ? `in ${source}: ${entry.error}` : entry.error });
      } else {
        const position = entry.start === game.start ? "" : entry.start;
        const result = entry.result === "*" ? "" : entry.result;
        games.push({
          number: entry.game,
          white: entry.tags.White ?? "",
          black: entry.tags.Black ?? "",
          title: title(entry, source),
          position,
          moves: entry.moves,
          result,
          variant: entry.variant ?? "",
        });
      }
    }
  }
  if (own !== serial) return false;
  const isSingle = games.length === 1 && problems.length === 0;
  const added = isSingle && games[0].moves.length === 0 ? [] : games;
  const identity = (/** @type {Entry} */ entry) => JSON.stringify({ ...entry, number: 0 });
  const again = new Set(added.map(identity));
  const earlier = intake.games.filter((entry) => !again.has(identity(entry)));
  changeIntake({ games: [...added, ...earlier], problems });

  const route = currentRoute();
  refusedAt = games.length === 0 && route.view === "review" && route.moves ? address(route) : "";
  if (isSingle) open(games[0]);
  else if (refusedAt || address(route) === address({ view: "review" })) revisit();
  else go({ view: "review" });
  return problems.length === 0;
}

/**
 * @param {Game} game
 * @param {DataTransfer | null} data
 */
function take(game, data) {
  const [text, files] = [data?.getData("text/plain") ?? "", [...(data?.files ?? [])]];
  const question = "Leave the game to read this? It will wait for you under Play.";
  if (files.length === 0 && !text) return;
  if (currentRoute().view === "play" && !mayLeave(game, question)) return;
  if (files.length === 0 && !intake.isDraft) intake.text = text;
  handIn(game, files.length > 0 ? files : [new Blob([text])]);
}

/**
 * Lets records be dropped or pasted anywhere on the page.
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
    if (!target.closest("input:not([type=checkbox]), textarea")) take(game, event.clipboardData);
  });
}

export function listedGames() {
  return intake.games.length;
}

/**
 * @param {Entry} entry
 * @param {number} index
 */
function listItem(entry, index) {
  const about = `Game ${entry.number ?? index + 1}, ${counted(inMoves(entry.moves.length), "move")}`;
  const label = html("span", {}, entry.title, html("small", {}, about));
  return button(`game-${index + 1}`, label, () => open(entry), {
    "aria-current": JSON.stringify(entry) === intake.opened ? "true" : null,
  });
}

/** @param {Problem[]} problems */
function notices(problems) {
  if (problems.length === 1 && (intake.games.length === 0 || refusedAt))
    return trouble(problems[0]);
  return html(
    "section",
    { class: "card trouble", role: "alert" },
    html("h2", {}, `${counted(problems.length, "record")} could not be read`),
    html(
      "div",
      { id: "bad-games", class: "stack scroll", tabindex: 0, "data-place": "bad games" },
      ...problems.map(({ error }) => html("p", {}, error)),
    ),
  );
}

/** What was wrong with the records that were handed in over the review that is open. */
export function refusedHere() {
  if (refusedAt !== address(currentRoute())) refusedAt = "";
  return refusedAt !== "" && notices(intake.problems);
}

/**
 * The form, with what came of the last records.
 * @param {import("./table.js").Context} context
 */
export function recordCards(context) {
  const { game } = context;
  const input = () => changeIntake({ text: area.value, isDraft: area.value !== "" });
  const submit = async () => {
    if (await handIn(game, [new Blob([area.value])])) changeIntake({ isDraft: false });
  };
  const clear = () => {
    changeIntake({ games: [], problems: [] });
    revisit();
  };
  /** @type {HTMLTextAreaElement} */
  const area = html(
    "textarea",
    {
      id: "record",
      rows: 8,
      spellcheck: "false",
      "aria-label": "Game record",
      placeholder: "1. a1 b2 2. …",
      input,
    },
    intake.text,
  );
  const change = () => picker.files?.length && handIn(game, [...picker.files]);
  /** @type {HTMLInputElement} */
  const picker = html("input", { id: "file", type: "file", multiple: true, hidden: true, change });
  const { games, problems } = intake;
  return [
    problems.length > 0 && notices(problems),
    games.length > 0 &&
      card(
        counted(games.length, "game"),
        html(
          "div",
          { id: "games", class: "entries scroll", "data-place": "games" },
          ...games.map(listItem),
        ),
        row(button("clear-games", "Clear the list", clear)),
      ),
    games.length > 1 && summaryCard(context, games),
    card(
      "Game record",
      area,
      row(
        button("review", "Review", submit, {
          class: "primary",
        }),
        button("choose", "Choose files", () => picker.click()),
        picker,
      ),
      note(
        "From Sanmill, PlayOK or GoldToken, or a plain list of moves. You can also paste or drop it anywhere on the page.",
      ),
    ),
  ];
}
