// The address bar holds all that is needed to show a position again.

/** @import { Side } from "./api.js" */
import { html } from "./dom.js";

export const VIEWS = {
  explore: "Explore",
  play: "Play",
  puzzles: "Puzzles",
  review: "Review",
  setup: "Set up",
  stats: "Statistics",
};

/**
 * @typedef {object} Route
 * @property {keyof typeof VIEWS} view
 * @property {string} position Where the moves start; empty for the empty board.
 * @property {string} moves
 * @property {number | null} ply How many of the moves are on the board; null for all.
 * @property {string} result The result that a record states, such as `1-0`.
 * @property {string} variant A record's name for a game that may have other rules.
 * @property {string} end How the players ended the game: `white-resigned`, `black-resigned` or `agreed`.
 * @property {string} tried Moves that are tried in a review, after `ply` of the game's own.
 * @property {Side | null} you The visitor's side in a game against the database.
 * @property {boolean} hide Whether that game hides the values.
 * @property {string} level Its opponent's.
 * @property {string} levels Those that have replied, each with its first ply, as in `1:easy 9:hard`.
 * @property {string} kind A puzzle's.
 * @property {string} difficulty
 * @property {string} theme
 * @property {string} ending
 * @property {string} given The plies of a puzzle that were shown, and not found.
 * @property {string} from The view that a puzzle was set from, if it replays a mistake.
 */

/** Null unless the page shows only the board, in a frame of someone else's. Then it says as what. */
export const EMBED = new URLSearchParams(location.search).get("embed");

/** The parts of a route that are plain text, and that only the page reads. */
const DETAILS = /** @type {const} */ ([
  "tried",
  "level",
  "levels",
  "kind",
  "difficulty",
  "theme",
  "ending",
  "given",
  "from",
]);

/** @typedef {{ title?: string, gameId?: number } | null} State What a history entry keeps besides its address. */

/** The milliseconds before another try at a history entry that the browser has refused. */
const RETRY = 1000;

/** @type {{ url: URL, entry: "push" | "replace", state: State } | null} An entry that was refused. */
let unwritten = null;
let retry = 0;

/** @returns {State} */
export function currentState() {
  return unwritten ? unwritten.state : history.state;
}

/** @returns {Route} */
export function currentRoute() {
  const query = new URLSearchParams((unwritten?.url ?? location).search);
  const [view, ply, you] = ["view", "ply", "you"].map((name) => query.get(name) ?? "");
  return {
    view: Object.hasOwn(VIEWS, view) ? /** @type {Route["view"]} */ (view) : "explore",
    position: query.get("position") ?? "",
    moves: query.get("moves") ?? "",
    ply: /^\d+$/.test(ply) ? Number(ply) : null,
    result: query.get("result") ?? "",
    variant: query.get("variant") ?? "",
    end: query.get("end") ?? "",
    you: you === "white" || you === "black" ? you : null,
    hide: query.has("hide"),
    .../** @type {Record<(typeof DETAILS)[number], string>} */ (
      Object.fromEntries(DETAILS.map((name) => [name, query.get(name) ?? ""]))
    ),
  };
}

/**
 * The part of a query that names a position with its history.
 * @param {Partial<Route>} route
 */
export function gameQuery({ position, moves, ply = null, result, variant, end }) {
  /** @type {Record<string, string>} */
  const query = {};
  if (position) query.position = position;
  if (moves) query.moves = moves;
  if (ply !== null) query.ply = String(ply);
  if (result) query.result = result;
  if (variant) query.variant = variant;
  if (end) query.end = end;
  return query;
}

/** @param {Partial<Route>} route */
export function address(route) {
  const query = new URLSearchParams(gameQuery(route));
  if (route.view && route.view !== "explore") query.set("view", route.view);
  for (const name of [/** @type {const} */ ("you"), ...DETAILS]) {
    if (route[name]) query.set(name, route[name]);
  }
  if (route.hide) query.set("hide", "1");
  if (EMBED !== null) query.set("embed", EMBED);
  const search = String(query);
  return location.pathname + (search && `?${search}`);
}

/** Fires `change` when the route does. */
export const router = new EventTarget();
window.addEventListener("popstate", () => {
  unwritten = null;
  revisit();
});

/** Safari throws after about 100 entries in 30 s. The page goes on, and the address catches up. */
function writeHistory() {
  clearTimeout(retry);
  if (!unwritten) return;
  const { url, entry, state } = unwritten;
  try {
    history[entry === "push" ? "pushState" : "replaceState"](state, "", url);
    unwritten = null;
  } catch {
    retry = setTimeout(writeHistory, RETRY);
  }
}

/**
 * As `go`, but nothing is drawn anew.
 * @param {Partial<Route>} route
 * @param {"push" | "replace"} entry
 * @param {State} state
 */
export function setAddress(route, entry, state) {
  const url = new URL(address(route), location.href);
  // A frame's entries would be in the way of the Back button of the page around it.
  const adds = EMBED === null && [entry, unwritten?.entry].includes("push");
  unwritten = { url, entry: adds ? "push" : "replace", state };
  writeHistory();
}

/** Shows the address anew. */
export function revisit() {
  router.dispatchEvent(new Event("change"));
}

/**
 * @param {Partial<Route>} route
 * @param {"push" | "replace"} entry Whether Back returns to the route that is left.
 * @param {State} state
 */
export function go(route, entry = "push", state = entry === "push" ? null : currentState()) {
  const isOtherView = (route.view ?? "explore") !== currentRoute().view;
  setAddress(route, entry, state);
  if (isOtherView) window.scrollTo(0, 0);
  revisit();
}

/**
 * A real link, so that it can be copied or opened in a new tab.
 * @param {Partial<Route>} route
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} children
 */
export function link(route, attributes, ...children) {
  const click = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(route);
  };
  return html("a", { href: address(route), click, ...attributes }, ...children);
}
