// The table: the board with both hands, and the making of a move on it.

/** @import { Game, LegalMove, Side, Stones, View } from "./api.js" */
/** @import { Mark } from "./board.js" */
/** @import { Child } from "./dom.js" */
import { byName } from "./api.js";
import { Board } from "./board.js";
import { button, byId, fill, html } from "./dom.js";
import { completed, continuations, isRemoving, pick, stonesDuring } from "./gesture.js";
import { moveList } from "./lists.js";
import { settings } from "./settings.js";
import { announce, trouble } from "./verdict.js";
import { capital, plies, worth } from "./words.js";

/**
 * What the controls and keys do. One that is missing cannot be done now.
 * @typedef {Partial<Record<"first" | "undo" | "redo" | "last" | "best" | "swap" | "cancel", (() => void) | null>>} Actions
 */

/**
 * A view of the page, once its data has come.
 * @typedef {{ draw: () => Actions }} Screen
 */

/**
 * What every view is given.
 * @typedef {object} Context
 * @property {Game} game
 * @property {Table} table
 * @property {import("./route.js").Route} route
 * @property {AbortSignal} signal Fires when the visitor has gone on.
 * @property {() => void} redraw
 */

export class Table {
  #game;
  #look;

  /**
   * @param {Game} game
   * @param {{ flip: () => void, relabel: () => void }} look
   */
  constructor(game, look) {
    this.#game = game;
    this.#look = look;
    this.board = new Board(byId("board"), game);
  }

  /**
   * @param {import("./board.js").Scene} scene
   * @param {Side | null} turn
   * @param {Actions} actions
   */
  show(scene, turn, actions) {
    byId("table").hidden = false;
    this.board.show(scene);
    fill(
      byId("hands"),
      this.#hand("white", scene.stones, turn),
      this.#hand("black", scene.stones, turn),
    );
    /** @type {(name: keyof Actions, label: string, title: string) => Child} */
    const control = (name, label, title) =>
      name in actions && button(name, label, actions[name] ?? null, { title, "aria-label": title });
    fill(
      byId("controls"),
      html(
        "div",
        {},
        control("first", "«", "To the start"),
        control("undo", "Undo", "Undo"),
        control("redo", "Redo", "Redo"),
        control("last", "»", "To the end"),
        control("best", "Best move", "Play the best move"),
      ),
      html(
        "div",
        {},
        control("swap", "Swap", "Swap colours"),
        button("flip", "Flip", this.#look.flip, { "aria-pressed": settings.flipped }),
        button("numbers", "1–24", this.#look.relabel, {
          "aria-pressed": settings.numbers,
          title: "Label the points 1 to 24",
        }),
      ),
    );
  }

  /**
   * @param {Side} side
   * @param {Stones} stones
   * @param {Side | null} turn
   */
  #hand(side, stones, turn) {
    const held = stones.hands[side];
    const pile = Array.from({ length: this.#game.hands[side] }, (_, index) =>
      html("i", { class: index < held && "held" }),
    );
    return html(
      "div",
      { id: `hand-${side}`, class: `hand ${side}`, "aria-current": side === turn },
      html("b", {}, capital(side)),
      html("small", {}, `${held} in hand, ${stones[side].length} on the board`),
      html("span", { class: "pile" }, ...pile),
    );
  }
}

/** A position on the table, and the move that the visitor is making in it. */
export class Turn {
  /** @type {string[]} */
  #picks = [];
  #context;
  #view;
  #play;

  /**
   * @param {Context} context
   * @param {View} view
   * @param {((move: LegalMove) => void) | null} play Null if the visitor may not move.
   * @param {boolean} hide Whether to keep the values from the visitor.
   */
  constructor(context, view, play, hide = false) {
    this.#context = context;
    // Even the order of the moves would give the values away.
    const unranked = byName(view.moves).map((move) => ({ ...move, worth: undefined }));
    this.#view = hide ? { ...view, answer: null, moves: unranked } : view;
    // Between a move and the answer to it, this position is no longer the one to move in.
    this.#play = play && ((/** @type {LegalMove} */ move) => context.signal.aborted || play(move));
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
   */
  draw(given) {
    const [view, picks, play] = [this.#view, this.#picks, this.#play];
    const moves = play ? view.moves : [];
    const options = continuations(moves, picks);
    const next = [...new Set(options.flatMap((option) => option.next ?? []))];
    const removing = isRemoving(moves, picks);
    const cancel = picks.length > 0 ? () => this.#setPicks([]) : null;
    const best = options[0]?.move;
    const actions = { ...given, cancel, undo: (removing && cancel) || given.undo };
    if (view.answer) actions.best = play && best ? () => play(best) : null;
    this.#context.table.show(
      {
        stones: stonesDuring(view, picks),
        marks: marks(options, picks),
        open: removing || picks.length === 0 ? [] : next,
        takeable: removing ? next : [],
        movable: removing ? [] : moves.flatMap((move) => move.origin ?? []),
        selected: removing ? undefined : picks[0],
        last: removing ? undefined : view.plies[view.ply - 1],
        pick: (point) => this.#setPicks(pick(moves, picks, point)),
        drop: (origin, target) =>
          this.#setPicks(continuations(moves, [origin, target]).length > 0 ? [origin, target] : []),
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
    const { answer, ending, problem, turn, phase, clock, moves } = this.#view;
    const limit = this.#context.game.rules.no_capture_limit;
    const removing = isRemoving(moves, this.#picks);
    if (removing && this.#picks.length > 0) {
      // The position's verdict no longer holds: this mill need not be its best move.
      const [{ move }] = continuations(moves, this.#picks);
      const best = move.worth && `With the best removal: a ${worth(move.worth)}`;
      const task = `${capital(turn)} has closed a mill: remove a stone`;
      announce(task, move.worth?.value ?? null, best ?? "Undo takes the move back");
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
          limit && `${clock} of ${plies(limit)} without a removal`,
          this.#view.repeated && "third repetition",
        ];
    announce(
      headline ?? ending ?? answer?.verdict ?? unknown,
      ending ? null : (answer?.value ?? null),
      details.filter(Boolean).join(" · "),
    );
  }

  /** The cards about this position: what is wrong, and the moves that fit the picks so far. */
  cards() {
    const { answer, problem, turn } = this.#view;
    const moves = [
      ...new Set(continuations(this.#view.moves, this.#picks).map(({ move }) => move)),
    ];
    const preview = this.#context.table.board.preview.bind(this.#context.table.board);
    return [
      problem && trouble(problem),
      answer?.warning && html("p", { class: "card note" }, `${answer.warning}.`),
      this.#play && moves.length > 0 && moveList(moves, turn, { play: this.#play, preview }),
    ];
  }
}

/**
 * The best that each next pick leads to. A slide wears it on its line; a stone that flies has too
 * many moves for that, and wears its best until it is picked.
 * @param {{ move: LegalMove, next: string | undefined }[]} options Best first.
 * @param {string[]} picks
 */
function marks(options, picks) {
  /** @type {Map<string, Mark>} */
  const best = new Map();
  for (const { move, next } of options) {
    const heading = picks.length === 0 && move.slides ? move.target : null;
    const key = `${next} ${heading}`;
    if (next && move.worth && !best.has(key)) {
      best.set(key, { point: next, heading, evaluation: move.worth });
    }
  }
  return [...best.values()];
}
