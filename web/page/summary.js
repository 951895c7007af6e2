// What the listed games have in common.

/** @import { Problem } from "./api.js" */
/** @import { Entry } from "./records.js" */
/** @import { Context } from "./table.js" */
import { Refusal, ask } from "./api.js";
import { button, card, html, menu, note, row } from "./dom.js";
import { once } from "./inputs.js";
import { link } from "./route.js";
import { trouble } from "./verdict.js";
import { capital, counted, moveName, percent } from "./words.js";

/**
 * @typedef {object} Summary
 * @property {number} games
 * @property {number} moves
 * @property {number} mistakes
 * @property {Record<string, number>} by_phase
 * @property {[string, number][]} kinds
 * @property {{ position: string, games: number, move: string, advice: string }[]} recurring
 */

/** @type {{ games: Entry[], player: string, summary?: Summary, problem?: Problem } | null} */
let last = null;

/** @param {Entry} entry */
function record({ white, black, position, moves, result }) {
  const tags = Object.entries({ Event: "?", White: white, Black: black, FEN: position });
  const lines = tags.flatMap(([tag, text]) => (text ? `[${tag} ${JSON.stringify(text)}]` : []));
  return `${lines.join("\n")}\n\n${moves.join(" ")} ${result || "*"}\n\n`;
}

/** @param {Summary} summary */
function findings({ games, moves, mistakes, by_phase: phases, kinds, recurring }) {
  const shares = (/** @type {[string, number][]} */ counts) =>
    counts.map(([name, count]) => `${name} ${count} (${percent(count / mistakes)})`).join(", ");
  const total = `${counted(mistakes, "mistake")} in ${counted(moves, "move")} of ${counted(games, "game")}.`;
  return [
    html("p", { id: "summary" }, total),
    mistakes > 0 && html("p", {}, `${capital(shares(Object.entries(phases)))}.`),
    mistakes > 0 && html("p", {}, `${capital(shares(kinds))}.`),
    ...recurring.map(({ position, games: times, move, advice }) =>
      note(
        link({ position, moves: move }, {}, `The same position went wrong in ${times} games`),
        moveName(`, first with ${move}. ${advice}`),
      ),
    ),
  ];
}

/**
 * @param {Context} context
 * @param {Entry[]} games
 */
export function summaryCard({ signal, redraw }, games) {
  const state = (last = last?.games === games ? last : { games, player: "" });
  const sumUp = (/** @type {string} */ player) => {
    const answer = ask("summary", { player }, { body: new Blob(games.map(record)), signal }).then(
      (summary) => (last = { games, player, summary }),
      (error) => error instanceof Refusal && (last = { games, player, problem: error.problem }),
    );
    once(answer, redraw);
  };
  const names = new Set(games.flatMap(({ white, black }) => [white, black]).filter(Boolean));
  /** @type {[string, string][]} */
  const players = [...names].sort().map((name) => [name, name]);
  return card(
    "Across the games",
    row(
      names.size > 0 &&
        menu("player", "Player", [["", "Everybody"], ...players], state.player, sumUp),
      !state.summary && button("sum-up", "Sum up the mistakes", () => sumUp(state.player)),
    ),
    state.problem && trouble(state.problem),
    ...(state.summary ? findings(state.summary) : []),
  );
}
