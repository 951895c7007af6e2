// A position with its history: its values at once, and what takes longer as it comes.

/** @import { LegalMove, View } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context } from "./table.js" */
import { Refusal, ask } from "./api.js";
import { handsOff, pause } from "./inputs.js";
import { gameQuery } from "./route.js";

/** What comes within this many milliseconds is drawn with the values, so that nothing jumps. */
const GRACE = 60;

let errands = 0;

/**
 * Its moves come best first, each with its worth if that is known.
 * @param {Partial<Route>} route
 * @param {AbortSignal} signal
 * @param {boolean} deep Whether to wait for the best line and the traps.
 * @returns {Promise<View>}
 */
export async function askView(route, signal, deep = false) {
  /** @type {View} */
  const view = await ask("view", { ...gameQuery(route), deep }, { signal });
  const legal = new Map(view.moves.map((move) => [move.move, move]));
  const ranked = view.answer?.moves.flatMap((worth) => {
    const move = legal.get(worth.move);
    return move ? { ...move, worth } : [];
  });
  return { ...view, moves: ranked ?? byName(view.moves) };
}

/**
 * Does work behind a screen that is in use, and then draws that again. A refusal goes in the view.
 * @param {Context} context
 * @param {View} view
 * @param {() => Promise<unknown>} work
 */
export async function meanwhile({ signal, redraw }, view, work) {
  document.body.dataset.errands = String(++errands);
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) view.problem = error.problem;
    else if (!signal.aborted) throw error;
  } finally {
    await handsOff();
    if (!signal.aborted) redraw();
    document.body.dataset.errands = String(--errands);
  }
}

/**
 * Gives a function that looks up a text by a key. The text is empty until it has been fetched.
 * @param {Context} context
 * @param {View} view
 * @param {(key: string) => Promise<string>} fetch
 */
export function lazily(context, view, fetch) {
  /** @type {Map<string, string>} */
  const known = new Map();
  return (/** @type {string} */ key) => {
    if (!known.has(key)) {
      known.set(key, "");
      meanwhile(context, view, async () => known.set(key, await fetch(key)));
    }
    return known.get(key) ?? "";
  };
}

/**
 * Adds the best line and the traps to a view, now or later.
 * @param {Context} context
 * @param {View} view
 */
export async function deepen(context, view) {
  if (!view.answer) return;
  view.deepened = meanwhile(context, view, async () => {
    const { answer, moves, problem } = await askView(context.route, context.signal, true);
    Object.assign(view, answer ? { answer, moves } : { problem });
  });
  await Promise.race([view.deepened, pause(GRACE)]);
}

/** @param {LegalMove[]} moves */
export function byName(moves) {
  return moves.toSorted((a, b) => a.move.localeCompare(b.move));
}
