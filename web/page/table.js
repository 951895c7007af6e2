// The table: the board with both hands, and its controls.

/** @import { Game, Side, Stones } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { Board } from "./board.js";
import { button, byId, fill, html } from "./dom.js";
import { settings } from "./settings.js";
import { capital } from "./words.js";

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
        button("numbers", `1–${this.#game.points.length}`, this.#look.relabel, {
          "aria-pressed": settings.numbers,
          title: `Label the points 1 to ${this.#game.points.length}`,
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
