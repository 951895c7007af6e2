// A game against the database.

/** @import { Game, Side, View } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context, Screen } from "./table.js" */
import { ask, randomSeed } from "./api.js";
import { button, byId, card, copyButton, fill, html, menu, note, row } from "./dom.js";
import { pause } from "./inputs.js";
import { dayBegun, forgetGame, keepGame, keptGame, mayLeave } from "./kept-game.js";
import { after } from "./line.js";
import { playedMoves } from "./lists.js";
import { askReasons, cost, explanation } from "./reasons.js";
import { resignOrDraw } from "./resign-or-draw.js";
import { currentState, gameQuery, go, link, revisit } from "./route.js";
import { save } from "./saving.js";
import { changeSettings, settings } from "./settings.js";
import { REPLY_PAUSE, Turn } from "./turn.js";
import { trouble } from "./verdict.js";
import { askView, deepen, lazily, meanwhile } from "./views.js";
import { capital, moveName, opponent } from "./words.js";

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function play(context) {
  const { game, route, signal } = context;
  const { you, hide } = route;
  const asked = route.level || (you ? "" : settings.level);
  const level = game.levels.find(([name]) => name === asked)?.[0] ?? game.levels[0][0];
  const view = await askView(route, signal);
  const upTo = (/** @type {number} */ count, /** @type {string[]} */ ...more) => ({
    ...route,
    ...after(game, view, count, ...more),
    levels: levelsBefore(route, count).join(" "),
    ply: null,
    result: "",
    variant: "",
    end: "",
  });
  const obstacle = view.problem ?? view.unplayable;
  const running = you && !view.result && !obstacle;
  const yours = running && view.turn === you;
  const lastTurn = view.ply - (view.turn === you ? 2 : 1);
  const query = {
    ...gameQuery({ ...upTo(view.ply), end: route.end }),
    level,
    side: opponent(you ?? "white"),
  };
  signal.throwIfAborted();
  const left = keptGame(game);
  const waiting = you
    ? keepGame(game, route, !view.result && lastTurn >= 0)
    : left?.isRunning && left.route;
  const goOn = (/** @type {Partial<Route>} */ next) => go(next, "push", currentState());
  if (yours && !hide) await deepen(context, view);
  if (running && !yours) {
    meanwhile(context, view, async () => {
      const [reply] = await Promise.all([
        ask("reply", { ...query, seed: randomSeed() }, context),
        pause(REPLY_PAUSE),
      ]);
      const levels = levelsBefore(route, view.ply);
      if (levels.at(-1)?.split(":")[1] !== level) levels.push(`${view.ply}:${level}`);
      // The reply joins the visitor's move in the history, so that Back takes back both.
      if (!signal.aborted) go({ ...upTo(view.ply, reply), levels: levels.join(" ") }, "replace");
    });
  }
  const ownPlies = view.ply - (view.turn === you ? 1 : 0);
  const explains = you && !hide && ownPlies > 0 && (yours || !running);
  const reasons = explains ? askReasons(context, view, upTo(ownPlies)) : {};

  const played = levelsBefore(route, view.ply).map((entry) => entry.split(":")[1]);
  // It is fetched ahead, as a browser lets a page copy only during a click.
  const recordOf = lazily(context, view, (moves) => {
    const details = { moves, levels: played.join(" "), date: dayBegun(game).replaceAll("-", ".") };
    return ask("record", { ...query, ...details }, context);
  });
  const saving = () => {
    const record = recordOf(upTo(view.ply, ...turn.halfMade()).moves);
    const name = `merels-${dayBegun(game)}-${you}-vs-${played.at(-1) ?? level}.pgn`;
    return row(
      button("save", "Save", record ? () => save(name, "text/plain", record) : null),
      record && copyButton("copy-game", "Copy", record),
    );
  };

  const end = (/** @type {string} */ how) => goOn({ ...upTo(view.ply), end: how });
  const endings = running ? resignOrDraw(context, view, { you, query, end }) : () => [];
  // After a resignation or an agreed draw, Undo takes back that alone.
  const undoTo = route.end ? view.ply : lastTurn;

  let hint = "";
  const askHint = () =>
    meanwhile(context, view, async () => (hint = await ask("hint", query, context)));
  const giveUp = (/** @type {Partial<Route>} */ next) => {
    if (!mayLeave(game, "Give up the game that is under way?")) return;
    forgetGame(game);
    go({ view: "play", hide, level, ...next });
  };
  const start = (/** @type {Side} */ side) =>
    button(
      `play-${side}`,
      `Play ${capital(side)}`,
      obstacle || view.result
        ? null
        : () => giveUp({ ...upTo(view.ply), levels: "", level, you: side }),
      { class: "primary" },
    );
  const turn = new Turn(context, view, yours ? ({ move }) => goOn(upTo(view.ply, move)) : null, {
    hide,
    isPlayed: you !== null,
    awaitsReply: Boolean(running && !yours),
  });

  const draw = () => {
    if (!you) turn.announce("Play against the database");
    else turn.announce(hide && !view.result ? prompt(view, you) : undefined);
    const review = {
      ...after(game, view, view.ply),
      end: route.end,
      view: /** @type {const} */ ("review"),
    };
    const kind = view.result ? "button primary" : "button";
    fill(
      byId("panel"),
      waiting && waitingCard(game, waiting, you !== null),
      card(
        you ? `You play ${capital(you)}` : "Choose your side",
        !you &&
          view.position !== game.start &&
          note("The game goes on from the position on the board."),
        !you && row(start("white"), start("black")),
        ...view.cautions.map((caution) => html("p", { class: "caution" }, caution)),
        row(
          you && !view.result && button("hint", "Hint", yours ? askHint : null),
          you && view.ply > 0 && link(review, { id: "to-review", class: kind }, "Review this game"),
          (you || view.position !== game.start) &&
            button("new-game", "New game", () =>
              you && !waiting ? giveUp({}) : go({ view: "play", hide, level }),
            ),
        ),
        hint && html("p", { id: "advice", role: "status" }, moveName(hint)),
        ...endings(),
        options(game, route, level),
      ),
      view.unplayable && !view.problem && trouble(view.unplayable),
      ...turn.cards(),
      reasons.mistake &&
        card(
          `Your ${moveName(reasons.mistake.move)} ${cost(reasons.mistake)}`,
          ...explanation(view, reasons.mistake, null),
        ),
      view.plies.length > 0 && card("Moves played", playedMoves(view, null), you && saving()),
    );
    return turn.draw({ undo: you && undoTo >= 0 ? () => goOn(upTo(undoTo)) : null });
  };
  return { draw };
}

/**
 * The entries of a route's `levels` whose first reply is among so many plies.
 * @param {Route} route
 * @param {number} count
 */
function levelsBefore(route, count) {
  return route.levels.split(" ").filter((entry) => parseInt(entry) < count);
}

/**
 * Shown in Play while the visitor's own game is under way, and not on the board.
 * @param {Game} game
 * @param {Route} waiting
 * @param {boolean} isRival Whether another game is being played on the board.
 */
function waitingCard(game, waiting, isRival) {
  const replace = () => {
    forgetGame(game);
    revisit();
  };
  return card(
    isRival ? "Your other game is waiting" : "Your game is waiting",
    isRival &&
      note("It stays under Play. The game on the board is kept only in this page’s address."),
    row(
      link(waiting, { id: "to-waiting", class: "button" }, "Return to it"),
      isRival && button("keep-this", "Give it up for this one", replace),
    ),
  );
}

/**
 * @param {Game} game
 * @param {Route} route
 * @param {string} level
 */
function options(game, route, level) {
  const change = (/** @type {Partial<Route>} */ parts) => go({ ...route, ...parts }, "replace");
  /** @type {[string, string][]} */
  const levels = game.levels.map(([name, about]) => [name, `${capital(name)}: ${about}`]);
  const setLevel = (/** @type {string} */ chosen) => {
    changeSettings({ level: chosen });
    change({ level: chosen });
  };
  const hiding = html("input", {
    id: "hide",
    type: "checkbox",
    checked: route.hide,
    change: () => change({ hide: !route.hide }),
  });
  return html(
    "div",
    { class: "field" },
    menu("level", "Level", levels, level, setLevel),
    html("label", { class: "row" }, hiding, "Hide the values"),
  );
}

/**
 * @param {View} view
 * @param {Side} you
 */
function prompt(view, you) {
  return view.turn === you ? "Your move" : `${capital(opponent(you))} is to reply`;
}
