// Clicks and keys that come faster than answers. Each waits its turn, and counts once.

/** @type {(() => void)[]} */
const waiting = [];
/** Counts the waits, so that one which another has overtaken does nothing. */
let serial = 0;
let isPressed = false;

export const isBusy = () => document.body.ariaBusy === "true";

/** @param {boolean} busy */
export function setBusy(busy) {
  serial++;
  document.body.ariaBusy = String(busy);
  while (!isBusy() && waiting.length > 0) waiting.shift()?.();
}

/** They were meant for a screen that is not coming. */
export function forgetInputs() {
  waiting.length = 0;
}

/**
 * @param {() => void} action It must look up what it acts on when it runs.
 * @param {boolean} isRepeat A key that is held down must not run on once it is let go.
 */
export function inTurn(action, isRepeat = false) {
  if (!isBusy()) action();
  else if (!isRepeat) waiting.push(action);
}

/**
 * Keeps inputs waiting until something has come that an action needs.
 * @param {Promise<unknown>} needed
 * @param {() => void} action
 */
export async function once(needed, action) {
  setBusy(true);
  const own = serial;
  await needed;
  if (own !== serial) return;
  waiting.unshift(action);
  setBusy(false);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Drawing anew under a finger would swallow its click, or drop the stone that it carries. */
export async function handsOff() {
  while (isPressed) await pause(50);
}

/** @param {MouseEvent} event */
function hold(event) {
  const control = /** @type {Element} */ (event.target).closest("main button[id]");
  // The second click of a double click would land on the move that has taken the first one's place.
  const isEcho = event.detail > 1 && control?.matches(".move, .score button");
  if (!control || !(isEcho || isBusy())) return;
  event.stopPropagation();
  if (!isEcho) waiting.push(() => document.getElementById(control.id)?.click());
}

export function watchInputs() {
  document.addEventListener("click", hold, { capture: true });
  for (const name of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(name, () => (isPressed = name === "pointerdown"), { capture: true });
  }
  window.addEventListener("popstate", forgetInputs);
}
