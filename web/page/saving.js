// Handing the visitor a file.

/** @import { View } from "./api.js" */
/** @import { Context } from "./table.js" */
import { ask } from "./api.js";
import { button, html } from "./dom.js";
import { settings } from "./settings.js";
import { meanwhile } from "./views.js";

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Context} context
 * @param {View} view
 * @param {boolean} values Whether the diagram shows them.
 * @param {string[]} halfMade A mill that has been closed on the board.
 */
export function diagramButton(context, view, values, halfMade) {
  const draw = async () => {
    const query = {
      position: view.position,
      moves: halfMade.join(),
      values,
      numbers: settings.numbers,
    };
    save("position.svg", "image/svg+xml", await ask("diagram", query, context));
  };
  return button("diagram", "Save as SVG", () => meanwhile(context, view, draw));
}
