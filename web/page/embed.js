// The board alone, for a frame in someone else's page. It shows no value.

/** @import { View } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @import { Context, Screen } from "./table.js" */
import { ask } from "./api.js";
import { byId, copyButton, fill } from "./dom.js";
import { stepping } from "./line.js";
import { EMBED, address, gameQuery } from "./route.js";
import { announce } from "./verdict.js";
import { capital, moveName } from "./words.js";

/** A game opens at its start. After that, an address with no `ply` means its end. */
let hasOpened = false;

/**
 * A diagram, or a game to step through.
 * @param {Context} context
 * @returns {Promise<Screen>}
 */
export async function embedded({ table, route, signal }) {
  const isGame = EMBED === "game";
  const ply = route.ply ?? (isGame && !hasOpened ? 0 : null);
  hasOpened = true;
  /** @type {View} */
  const view = await ask("view", { ...gameQuery({ ...route, ply }), bare: true }, { signal });
  const last = view.plies[view.ply - 1];
  const draw = () => {
    const toMove = view.ending ? "" : `${capital(view.turn)} to move`;
    const made = isGame && last && `After ${moveName(last.move)}`;
    announce([made, toMove].filter(Boolean).join(": ") || "The last position", null);
    fill(byId("panel"));
    const actions = isGame ? stepping(view).actions : {};
    table.show({ stones: view, last }, view.ending ? null : view.turn, actions);
    return actions;
  };
  return { draw };
}

/**
 * Copies the HTML that shows a board in another page.
 * @param {"diagram" | "game" | "puzzle"} kind
 * @param {Partial<Route>} route
 */
export function embedButton(kind, route) {
  const url = new URL(address(route), location.href);
  url.searchParams.set("embed", kind);
  const source = url.href.replaceAll("&", "&amp;");
  const frame = `<iframe src="${source}" width="320" height="420" title="Merels" style="border: 0"></iframe>`;
  return copyButton(`embed-${kind}`, `Embed the ${kind}`, frame);
}
