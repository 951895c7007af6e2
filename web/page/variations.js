// The lines that have been explored from a start, so that trying another move loses none.

/** @import { View } from "./api.js" */
import { button, card, html, row } from "./dom.js";
import { score, skipped } from "./lists.js";
import { keep, kept } from "./settings.js";

/** The oldest make room. */
const MOST_LINES = 40;

/** @type {(line: string[], other: string[]) => number} */
function sharedMoves(line, other) {
  const fork = line.findIndex((move, ply) => move !== other[ply]);
  return fork < 0 ? line.length : fork;
}

export class Variations {
  #view;
  #own;
  /** @type {string[][]} The latest first. None is the start of another. */
  #lines;

  /** @param {View} view Its line joins the others. */
  constructor(view) {
    this.#view = view;
    const own = (this.#own = view.plies.map(({ move }) => move));
    /** @type {string[][]} */
    const known = kept("sessionStorage", `variations ${view.start}`) ?? [];
    const others = known.filter((line) => sharedMoves(line, own) < line.length);
    this.#lines = others;
    this.#keep(this.through(own) ? others : [own, ...others]);
  }

  /** @param {string[][]} lines */
  #keep(lines) {
    this.#lines = lines.slice(0, MOST_LINES);
    keep("sessionStorage", `variations ${this.#view.start}`, this.#lines);
  }

  /**
   * The latest line that begins with these moves.
   * @param {string[]} moves
   */
  through(moves) {
    return this.#lines.find((line) => sharedMoves(moves, line) === moves.length);
  }

  /**
   * Each other line, from the move at which it leaves the view's.
   * @param {(line: string[], ply: number) => void} open
   * @param {() => void} redraw
   */
  card(open, redraw) {
    const forks = this.#lines.map((line) => ({ line, fork: sharedMoves(line, this.#own) }));
    const others = forks.filter(({ line, fork }) => fork < line.length);
    const item = (/** @type {(typeof others)[0]} */ { line, fork }, /** @type {number} */ index) =>
      score(`variation-${index + 1}`, line.slice(fork), skipped(this.#view) + fork, (count) =>
        open(line, fork + count),
      );
    const forget = () => {
      this.#keep([this.#own]);
      redraw();
    };
    const list = { id: "variations", class: "stack scroll", "data-place": "variations" };
    return (
      others.length > 0 &&
      card(
        "Variations",
        html("div", list, ...others.sort((a, b) => b.fork - a.fork).map(item)),
        row(button("forget-variations", "Forget them", forget)),
      )
    );
  }
}
