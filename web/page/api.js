// What the library says, and asking it. The page knows no rule of the game.

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Value */
/** @typedef {{ value: Value, dtc: number | null, dtm: number | null, draw_rank?: number | null }} Evaluation */
/** @typedef {Evaluation & { move: string, trap: number | null }} Worth */
/** @typedef {{ move: string, origin: string | null, target: string | null, removed: string[] }} Ply */
/** @typedef {Ply & { picks: string[][], slides: boolean, worth?: Worth }} LegalMove */
/** @typedef {{ white: string[], black: string[], hands: Record<Side, number> }} Stones */

/**
 * @typedef {object} Problem
 * @property {string} error
 * @property {"input" | "too_large" | "not_solved" | "damaged" | "failed"} [fault]
 * @property {string} [command] It solves the missing table.
 * @property {string} [draft] The board of an impossible position.
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {{ no_capture_limit: number | null, endgame_limit?: number }} rules
 * @property {Record<Side, number>} hands The stones that each side begins with.
 * @property {string} start
 * @property {string[]} points In the order of their numbers.
 * @property {number} grid How many files the board has, and as many ranks.
 * @property {[string, string][]} edges Each pair of neighbours.
 * @property {string[][]} mills
 * @property {string[]} primer The rules in a few sentences.
 * @property {boolean} is_playable Whether a game can be played from the empty board.
 * @property {[string, string][]} levels Each with how it plays, the strongest first.
 * @property {[string, string][]} themes Those of puzzles, each with its name and in words.
 * @property {[string, string][]} endings Likewise.
 * @property {number} record_bytes The most that is read of a file.
 */

/**
 * @typedef {object} Standing
 * @property {string} start With its clock, under any rules.
 * @property {Side} first The side that moves at the start.
 * @property {Ply[]} plies The whole history, beyond `ply` too.
 * @property {number} ply
 * @property {string[]} picks The clicks of a mill whose removal the game ends before.
 * @property {string} position
 * @property {Side} turn
 * @property {string} phase
 * @property {number} clock
 * @property {number | null} limit The plies without a removal that draw, with these stones.
 * @property {[Side, string][]} bans The moves that a side may not make next.
 * @property {string | null} ending How the game has ended.
 * @property {string | null} result As `ending`, but with the draws of a game that is played.
 * @property {string[]} cautions The draw rules that are close to ending it.
 * @property {boolean} repeated Whether the position stands for the third time.
 * @property {LegalMove[]} moves
 * @property {(Evaluation & { verdict: string, warning: string | null, moves: Worth[], line: string[] }) | null} answer
 * @property {Problem | null} problem Why there is no answer.
 * @property {Problem | null} unplayable Why the database cannot play from here.
 * @property {Promise<void>} [deepened] Until then the line is empty, and ties are in no useful order.
 */

/** @typedef {Stones & Standing} View */

/**
 * @typedef {object} Mistake
 * @property {number} ply
 * @property {string} move
 * @property {Side} side
 * @property {Value} before
 * @property {Value} after
 * @property {string} position The one in which it was made.
 * @property {string} advice The better moves, in a sentence.
 * @property {string} why Empty until the reasons have come.
 * @property {string[]} refutation It starts after the mistake.
 * @property {string[]} missed It starts in its place.
 */

/**
 * @typedef {object} Distances
 * @property {number[]} wins
 * @property {number[]} losses
 * @property {{ distance: number, position: string } | null} longest_win
 * @property {{ distance: number, position: string } | null} longest_loss
 */

/**
 * @typedef {Record<"mover" | "other" | "mover_hand" | "other_hand" | "wins" | "draws" | "losses", number>
 *   & Record<"dtc" | "dtm", Distances | null>} Subspace
 */

/** A request that was refused, or could not be made. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.error);
    this.problem = problem;
  }
}

/**
 * @typedef {object} Request
 * @property {string} route
 * @property {string} query
 * @property {Blob} [body]
 * @property {AbortSignal} [signal]
 */

/** @param {Request} request */
async function askServer({ route, query, body, signal }) {
  let response, answer;
  try {
    response = await fetch(`page/${route}?${query}`, {
      method: body ? "POST" : "GET",
      body,
      signal,
    });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    const error = response
      ? `the server answered with status ${response.status} and no explanation`
      : "the server does not answer; start merels serve again";
    throw new Refusal({ error, fault: "failed" });
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

let source = askServer;

/**
 * The static site has no server, and answers by itself.
 * @param {typeof askServer} other
 */
export function answerWith(other) {
  source = other;
}

/**
 * @param {string} route
 * @param {Record<string, string | number | boolean>} parameters
 * @param {Pick<Request, "body" | "signal">} options
 */
export function ask(route, parameters = {}, { body, signal } = {}) {
  const pairs = Object.entries(parameters).map(([name, value]) => [name, String(value)]);
  return source({ route, query: String(new URLSearchParams(pairs)), body, signal });
}

/** A seed for the library's choices by lot. */
export function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
