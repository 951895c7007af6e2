// The board: a picture, with a real button over each point for pointers, keys and screen readers.

/** @import { Evaluation, Game, Ply, Side, Stones } from "./api.js" */
import { fill, html, svg } from "./dom.js";
import { inTurn, isBusy } from "./inputs.js";
import { settings } from "./settings.js";
import {
  SIZE,
  STONE,
  badge,
  disc,
  moveDrawing,
  paints,
  segment,
  spot,
  spreadPoints,
  toward,
} from "./shapes.js";
import { pointName, worth } from "./words.js";

/**
 * @typedef {object} Mark What picking a point is worth.
 * @property {string} point
 * @property {string | null} heading For a slide, the point that it goes to.
 * @property {Evaluation} evaluation
 * @property {Side} side The one that moves.
 */

/**
 * @typedef {object} Scene
 * @property {Stones} stones
 * @property {Mark[]} [marks]
 * @property {string[]} [open] Points that a stone may land on.
 * @property {string[]} [takeable] Stones that the mill may remove.
 * @property {string[]} [movable] Stones that can be dragged.
 * @property {string} [selected]
 * @property {string[]} [lit] Points that a hint draws the eye to.
 * @property {Ply} [last] The move that led here.
 * @property {(point: string) => void} [pick]
 * @property {(origin: string, target: string) => void} [drop]
 * @property {(point: string) => Ply | undefined} [hover] The move to draw over a point.
 */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDES = /** @type {const} */ (["white", "black"]);

/** How far from its stone a slide wears its badge. */
const SLIDE_BADGE = 54;

export class Board {
  /** @type {Scene} */
  #scene = { stones: { white: [], black: [], hands: { white: 0, black: 0 } } };
  #game;
  #layer = svg("g");
  #overlay = svg("g", { id: "preview" });
  #picture = svg("svg", { viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": true });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {{ origin: string, hasMoved: boolean, stone: SVGElement | null } | null} */
  #drag = null;
  #justDropped = false;

  /**
   * @param {HTMLElement} element
   * @param {Game} game
   */
  constructor(element, game) {
    this.#game = game;
    spreadPoints(game.grid);
    for (const point of game.points) this.#buttons.set(point, this.#button(point));
    this.#picture.append(paints(), this.#layer, this.#overlay);
    fill(element, this.#picture, ...this.#buttons.values());
    element.addEventListener("click", (event) => this.#clickBadge(event), { capture: true });
    window.addEventListener("pointerdown", () => (this.#justDropped = false), { capture: true });
    // A drag is followed by a click on the point where it began. Nothing may see that, or queue it.
    const swallow = (/** @type {MouseEvent} */ event) => {
      if (event.detail > 0 && this.#justDropped) event.stopPropagation();
    };
    window.addEventListener("click", swallow, { capture: true });
  }

  /**
   * A slide's badge lies between two points, and a click on it means that slide.
   * @param {MouseEvent} event
   */
  #clickBadge(event) {
    if (event.detail === 0) return;
    const at = this.#pointer(event);
    for (const { point, heading } of this.#scene.marks ?? []) {
      if (heading && apart(toward(point, heading, SLIDE_BADGE), at) < SLIDE_BADGE - STONE + 2) {
        event.stopPropagation();
        this.#scene.drop?.(point, heading);
        return;
      }
    }
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene.stones;
    this.#scene = scene;
    // A drag may have begun before this position came, and goes on in it.
    if (this.#drag) this.#drag.stone = null;
    const { last, selected, marks = [], open = [], takeable = [], lit = [] } = scene;
    const trail = [last?.origin, last?.target].flatMap((point) => point ?? []);
    fill(
      this.#layer,
      ...trail.map((point) => disc(point, STONE + 10, "trail")),
      ...this.#game.edges.map(([from, to]) => segment(spot(from), spot(to), "line")),
      ...this.#game.mills.flatMap((mill) => this.#madeMill(mill)),
      ...this.#game.points.map((point) => disc(point, 10, "point")),
      ...this.#labels(),
      ...(last?.removed ?? []).map((point) => disc(point, STONE - 4, "taken")),
      ...open.map((point) => disc(point, 19, "open")),
      ...SIDES.flatMap((side) =>
        scene.stones[side].map((point) => this.#stone(point, side, before)),
      ),
      selected && disc(selected, STONE + 5, "selected"),
      ...takeable.map((point) => disc(point, STONE + 6, "takeable")),
      ...lit.map((point) => disc(point, STONE + 6, "lit")),
      ...marks.map(({ point, heading, evaluation, side }) =>
        heading
          ? badge(evaluation, side, toward(point, heading, SLIDE_BADGE), 0.92)
          : badge(evaluation, side, spot(point), 1.08),
      ),
    );
    this.preview(undefined);
    for (const [point, element] of this.#buttons) this.#describe(point, element);
  }

  /** @param {Ply | undefined} ply */
  preview(ply) {
    fill(this.#overlay, ...(ply ? moveDrawing(ply) : []));
  }

  /** @param {string[]} mill */
  #madeMill(mill) {
    const [first, , last] = mill.toSorted();
    const made = SIDES.some((side) => mill.every((at) => this.#scene.stones[side].includes(at)));
    return made ? [segment(spot(first), spot(last), "line mill")] : [];
  }

  #labels() {
    if (settings.numbers) {
      return this.#game.points.map((point) => {
        const { x, y } = spot(point);
        return svg("text", { x: x + 42, y: y - 30, class: "label number" }, pointName(point));
      });
    }
    return [..."abcdefg".slice(0, this.#game.grid)].flatMap((file, index) => {
      const { x, y } = spot(`${file}${index + 1}`);
      return [
        svg("text", { x, y: SIZE - 13, class: "label" }, file),
        svg("text", { x: 19, y: y + 7, class: "label" }, String(index + 1)),
      ];
    });
  }

  /**
   * @param {string} point
   * @param {Side} side
   * @param {Stones} before
   */
  #stone(point, side, before) {
    const stone = svg(
      "g",
      { class: `stone ${side}`, "data-point": point },
      disc(point, STONE, "body"),
      disc(point, STONE - 12, "groove"),
    );
    const origin = this.#scene.last?.target === point && this.#scene.last.origin;
    const glides = origin && before[side].includes(origin) && !this.#justDropped;
    if (glides && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const [from, to] = [spot(origin), spot(point)];
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      stone.animate({ translate }, { duration: 180, easing: "ease-out" });
    }
    return stone;
  }

  /**
   * @param {string} point
   * @param {HTMLButtonElement} element
   */
  #describe(point, element) {
    const { stones, marks = [], takeable = [], movable = [], lit = [], selected } = this.#scene;
    const { x, y } = spot(point);
    const stone = SIDES.find((side) => stones[side].includes(point));
    const mark = marks.find((each) => each.point === point);
    const words = [
      pointName(point),
      stone ? `${stone} stone` : "empty",
      selected === point && "selected",
      takeable.includes(point) && "can be removed",
      lit.includes(point) && "hint",
      mark && worth(mark.evaluation),
    ];
    element.setAttribute("aria-label", words.filter(Boolean).join(", "));
    element.classList.toggle("movable", movable.includes(point));
    // The other side's stones too, as a quick finger is on them before the turn has passed.
    element.classList.toggle("grip", stone !== undefined && movable.length > 0);
    Object.assign(element.style, { left: `${(100 * x) / SIZE}%`, top: `${(100 * y) / SIZE}%` });
  }

  /** @param {string} point */
  #button(point) {
    const showMove = () => this.preview(this.#scene.hover?.(point));
    const hideMove = () => this.preview(undefined);
    return html("button", {
      id: `point-${point}`,
      type: "button",
      tabindex: point === this.#game.points[0] ? 0 : -1,
      click: () => this.#scene.pick?.(point),
      // The mouse leaves the keys to the page, where Space plays the best move.
      mousedown: (/** @type {MouseEvent} */ event) => {
        event.preventDefault();
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      },
      keydown: (/** @type {KeyboardEvent} */ event) => this.#walk(point, event),
      pointerdown: (/** @type {PointerEvent} */ event) => this.#grab(point, event),
      pointermove: (/** @type {PointerEvent} */ event) => this.#carry(event),
      pointerup: (/** @type {PointerEvent} */ event) => this.#release(event),
      pointercancel: () => {
        this.#drag = null;
        this.show(this.#scene);
      },
      pointerenter: showMove,
      pointerleave: hideMove,
      focus: showMove,
      blur: hideMove,
    });
  }

  /**
   * Moves the focus to the next point in an arrow key's direction.
   * @param {string} point
   * @param {KeyboardEvent} event
   */
  #walk(point, event) {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    const from = spot(point);
    const ahead = this.#game.points.filter((other) => {
      const { x, y } = spot(other);
      return Math.sign(x - from.x) === direction[0] && Math.sign(y - from.y) === direction[1];
    });
    const next = nearest(ahead, from);
    if (!next) return;
    for (const [at, element] of this.#buttons) element.tabIndex = at === next ? 0 : -1;
    this.#buttons.get(next)?.focus();
  }

  /**
   * @param {string} origin
   * @param {PointerEvent} event
   */
  #grab(origin, event) {
    const element = this.#buttons.get(origin);
    if (event.button !== 0 || !(isBusy() || element?.matches(".grip"))) return;
    element?.setPointerCapture(event.pointerId);
    this.#drag = { origin, hasMoved: false, stone: null };
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    if (!this.#drag) return;
    const { origin } = this.#drag;
    const [from, to] = [spot(origin), this.#pointer(event)];
    this.#drag.hasMoved ||= apart(from, to) >= STONE + 8;
    const mayLift = this.#drag.hasMoved && !isBusy() && this.#scene.movable?.includes(origin);
    if (!this.#drag.stone && mayLift) {
      // Selecting the stone shows what each of its moves is worth while it is carried.
      if (this.#scene.selected !== origin && this.#scene.hover) this.#scene.pick?.(origin);
      this.#drag.stone = this.#layer.querySelector(`[data-point="${origin}"]`);
      fill(this.#overlay, this.#drag.stone);
    }
    this.#drag.stone?.setAttribute("transform", `translate(${to.x - from.x} ${to.y - from.y})`);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    this.#drag = null;
    if (!drag?.hasMoved) return;
    this.#justDropped = true;
    const at = this.#pointer(event);
    const target = nearest(this.#game.points, at);
    this.show(this.#scene);
    if (!target || apart(spot(target), at) >= 2 * STONE) return;
    inTurn(() => this.#scene.drop?.(drag.origin, target));
  }

  /** @param {MouseEvent} event */
  #pointer(event) {
    const { left, top, width } = this.#picture.getBoundingClientRect();
    return {
      x: ((event.clientX - left) * SIZE) / width,
      y: ((event.clientY - top) * SIZE) / width,
    };
  }
}

/** @type {(a: import("./shapes.js").Spot, b: import("./shapes.js").Spot) => number} */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {string[]} points
 * @param {import("./shapes.js").Spot} at
 */
function nearest(points, at) {
  return points.toSorted((a, b) => apart(spot(a), at) - apart(spot(b), at)).at(0);
}
