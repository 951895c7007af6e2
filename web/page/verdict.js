// The words that stand first on the page.

/** @import { Problem, Side } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { button, byId, copyButton, fill, html } from "./dom.js";
import { revisit } from "./route.js";
import { valueIcon } from "./shapes.js";
import { capital } from "./words.js";

/**
 * @param {string} headline
 * @param {Side | "draw" | null} winner
 * @param {Child[]} details
 */
export function announce(headline, winner, ...details) {
  document.title = `${headline} · Merels`;
  const icon = winner === "draw" ? valueIcon("draw", "white") : winner && valueIcon("win", winner);
  const heading = html("h1", {}, icon, headline);
  fill(byId("verdict"), heading, html("p", {}, ...details));
}

/**
 * What went wrong, with the command that mends it, or a way to try again if it may pass.
 * @param {Problem} problem
 */
export function trouble({ error, command, fault }) {
  const message = command ? error.replace(command, "") : error;
  const mayPass = fault === "failed" || fault === "damaged";
  return html(
    "section",
    { class: `card trouble ${mayPass ? "urgent" : ""}`, role: "alert" },
    html("p", {}, capital(message)),
    command && html("pre", {}, html("code", {}, command)),
    command && copyButton("copy-command", "Copy the command", command),
    mayPass && button("retry", "Try again", revisit, { class: "primary" }),
  );
}
