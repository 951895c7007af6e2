// A game against the database.

/** @import { Game, Side, View } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context, Screen } from "./table.js" */
import { ask, randomSeed } from "./api.js";
import { button, byId, card, copyButton, fill, html, note, row } from "./dom.js";
import { pause } from "./inputs.js";
import { forgetGame, keepGame, mayLeave } from "./kept-game.js";
import { after } from "./line.js";
import { playedMoves } from "./lists.js";
import { resignOrDraw } from "./resign-or-draw.js";
import { currentState, gameQuery, go, link, revisit } from "./route.js";
import { save } from "./saving.js";
import { REPLY_PAUSE, Turn } from "./turn.js";
import { trouble } from "./verdict.js";
import { askView, deepen, meanwhile } from "./views.js";
import { capital, moveName, opponent, percent } from "./words.js";

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function play(context) {
  const { game, route, signal } = context;
  const { you, hide } = route;
  const level = game.levels.find(([name]) => name === route.level)?.[0] ?? game.levels[0][0];
  const view = await askView(route, signal);
  const upTo = (/** @type {number} */ count, /** @type {string[]} */ ...more) => ({
    ...route,
    ...after(game, view, count, ...more),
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
  /** @type {string} */
  const record = you ? await ask("record", query, context) : "";
  signal.throwIfAborted();
  const waiting = you && keepGame(game, route, !view.result && lastTurn >= 0);
  const goOn = (/** @type {Partial<Route>} */ next) => go(next, "push", currentState());
  if (yours && !hide) await deepen(context, view);
  if (running && !yours) {
    meanwhile(context, view, async () => {
      const [reply] = await Promise.all([
        ask("reply", { ...query, seed: randomSeed() }, context),
        pause(REPLY_PAUSE),
      ]);
      // The reply joins the visitor's move in the history, so that Back takes back both.
      if (!signal.aborted) go(upTo(view.ply, reply), "replace");
    });
  }

  const end = (/** @type {string} */ how) => goOn({ ...upTo(view.ply), end: how });
  const endings = running ? resignOrDraw(context, view, { you, query, end }) : () => [];
  // After a resignation or an agreed draw, Undo takes back that alone.
  const undoTo = route.end ? view.ply : lastTurn;

  /** @type {{ verdict: string, best: string[] } | undefined} */
  let hint;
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
      obstacle || view.result ? null : () => giveUp({ ...upTo(view.ply), you: side }),
      { class: "primary" },
    );
  const turn = new Turn(context, view, yours ? ({ move }) => goOn(upTo(view.ply, move)) : null, {
    hide,
    isPlayed: you !== null,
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
      waiting && waitingCard(game, waiting),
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
        hint &&
          html(
            "p",
            { id: "advice", role: "status" },
            `${hint.verdict}. Best: ${hint.best.map(moveName).join(" ")}`,
          ),
        ...endings(),
        options(game, route, level),
      ),
      view.unplayable && !view.problem && trouble(view.unplayable),
      ...turn.cards(),
      view.plies.length > 0 &&
        card(
          "Moves played",
          playedMoves(view, null),
          you &&
            row(
              button("save", "Save", () => save("game.pgn", "text/plain", record)),
              copyButton("copy-game", "Copy", record),
            ),
        ),
    );
    return turn.draw({ undo: you && undoTo >= 0 ? () => goOn(upTo(undoTo)) : null });
  };
  return { draw };
}

/**
 * Shown above a game from a link while the visitor's own is under way.
 * @param {Game} game
 * @param {Route} waiting
 */
function waitingCard(game, waiting) {
  const replace = () => {
    forgetGame(game);
    revisit();
  };
  return card(
    "Your other game is waiting",
    note("It stays under Play. The game on the board is kept only in this page’s address."),
    row(
      link(waiting, { id: "to-waiting", class: "button" }, "Return to it"),
      button("keep-this", "Give it up for this one", replace),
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
  /** @type {HTMLSelectElement} */
  const levels = html(
    "select",
    { id: "level", change: () => change({ level: levels.value }) },
    ...game.levels.map(([name, share]) =>
      html(
        "option",
        { value: name, selected: name === level },
        capital(name) + (share > 0 && share < 1 ? `: ${percent(share)} at random` : ""),
      ),
    ),
  );
  const hiding = html("input", {
    id: "hide",
    type: "checkbox",
    checked: route.hide,
    change: () => change({ hide: !route.hide }),
  });
  return html(
    "div",
    { class: "field" },
    html("label", { class: "row" }, "Level", levels),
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
