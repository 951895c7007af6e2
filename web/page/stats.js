// Statistics: outcomes by stone counts, distances, and the longest wins.

/** @import { Distances, Subspace } from "./api.js" */
/** @import { Context, Screen } from "./table.js" */
import { ask } from "./api.js";
import { histogram } from "./charts.js";
import { button, byId, card, choice, fill, html, menu, note, row } from "./dom.js";
import { link } from "./route.js";
import { announce } from "./verdict.js";
import { counted, percent, plies } from "./words.js";

const OUTCOMES = { wins: "Wins", draws: "Draws", losses: "Losses" };
const METRICS = { dtm: "To the end", dtc: "To conversion" };
const LONGEST = 10;

/** What is chosen stays so while the visitor follows a link to the board and comes back. */
const chosen = {
  /** @type {keyof typeof OUTCOMES} */
  outcome: "wins",
  /** @type {keyof typeof METRICS} */
  metric: "dtm",
  hands: "0 and 0",
  subspace: "",
};

const boards = (/** @type {Subspace} */ { wins, draws, losses }) => wins + draws + losses;
const hands = (/** @type {Subspace} */ each) => `${each.mover_hand} and ${each.other_hand}`;

/** @param {Subspace} subspace */
function name(subspace) {
  const stones = `${subspace.mover} against ${subspace.other}`;
  return subspace.mover_hand + subspace.other_hand > 0
    ? `${stones}, ${hands(subspace)} in hand`
    : stones;
}

/**
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function stats({ signal, redraw }) {
  /** @type {{ bytes: number, subspaces: Subspace[] }} */
  const { bytes, subspaces } = await ask("stats", {}, { signal });
  const metrics = Object.entries(METRICS).filter(([metric]) =>
    subspaces.some((each) => each[/** @type {keyof METRICS} */ (metric)]),
  );
  if (!subspaces.some((each) => each.dtm)) chosen.metric = "dtc";
  const choose = (/** @type {Partial<typeof chosen>} */ changes) => {
    Object.assign(chosen, changes);
    redraw();
  };

  const draw = () => {
    const total = subspaces.reduce((sum, each) => sum + boards(each), 0);
    const size = bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
    announce(
      `${counted(total, "board")} solved`,
      null,
      `${counted(subspaces.length, "subspace")} · ${size} on disk · counted with no symmetry reduction`,
    );
    byId("table").hidden = true;
    const layer = subspaces.filter((each) => hands(each) === chosen.hands);
    const largest = layer.toSorted((a, b) => boards(b) - boards(a)).at(0);
    const selected = layer.find((each) => name(each) === chosen.subspace) ?? largest;
    /** @type {[string, string][]} */
    const pairs = [...new Set(subspaces.map(hands))].map((pair) => [pair, pair]);
    const metricChoice =
      metrics.length > 1 &&
      choice("metric", "Distance", METRICS, chosen.metric, (metric) => choose({ metric }));
    fill(
      byId("panel"),
      card(
        "Outcomes for the side to move",
        row(
          choice("outcome", "Outcome", OUTCOMES, chosen.outcome, (outcome) => choose({ outcome })),
          menu("stats-hands", "In hand", pairs, chosen.hands, (pair) => choose({ hands: pair })),
        ),
        heatMap(layer, selected, (subspace) => choose({ subspace: name(subspace) })),
        note(
          "Rows: stones of the side to move on the board. Columns: the other side’s. Each bar divides into wins, draws and losses.",
        ),
      ),
      html(
        "div",
        { class: "stack" },
        selected && details(selected, metricChoice),
        longestWins(subspaces),
      ),
    );
    return {};
  };
  return { draw };
}

/**
 * @param {Subspace[]} layer
 * @param {Subspace | undefined} selected
 * @param {(subspace: Subspace) => void} select
 */
function heatMap(layer, selected, select) {
  const [movers, others] = /** @type {const} */ (["mover", "other"]).map((side) =>
    [...new Set(layer.map((each) => each[side]))].sort((a, b) => a - b),
  );
  const cell = (/** @type {Subspace | undefined} */ subspace) => {
    if (!subspace) return html("td");
    const share = subspace[chosen.outcome] / boards(subspace);
    const parts = /** @type {const} */ (["wins", "draws", "losses"]).map((outcome) => {
      const part = html("i", { class: outcome });
      part.style.flexGrow = String(subspace[outcome]);
      return part;
    });
    const face = html("span", {}, percent(share), html("span", { class: "split" }, ...parts));
    const element = button(
      `cell-${subspace.mover}-${subspace.other}`,
      face,
      () => select(subspace),
      {
        "aria-pressed": subspace === selected,
        "aria-label": `${name(subspace)}: ${percent(share)} ${chosen.outcome}`,
      },
    );
    element.style.setProperty("--share", String(share));
    return html("td", {}, element);
  };
  const rows = movers.map((mover) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, String(mover)),
      ...others.map((other) =>
        cell(layer.find((each) => each.mover === mover && each.other === other)),
      ),
    ),
  );
  const head = html(
    "tr",
    {},
    html("td"),
    ...others.map((other) => html("th", { scope: "col" }, String(other))),
  );
  return html(
    "div",
    { class: "wide" },
    html("table", { id: "heat", class: chosen.outcome }, head, ...rows),
  );
}

/**
 * @param {Subspace} subspace
 * @param {import("./dom.js").Child} metricChoice
 */
function details(subspace, metricChoice) {
  const distances = subspace[chosen.metric];
  const figures = /** @type {const} */ (["wins", "draws", "losses"]).map((outcome) =>
    html(
      "div",
      {},
      html("dt", { class: outcome }, OUTCOMES[outcome]),
      html("dd", {}, subspace[outcome].toLocaleString("en")),
    ),
  );
  /** @type {(label: string, longest: Distances["longest_win"]) => import("./dom.js").Child} */
  const example = (label, longest) =>
    longest &&
    link(
      { position: longest.position },
      { class: "button" },
      `${label}: ${plies(longest.distance)}`,
    );
  return card(
    name(subspace),
    html("dl", { id: "figures" }, ...figures),
    metricChoice,
    distances ? histogram(distances) : note("The database has no such distances for these counts."),
    distances &&
      row(
        example("Longest win", distances.longest_win),
        example("Longest loss", distances.longest_loss),
      ),
  );
}

/** @param {Subspace[]} subspaces */
function longestWins(subspaces) {
  const wins = subspaces.flatMap((subspace) => {
    const longest = subspace[chosen.metric]?.longest_win;
    return longest ? { subspace, ...longest } : [];
  });
  const items = wins
    .sort((a, b) => b.distance - a.distance)
    .slice(0, LONGEST)
    .map(({ subspace, distance, position }) =>
      html("li", {}, link({ position }, {}, html("b", {}, plies(distance)), name(subspace))),
    );
  const title = `Longest wins ${METRICS[chosen.metric].toLowerCase()}`;
  return items.length > 0 && card(title, html("ol", { id: "longest" }, ...items));
}
