// What the server says, and asking it. The page knows no rule of the game.

/** @import { Route } from "./route.js" */
import { gameQuery } from "./route.js";

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Value */
/** @typedef {{ value: Value, dtc: number | null, dtm: number | null }} Evaluation */
/** @typedef {Evaluation & { move: string, losing_replies: number | null }} Worth */
/** @typedef {{ move: string, origin: string | null, target: string | null, removed: string[] }} Ply */
/** @typedef {Ply & { picks: string[][], slides: boolean, worth?: Worth }} LegalMove */
/** @typedef {{ white: string[], black: string[], hands: Record<Side, number> }} Stones */
/** @typedef {{ error: string, command?: string }} Problem */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {{ no_capture_limit: number | null }} rules
 * @property {Record<Side, number>} hands The stones that each side begins with.
 * @property {string} start
 * @property {string[]} points In the order of their numbers.
 * @property {string[][]} mills
 * @property {number} record_bytes The most that the server reads of a file.
 */

/**
 * @typedef {object} Standing
 * @property {string} start
 * @property {Side} first The side that moves at the start.
 * @property {Ply[]} plies The whole history, beyond `ply` too.
 * @property {number} ply
 * @property {string} position
 * @property {Side} turn
 * @property {string} phase
 * @property {number} clock
 * @property {string | null} ending How the game has ended.
 * @property {string | null} result As `ending`, but with the draws of a game that is played.
 * @property {string | null} reply The opponent's move, if one was named and it is its turn.
 * @property {boolean} repeated Whether the position stands for the third time.
 * @property {LegalMove[]} moves
 * @property {(Evaluation & { verdict: string, warning: string | null, moves: Worth[], line: string[] }) | null} answer
 * @property {Problem | null} problem Why there is no answer.
 * @property {Problem | null} unplayable Why the database cannot play from here.
 */

/** @typedef {Stones & Standing} View */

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

/** A request that the server refused, or could not be reached for. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.error);
    this.problem = problem;
  }
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<T>}
 */
export async function ask(path, options = {}) {
  let response, body;
  try {
    response = await fetch(path, options);
    body = await response.json();
  } catch {
    options.signal?.throwIfAborted();
    const error = response
      ? `the server answered with status ${response.status} and no explanation`
      : "the server does not answer; start merels serve again, then reload this page";
    throw new Refusal({ error });
  }
  if (!response.ok) throw new Refusal(body);
  return body;
}

/**
 * A position with its history. Its moves come best first, each with its worth if that is known.
 * @param {Partial<Route>} route
 * @param {AbortSignal} signal
 * @param {Side | null} opponent The side that the database plays.
 */
export async function askView(route, signal, opponent = null) {
  const query = gameQuery(route);
  if (opponent) {
    query.set("opponent", opponent);
    query.set("seed", String(crypto.getRandomValues(new Uint32Array(1))[0]));
  }
  /** @type {View} */
  const view = await ask(`page/view?${query}`, { signal });
  const legal = new Map(view.moves.map((move) => [move.move, move]));
  const ranked = view.answer?.moves.flatMap((worth) => {
    const move = legal.get(worth.move);
    return move ? { ...move, worth } : [];
  });
  return { ...view, moves: ranked ?? byName(view.moves) };
}

/** @param {LegalMove[]} moves */
export function byName(moves) {
  return moves.toSorted((a, b) => a.move.localeCompare(b.move));
}
