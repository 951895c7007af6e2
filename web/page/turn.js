// The making of a move on the table.

/** @import { LegalMove, View } from "./api.js" */
/** @import { Mark } from "./board.js" */
/** @import { Actions, Context } from "./table.js" */
import { html } from "./dom.js";
import { completed, continuations, halfMade, isRemoving, pick, stonesDuring } from "./gesture.js";
import { inTurn, once } from "./inputs.js";
import { moveList } from "./lists.js";
import { announce, trouble } from "./verdict.js";
import { byName } from "./views.js";
import { capital, counted, moveName, opponent, winner, worth } from "./words.js";

/** Long enough to see one's own move land before the reply. */
export const REPLY_PAUSE = 400;

/** @type {{ origin: string, target: string, ply: number } | null} A drag that came before the reply. */
let early = null;

/**
 * @typedef {object} Manner
 * @property {boolean} [hide] Whether to keep the values from the visitor.
 * @property {boolean} [isPlayed] Whether repetition and the limit end the game.
 * @property {boolean} [awaitsReply] Whether the visitor is to move again once the reply has come.
 */

/** A position on the table, and the move that the visitor is making in it. */
export class Turn {
  /** @type {string[]} */
  #picks;
  #context;
  #given;
  #manner;
  #play;
  /** @type {string[] | undefined} The order of the list. It stays, lest a move slip from under the pointer. */
  #order;

  /**
   * @param {Context} context
   * @param {View} view
   * @param {((move: LegalMove) => void) | null} play Null if the visitor may not move.
   * @param {Manner} manner
   */
  constructor(context, view, play, manner = {}) {
    this.#context = context;
    this.#given = view;
    this.#manner = manner;
    this.#picks = view.picks;
    // Between a move and the answer to it, this position is no longer the one to move in.
    this.#play = play && ((/** @type {LegalMove} */ move) => context.signal.aborted || play(move));
  }

  /** @returns {View} What the visitor is to see of the view, which may have deepened. */
  get #view() {
    const view = this.#given;
    // The value of a position says nothing about a game that has ended in it.
    if (this.#manner.isPlayed && view.result) {
      return { ...view, ending: view.result, answer: null, moves: [] };
    }
    // Even the order of the moves would give the values away.
    const unranked = () => byName(view.moves).map((move) => ({ ...move, worth: undefined }));
    return this.#manner.hide ? { ...view, answer: null, moves: unranked() } : view;
  }

  /** The best end to a mill that has been closed on the board, if one has. */
  bestRemoval() {
    const { moves } = this.#view;
    const isOpen = this.#picks.length > 0 && isRemoving(moves, this.#picks);
    return isOpen ? continuations(moves, this.#picks)[0].move : undefined;
  }

  /** The mill that has been closed on the board, as a list of no or one move. */
  halfMade() {
    const move = halfMade(this.#view.moves, this.#picks);
    return move ? [move] : [];
  }

  /**
   * @param {string} origin
   * @param {string} target
   */
  #drop(origin, target) {
    const { moves, ply } = this.#view;
    if (this.#manner.awaitsReply) early = { origin, target, ply: ply + 1 };
    if (!this.#play || isRemoving(moves, this.#picks)) return;
    this.#setPicks(continuations(moves, [origin, target]).length > 0 ? [origin, target] : []);
  }

  /** @param {string[]} picks */
  #setPicks(picks) {
    const move = picks.length > 0 && completed(this.#view.moves, picks);
    if (move) {
      this.#play?.(move);
    } else {
      this.#picks = picks;
      this.#context.redraw();
    }
  }

  /**
   * Draws the board, and gives the actions with those of the half-made move added.
   * @param {Actions} given
   * @param {string[]} lit
   */
  draw(given, lit = []) {
    if (early && !this.#manner.awaitsReply) {
      const { origin, target, ply } = early;
      early = null;
      if (ply === this.#view.ply) inTurn(() => this.#drop(origin, target));
    }
    const [view, picks, play] = [this.#view, this.#picks, this.#play];
    const moves = play || picks.length > 0 ? view.moves : [];
    const options = continuations(moves, picks);
    const next = [...new Set(options.flatMap((option) => option.next ?? []))];
    const removing = isRemoving(moves, picks);
    const cancel = picks.length > 0 ? () => this.#setPicks([]) : null;
    // A stone that is only selected commits to nothing.
    const best = () => play?.(this.bestRemoval() ?? this.#view.moves[0]);
    const actions = { ...given, cancel, undo: (removing && cancel) || given.undo };
    if (view.answer)
      actions.best = moves.length > 0 ? () => once(Promise.resolve(view.deepened), best) : null;
    const you = opponent(view.turn);
    const waiting = this.#manner.awaitsReply && view.hands[you] === 0 ? view[you] : [];
    this.#context.table.show(
      {
        stones: stonesDuring(view, picks),
        marks: marks(options, picks, view.turn),
        lit: removing ? [] : lit,
        open: removing || picks.length === 0 ? [] : next,
        takeable: removing ? next : [],
        movable: removing ? [] : [...moves.flatMap((move) => move.origin ?? []), ...waiting],
        selected: removing ? undefined : picks[0],
        last: removing ? undefined : view.plies[view.ply - 1],
        pick: (point) => this.#setPicks(pick(moves, picks, point)),
        drop: (origin, target) => this.#drop(origin, target),
        hover: (point) => {
          const move = options.find((option) => option.next === point)?.move;
          if (removing) return move && { ...move, origin: null, target: null, removed: [point] };
          return move?.target === point ? { ...move, removed: [] } : undefined;
        },
      },
      view.ending ? null : view.turn,
      actions,
    );
    return actions;
  }

  /** @param {string} [headline] Stands in for the verdict. */
  announce(headline) {
    const { answer, ending, problem, turn, phase, clock, limit, bans, moves } = this.#view;
    const removing = isRemoving(moves, this.#picks);
    const move = this.bestRemoval();
    if (move) {
      // The position's verdict no longer holds: this mill need not be its best move.
      const best = move.worth && `With the best removal: a ${worth(move.worth)}`;
      const task = `${capital(turn)} has closed a mill: remove a stone`;
      announce(
        task,
        move.worth ? winner(move.worth.value, turn) : null,
        best ?? "Undo takes the move back",
      );
      return;
    }
    const task = removing ? "has closed a mill: remove a stone" : "to move";
    const unknown = problem?.command
      ? "This position is not solved yet"
      : "The database cannot answer";
    const details = ending
      ? ["The game is over"]
      : [
          `${capital(turn)} ${task}`,
          phase,
          limit && `${clock} of ${counted(limit, "turn")} without a removal`,
          !limit &&
            this.#manner.isPlayed &&
            clock > 0 &&
            `${counted(clock, "turn")} without a removal`,
          ...bans.map(([side, ban]) => `${capital(side)} may not play ${moveName(ban)} next`),
          this.#view.repeated && "third repetition",
        ];
    announce(
      headline ?? ending ?? answer?.verdict ?? unknown,
      answer && !ending ? winner(answer.value, turn) : null,
      details.filter(Boolean).join(" · "),
    );
  }

  /** The cards about this position: what is wrong, and the moves that fit the picks so far. */
  cards() {
    const { answer, problem } = this.#view;
    const order = (this.#order ??= this.#view.moves.map(({ move }) => move));
    const moves = [
      ...new Set(continuations(this.#view.moves, this.#picks).map(({ move }) => move)),
    ].sort((a, b) => order.indexOf(a.move) - order.indexOf(b.move));
    const preview = this.#context.table.board.preview.bind(this.#context.table.board);
    return [
      problem && trouble(problem),
      answer?.warning && html("p", { class: "card note" }, `${answer.warning}.`),
      this.#play && moves.length > 0 && moveList(moves, this.#view, { play: this.#play, preview }),
    ];
  }
}

/**
 * The best that each next pick leads to. A slide wears it on its line; a stone that flies has too
 * many moves for that, and wears its best until it is picked.
 * @param {{ move: LegalMove, next: string | undefined }[]} options Best first.
 * @param {string[]} picks
 * @param {import("./api.js").Side} side
 */
function marks(options, picks, side) {
  /** @type {Map<string, Mark>} */
  const best = new Map();
  for (const { move, next } of options) {
    const heading = picks.length === 0 && move.slides ? move.target : null;
    const key = `${next} ${heading}`;
    if (next && move.worth && !best.has(key)) {
      best.set(key, { point: next, heading, evaluation: move.worth, side });
    }
  }
  return [...best.values()];
}
