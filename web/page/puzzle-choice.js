// Choosing a sort of puzzle, and drawing one that the visitor has not had.

/** @import { Game } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context, Screen } from "./table.js" */
import { Refusal, ask, randomSeed } from "./api.js";
import { button, byId, card, choice, fill, html, menu, row } from "./dom.js";
import { forgetPuzzles, hasHad } from "./puzzle-memory.js";
import { go, revisit } from "./route.js";
import { announce, trouble } from "./verdict.js";
import { capital } from "./words.js";

const KINDS = { only: "Only move", win: "Win in N" };
const DIFFICULTIES = { easy: "Easy", medium: "Medium", hard: "Hard" };

/** The lots after which all puzzles of a sort are taken to have come up. */
const TRIES = 8;

/**
 * @param {Game} game
 * @param {Route} route
 */
export function sortOf(game, { kind, difficulty, theme, ending }) {
  return {
    view: /** @type {const} */ ("puzzles"),
    kind: Object.hasOwn(KINDS, kind) ? kind : "only",
    difficulty: Object.hasOwn(DIFFICULTIES, difficulty) ? difficulty : "easy",
    theme: game.themes.some(([name]) => name === theme) ? theme : "",
    ending: game.endings.some(([name]) => name === ending) ? ending : "",
  };
}

/**
 * @param {Game} game
 * @param {ReturnType<typeof sortOf>} sort
 */
export function chooser(game, sort) {
  /** @type {(options: [string, string][]) => [string, string][]} */
  const orAny = (options) =>
    [["", "any"], ...options].map(([name, words]) => [name, capital(words)]);
  return [
    row(
      choice("kind", "Kind of puzzle", KINDS, sort.kind, (kind) => go({ ...sort, kind })),
      choice("difficulty", "Difficulty", DIFFICULTIES, sort.difficulty, (difficulty) =>
        go({ ...sort, difficulty }),
      ),
    ),
    row(
      menu("puzzle-theme", "Theme", orAny(game.themes), sort.theme, (theme) =>
        go({ ...sort, theme }),
      ),
      menu("puzzle-ending", "From", orAny(game.endings), sort.ending, (ending) =>
        go({ ...sort, ending }),
      ),
    ),
  ];
}

/**
 * Draws a puzzle by lot, and goes to its address.
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function another(context) {
  const { game, route, signal } = context;
  const [sort, isOld] = [sortOf(game, route), hasHad(game)];
  const { kind, difficulty, theme, ending } = sort;
  const query = { kind, difficulty, ending, ...(theme && { theme }) };
  const none = (/** @type {Node} */ why) => ({
    draw() {
      announce("There is no puzzle to show", null);
      byId("table").hidden = true;
      fill(byId("panel"), why, card("Puzzles", ...chooser(game, sort)));
      return {};
    },
  });
  let hasMetOld = false;
  try {
    for (let tries = 0; tries < TRIES; tries++) {
      /** @type {{ position: string }[]} */
      const found = await ask("puzzles", { ...query, seed: randomSeed() }, context);
      if (found.length === 0) break;
      hasMetOld = true;
      const fresh = found.filter(({ position }) => !isOld(position));
      if (fresh.length === 0) continue;
      const { position } = fresh[randomSeed() % fresh.length];
      if (!signal.aborted) go({ ...sort, position }, "replace");
      return { draw: () => ({}) };
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return none(trouble(error.problem));
  }
  if (!hasMetOld)
    return none(trouble({ error: "no puzzle of that sort was found; choose another" }));
  const startOver = () => {
    forgetPuzzles(game);
    revisit();
  };
  return none(
    card(
      "You have had all the puzzles of that sort",
      html("p", {}, "Choose another sort, or let them come again."),
      row(button("forget-puzzles", "Forget my puzzles and my score", startOver)),
    ),
  );
}
