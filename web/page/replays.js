// Replaying the mistakes of a reviewed game as puzzles, and the way back to the review.

/** @import { Mistake } from "./api.js" */
/** @import { Attributes } from "./dom.js" */
/** @import { Route, State } from "./route.js" */
import { button } from "./dom.js";
import { currentRoute, currentState, go } from "./route.js";
import { keep, kept } from "./settings.js";

/** @param {string} position */
const open = (position) => go({ view: "puzzles", position, from: "review" });

/**
 * Leaves the review that is open for one of its mistakes.
 * @param {Mistake[]} mistakes
 * @param {Mistake} mistake
 */
export function replay(mistakes, mistake) {
  // The next is one of the same side's.
  const own = mistakes.filter(({ side }) => side === mistake.side);
  const positions = [...new Set(own.map(({ position }) => position))];
  keep("sessionStorage", "replays", { route: currentRoute(), state: currentState(), positions });
  open(mistake.position);
}

/**
 * @param {string} position The puzzle's.
 * @param {Attributes} attributes Those of the button that leads on.
 */
export function replayButtons(position, attributes) {
  /** @type {{ route: Route, state: State, positions: string[] } | null} */
  const left = kept("sessionStorage", "replays");
  if (!left) return [];
  const next = left.positions[left.positions.indexOf(position) + 1];
  return [
    next && button("next", "Next mistake", () => open(next), attributes),
    button("to-review", "Back to the review", () => go(left.route, "push", left.state)),
  ];
}
