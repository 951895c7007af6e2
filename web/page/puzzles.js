// Puzzles: find the only move, or the win in so many, and play on against best defence.

/** @import { View } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context, Screen } from "./table.js" */
import { Refusal, ask, randomSeed } from "./api.js";
import { button, byId, card, choice, copyButton, fill, html, note, row } from "./dom.js";
import { pause } from "./inputs.js";
import { after, stepping } from "./line.js";
import { playedMoves } from "./lists.js";
import { address, gameQuery, go } from "./route.js";
import { diagramButton } from "./saving.js";
import { REPLY_PAUSE, Turn } from "./turn.js";
import { announce, trouble } from "./verdict.js";
import { askView, meanwhile } from "./views.js";
import { moveName } from "./words.js";

const KINDS = { only: "Only move", win: "Win in N" };
const DIFFICULTIES = { easy: "Easy", medium: "Medium", hard: "Hard" };

/**
 * @typedef {object} Attempt
 * @property {string} task
 * @property {boolean} solved
 * @property {{ ply: number, text: string, refutation: string[] } | null} slip The first wrong move.
 * @property {string | null} best The next move of either side.
 */

/** @param {Route} route */
function sortOf({ kind, difficulty }) {
  return {
    view: /** @type {const} */ ("puzzles"),
    kind: Object.hasOwn(KINDS, kind) ? kind : "only",
    difficulty: Object.hasOwn(DIFFICULTIES, difficulty) ? difficulty : "easy",
  };
}

/** @param {ReturnType<typeof sortOf>} sort */
function chooser(sort) {
  return row(
    choice("kind", "Kind of puzzle", KINDS, sort.kind, (kind) => go({ ...sort, kind })),
    choice("difficulty", "Difficulty", DIFFICULTIES, sort.difficulty, (difficulty) =>
      go({ ...sort, difficulty }),
    ),
  );
}

/**
 * The moves that answer the last try. A refutation comes whole, so that it can be stepped through.
 * @param {View} view
 * @param {Attempt} attempt
 * @param {boolean} isReplyDue
 */
function answerTo(view, { slip, best }, isReplyDue) {
  if (slip) return view.plies.length === slip.ply ? slip.refutation : [];
  return isReplyDue && best ? [best] : [];
}

/**
 * How the try stands: a colour and a sentence.
 * @param {View} view
 * @param {Attempt} attempt
 */
function standingOf(view, { slip, solved }) {
  if (slip) return ["loss", `${moveName(slip.text)}. Step through the refutation, or try again.`];
  if (solved && view.result) return ["win", "Solved."];
  if (solved) return ["win", "Solved. Play on against best defence, or take the next."];
  return ["", view.plies.length > 0 ? "Right so far. Go on." : "Make your move on the board."];
}

/**
 * Draws a puzzle by lot, and goes to its address.
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
async function another(context) {
  const sort = sortOf(context.route);
  try {
    const position = await ask(
      "puzzle",
      { kind: sort.kind, difficulty: sort.difficulty, seed: randomSeed() },
      context,
    );
    if (!context.signal.aborted) go({ ...sort, position }, "replace");
    return { draw: () => ({}) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const draw = () => {
      announce("There is no puzzle to show", null);
      byId("table").hidden = true;
      fill(byId("panel"), trouble(error.problem), card("Puzzles", chooser(sort)));
      return {};
    };
    return { draw };
  }
}

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function puzzles(context) {
  const { game, route, signal } = context;
  if (!route.position) return another(context);
  const sort = sortOf(route);
  const view = await askView(route, signal);
  /** @type {Attempt} */
  const attempt = await ask("attempt", { ...gameQuery(route), kind: sort.kind }, context);
  const { task, solved, slip, best } = attempt;
  const upTo = (/** @type {number} */ count, /** @type {string[]} */ ...more) => ({
    ...sort,
    ...after(game, view, count, ...more),
    position: view.start,
  });
  const running = !slip && !view.result && view.ply === view.plies.length;
  const yours = running && view.turn === view.first;
  const answer = answerTo(view, attempt, running && !yours);
  if (answer.length > 0) {
    meanwhile(context, view, async () => {
      await pause(REPLY_PAUSE);
      const next = { ...upTo(view.plies.length, ...answer), ply: slip ? slip.ply + 1 : null };
      if (!signal.aborted) go(next, "replace");
    });
  }

  const move = (/** @type {string} */ name) => go(upTo(view.ply, name));
  const turn = new Turn(context, view, yours ? (legal) => move(legal.move) : null, {
    hide: true,
    isPlayed: !slip,
  });
  const { jump, actions } = stepping(view);
  const lastTurn = slip ? slip.ply - 1 : view.plies.length - 2 + (view.plies.length % 2);
  const retry = lastTurn >= 0 ? () => go(upTo(lastTurn)) : null;
  const [tone, standing] = standingOf(view, attempt);

  const draw = () => {
    turn.announce(slip || !view.result ? task : undefined);
    const own = new URL(address(upTo(0)), location.href).href;
    fill(
      byId("panel"),
      view.problem && trouble(view.problem),
      card(
        "Your try",
        html("p", { id: "standing", class: tone, role: "status" }, standing),
        view.plies.length > 0 && playedMoves(view, slip && jump, slip ? { [slip.ply]: "?" } : {}),
        row(
          slip && button("retry-move", "Try again", retry, { class: "primary" }),
          !slip && button("solution", "Show the move", yours && best ? () => move(best) : null),
          button("next", "Next puzzle", () => go(sort), { class: solved && !slip && "primary" }),
        ),
      ),
      card(
        "Puzzles",
        chooser(sort),
        row(copyButton("copy-link", "Copy the link", own), diagramButton(context, view, false)),
        note("Difficulty is how many moves ahead you must see: 2, up to 4, or up to 7."),
      ),
    );
    return turn.draw(slip ? actions : { undo: retry });
  };
  return { draw };
}
