// Starts the page: follows the address, and hands keys to the view that is shown.

/** @import { Game } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Actions, Screen } from "./table.js" */
import { Refusal, ask } from "./api.js";
import { byId, fill, row } from "./dom.js";
import { embedded } from "./embed.js";
import { explore } from "./explore.js";
import { forgetInputs, inTurn, setBusy, watchInputs } from "./inputs.js";
import { keptGame } from "./kept-game.js";
import { play } from "./play.js";
import { layPrimer } from "./primer.js";
import { lastPuzzle } from "./puzzle-memory.js";
import { puzzles } from "./puzzles.js";
import { acceptRecords } from "./records.js";
import { review } from "./review.js";
import { EMBED, VIEWS, currentRoute, link, router, setAddress } from "./route.js";
import { keepingPlaces } from "./scrolling.js";
import { changeSettings, settings, switchTheme } from "./settings.js";
import { setup } from "./setup.js";
import { stats } from "./stats.js";
import { Table } from "./table.js";
import { announce, trouble } from "./verdict.js";
import { numberPoints } from "./words.js";

const SCREENS = { explore, play, puzzles, review, setup, stats };

/** @type {Record<string, keyof Actions | keyof typeof look | undefined>} */
const KEYS = {
  " ": "best",
  b: "best",
  u: "undo",
  arrowleft: "undo",
  arrowright: "redo",
  escape: "cancel",
  s: "swap",
  f: "flip",
  l: "relabel",
};

/** @type {Screen | null} */
let screen = null;
/** @type {Actions} */
let actions = {};
let loading = new AbortController();
/** @type {{ game: Game, table: Table } | undefined} */
let laid;

const look = {
  flip: () => restyle({ flipped: !settings.flipped }),
  relabel: () => restyle({ numbers: !settings.numbers }),
};

/** @param {Partial<typeof settings>} changes */
function restyle(changes) {
  changeSettings(changes);
  redraw();
}

function redraw() {
  actions = keepingPlaces(() => screen?.draw() ?? {});
  for (const key of document.querySelectorAll("footer [data-action]")) {
    key.toggleAttribute("hidden", !(String(key.getAttribute("data-action")) in actions));
  }
}

/**
 * The tabs take the game on the board along, except to a puzzle or a game that was left.
 * @param {Route} route
 * @param {Game} [game]
 */
function drawTabs(route, game) {
  const { view: shown, position, moves, ply, result, variant, end } = route;
  const onBoard = { position, moves, ply, result, variant };
  /** @type {Partial<Record<Route["view"], Partial<Route>>>} */
  const own = {
    review: { ...onBoard, view: "review", end },
    play: game && keptGame(game)?.route,
    puzzles: (game && lastPuzzle(game)) ?? { view: "puzzles" },
    [shown]: route,
  };
  const tabs = /** @type {Route["view"][]} */ (Object.keys(VIEWS)).map((view) => {
    const attributes = { id: `tab-${view}`, "aria-current": view === shown ? "page" : null };
    return link(own[view] ?? { ...onBoard, view }, attributes, VIEWS[view]);
  });
  fill(byId("tabs"), ...tabs);
}

/** @param {unknown} error */
function presentFailure(error) {
  if (!(error instanceof Refusal)) throw error;
  const { view, position } = currentRoute();
  forgetInputs();
  // After a lost connection the board stays, as the last that is known.
  const keepsBoard = error.problem.fault === "failed" && view === document.body.dataset.view;
  const draw = () => {
    announce(error.problem.command ? "This is not solved yet" : "This cannot be shown", null);
    if (!keepsBoard) byId("table").hidden = true;
    fill(
      byId("panel"),
      trouble(error.problem),
      EMBED === null &&
        row(
          link({ view }, { class: "button" }, "Start again"),
          position && link({ view: "setup", position }, { class: "button" }, "Set up the position"),
        ),
    );
    return {};
  };
  present({ draw }, keepsBoard ? view : "failure");
}

/**
 * @param {Screen} next
 * @param {string} view
 */
function present(next, view) {
  screen = next;
  document.body.dataset.view = view;
  redraw();
  setBusy(false);
}

/** @param {AbortSignal} signal */
async function layTable(signal) {
  /** @type {Game} */
  const game = await ask("game", {}, { signal });
  signal.throwIfAborted();
  numberPoints(game.points);
  byId("rules").textContent = game.name;
  const table = new Table(game, look);
  if (EMBED !== null) return { game, table };
  acceptRecords(game);
  layPrimer(game);
  // A first visit that asks for nothing else begins with a game that a beginner can win.
  if (!settings.visited && !location.search && game.is_playable && !keptGame(game)) {
    setAddress({ view: "play", you: "white", level: settings.level }, "replace", null);
  }
  changeSettings({ visited: true });
  return { game, table };
}

async function follow() {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  if (currentRoute().view !== document.body.dataset.view) forgetInputs();
  setBusy(true);
  try {
    drawTabs(currentRoute(), laid?.game);
    laid ??= await layTable(signal);
    const route = currentRoute();
    drawTabs(route, laid.game);
    /** @type {Screen | undefined} */
    let next = undefined;
    const redrawOwn = () => screen === next && redraw();
    const framed = EMBED === "puzzle" ? puzzles : embedded;
    next = await (EMBED === null ? SCREENS[route.view] : framed)({
      ...laid,
      route,
      signal,
      redraw: redrawOwn,
    });
    if (!signal.aborted) present(next, route.view);
  } catch (error) {
    if (!signal.aborted) presentFailure(error);
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const typing = target.matches("textarea, select, input:not([type=checkbox])");
  const isPoint = target.matches("#board button");
  const pressing = event.key === " " && !isPoint && target.matches("button, input, [data-pressed]");
  if (typing || pressing || event.defaultPrevented) return;
  // On the board Enter picks a point, and Space never does.
  if (event.key === " " && isPoint) event.preventDefault();
  if (event.type === "keyup") return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const name = KEYS[event.key.toLowerCase()];
  if (EMBED !== null && name && name in look) return;
  const action = () => name && { ...actions, ...look }[name];
  if (!name || !(name in actions || name in look)) return;
  event.preventDefault();
  inTurn(() => action()?.(), event.repeat);
}

/**
 * After a click with the mouse, Space should play the best move, not press that control again.
 * @param {MouseEvent} event
 */
function release(event) {
  const control = /** @type {Element} */ (event.target).closest("button, [type=checkbox]");
  const isBoard = control?.closest("#board");
  const holder = (!isBoard && control) || document.querySelector("main [tabindex='-1']:focus");
  if (event.detail > 0 && holder instanceof HTMLElement) holder.blur();
}

document.body.classList.toggle("embedded", EMBED !== null);
byId("theme").addEventListener("click", switchTheme);
document.addEventListener("click", release, { capture: true });
document.addEventListener("keydown", press);
document.addEventListener("keyup", press);
watchInputs();
router.addEventListener("change", follow);
await follow();
