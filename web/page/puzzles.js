// Puzzles: find the only move, or the win in so many, and play on against best defence.

/** @import { Game, View } from "./api.js" */
/** @import { Context, Screen } from "./table.js" */
import { ask } from "./api.js";
import { button, byId, card, copyButton, fill, html, note, row } from "./dom.js";
import { embedButton } from "./embed.js";
import { pause } from "./inputs.js";
import { after, stepping } from "./line.js";
import { playedMoves } from "./lists.js";
import { another, chooser, sortOf } from "./puzzle-choice.js";
import { puzzleScore, rememberPuzzle } from "./puzzle-memory.js";
import { replayButtons } from "./replays.js";
import { EMBED, address, gameQuery, go } from "./route.js";
import { diagramButton } from "./saving.js";
import { REPLY_PAUSE, Turn } from "./turn.js";
import { trouble } from "./verdict.js";
import { askView, meanwhile } from "./views.js";
import { capital, counted, moveName } from "./words.js";

/**
 * @typedef {object} Attempt
 * @property {string} task
 * @property {boolean} solved
 * @property {{ ply: number, text: string, refutation: string[] } | null} slip The first wrong move.
 * @property {string | null} best The next move of either side.
 * @property {string | null} why How a position that has been solved is won.
 */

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
 * How the try stands: a colour, the words for the headline, and what else there is to say.
 * @param {View} view
 * @param {Attempt} attempt
 * @param {string[]} given The moves that were shown.
 */
function standingOf(view, { task, slip, solved, why }, given) {
  if (slip) {
    const [headline] = slip.text.split(".");
    const next =
      slip.refutation.length > 0 ? "Step through the refutation, or try again." : "Try again.";
    return { tone: "loss", headline, words: `${slip.text} ${next}` };
  }
  const shown = given.length > 0 && `The move was ${given.at(-1)}`;
  if (solved) {
    const headline = shown || "Solved";
    const next = !view.result && "Play on against best defence, or take the next.";
    return {
      tone: shown ? "" : "win",
      headline,
      words: [`${headline}.`, why, next].filter(Boolean).join(" "),
    };
  }
  const words =
    view.plies.length > 0 ? `${shown || "Right so far"}. Go on.` : "Make your move on the board.";
  return { tone: "", headline: task, words };
}

/**
 * The stone that should move; or, for one from the hand, a line that it belongs on.
 * @param {Game} game
 * @param {View} view
 * @param {string | null} best
 */
function hintFor(game, view, best) {
  const { origin, target, removed = [] } = view.moves.find(({ move }) => move === best) ?? {};
  return origin
    ? [origin]
    : (game.mills.find((mill) => target && mill.includes(target)) ?? removed);
}

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function puzzles(context) {
  const { game, route, signal } = context;
  if (!route.position) return another(context);
  const sort = sortOf(game, route);
  const view = await askView(route, signal);
  /** @type {Attempt} */
  const attempt = await ask("attempt", { ...gameQuery(route), kind: sort.kind }, context);
  const { solved, slip, best } = attempt;
  const given = route.given
    .split(" ")
    .filter(Boolean)
    .map(Number)
    .filter((ply) => view.plies[ply]);
  const outcome = slip || given.length > 0 ? "missed" : solved ? "solved" : "open";
  if (!route.from && EMBED === null) rememberPuzzle(game, route, outcome);
  const upTo = (/** @type {number} */ count, /** @type {string[]} */ ...more) => ({
    ...sort,
    ...after(game, view, count, ...more),
    position: view.start,
    given: given.filter((ply) => ply < count).join(" "),
    from: route.from,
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

  const turn = new Turn(context, view, yours ? ({ move }) => go(upTo(view.ply, move)) : null, {
    hide: true,
    isPlayed: !slip,
    awaitsReply: running && !yours,
  });
  const { jump, actions } = stepping(view);
  const lastTurn = slip ? slip.ply - 1 : view.plies.length - 2 + (view.plies.length % 2);
  const retry = lastTurn >= 0 ? () => go(upTo(lastTurn)) : null;
  const { tone, headline, words } = standingOf(
    view,
    attempt,
    given.map((ply) => view.plies[ply].move),
  );
  const show = () => go({ ...upTo(view.ply, String(best)), given: [...given, view.ply].join(" ") });
  /** @type {string[]} */
  let lit = [];
  const hint = () => {
    lit = hintFor(game, view, best);
    context.redraw();
  };

  const draw = () => {
    // Its task would tell what the position is worth.
    const isCoy = EMBED !== null && headline === attempt.task && sort.kind !== "win";
    turn.announce(isCoy ? `Find ${capital(view.first)}’s best move` : moveName(headline));
    const own = new URL(address({ ...upTo(0), from: "" }), location.href).href;
    const score = puzzleScore(game);
    const next = { class: solved && !slip && "primary" };
    const buttons = [
      slip && button("retry-move", "Try again", retry, { class: "primary" }),
      !slip && button("hint", "Hint", yours && best ? hint : null),
      !slip && button("solution", "Show the move", yours && best ? show : null),
    ];
    if (EMBED !== null) {
      fill(byId("panel"), view.problem ? trouble(view.problem) : row(...buttons));
      return turn.draw(slip ? { undo: actions.undo, redo: actions.redo } : {}, lit);
    }
    fill(
      byId("panel"),
      view.problem && trouble(view.problem),
      card(
        "Your try",
        html("p", { id: "standing", class: tone, role: "status" }, moveName(words)),
        lit.length > 0 && note(lit.length > 1 ? "Play on the lit line." : "Look at the lit stone."),
        view.plies.length > 0 && playedMoves(view, slip && jump, slip ? { [slip.ply]: "?" } : {}),
        row(
          ...buttons,
          ...(route.from
            ? replayButtons(view.start, next)
            : [button("next", "Next puzzle", () => go(sort), next)]),
        ),
      ),
      card(
        "Puzzles",
        ...chooser(game, sort),
        row(
          copyButton("copy-link", "Copy the link", own),
          embedButton("puzzle", { position: view.start, kind: sort.kind === "win" ? "win" : "" }),
          diagramButton(context, view, false, turn.halfMade()),
        ),
        note(
          "Difficulty is how many moves ahead you must see: 2, up to 4, or up to 7. ",
          score.tried > 0 &&
            `You have solved ${score.solved} of ${counted(score.tried, "puzzle")} at the first try.`,
        ),
      ),
    );
    return turn.draw(slip ? actions : { undo: retry }, lit);
  };
  return { draw };
}
