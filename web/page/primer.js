// What a newcomer needs to know: the rules, and what the badges mean.

/** @import { Game } from "./api.js" */
import { button, byId, fill, html, row } from "./dom.js";
import { changeSettings, settings } from "./settings.js";
import { valueIcon } from "./shapes.js";

/** @param {Game} game */
export function layPrimer(game) {
  const show = (/** @type {boolean} */ primer) => {
    changeSettings({ primer });
    byId("primer").hidden = !primer;
    byId("help").ariaExpanded = String(primer);
  };
  const key = (/** @type {Node} */ icon, /** @type {string} */ words) =>
    html("span", { class: "key" }, icon, words);
  fill(
    byId("primer"),
    html("h2", {}, "How to play"),
    html("p", {}, game.primer.join(" ")),
    html(
      "p",
      {},
      "Each move wears a badge with its result under perfect play: ",
      key(valueIcon("win", "white"), "White wins, "),
      key(valueIcon("win", "black"), "Black wins, "),
      key(valueIcon("draw", "white"), "a draw. "),
      "It points down if the move loses. If it has a number, a stone falls or a side is blocked in that many moves.",
    ),
    row(button("got-it", "Got it", () => show(false))),
  );
  show(settings.primer);
  byId("help").addEventListener("click", () => {
    show(!settings.primer);
    byId("primer").scrollIntoView({ block: "nearest" });
  });
}
