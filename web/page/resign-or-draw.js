// Ending a game off the board: by resigning, or with a draw that either side offers.

/** @import { Side, View } from "./api.js" */
/** @import { Context } from "./table.js" */
import { ask } from "./api.js";
import { button, html, row } from "./dom.js";
import { meanwhile } from "./views.js";
import { capital, opponent } from "./words.js";

/**
 * Gives a function that draws the buttons, with what the opponent says about a draw.
 * @param {Context} context
 * @param {View} view A game that is under way.
 * @param {{ you: Side, query: Record<string, string>, end: (how: string) => void }} game
 */
export function resignOrDraw(context, view, { you, query, end }) {
  const other = capital(opponent(you));
  let isOffered = false;
  let isDeclined = false;
  if (view.turn === you) {
    meanwhile(context, view, async () => (isOffered = await ask("offers-draw", query, context)));
  }
  const offer = () =>
    meanwhile(context, view, async () => {
      isDeclined = !(await ask("accepts-draw", query, context));
      if (!isDeclined && !context.signal.aborted) end("agreed");
    });
  return () => {
    const words = isOffered
      ? `${other} offers a draw.`
      : isDeclined && `${other} declines the draw.`;
    return [
      words && html("p", { id: "draw-offer", class: "caution", role: "status" }, words),
      row(
        isOffered
          ? button("accept-draw", "Accept the draw", () => end("agreed"), { class: "primary" })
          : button("offer-draw", "Offer a draw", view.turn === you && !isDeclined ? offer : null),
        button("resign", "Resign", () => end(`${you}-resigned`)),
      ),
    ];
  };
}
