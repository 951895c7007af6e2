// The words that stand first on the page.

/** @import { Problem, Value } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { button, byId, copyButton, fill, html } from "./dom.js";
import { revisit } from "./route.js";
import { valueIcon } from "./shapes.js";
import { capital } from "./words.js";

/**
 * @param {string} headline
 * @param {Value | null} value For the side to move.
 * @param {Child[]} details
 */
export function announce(headline, value, ...details) {
  document.title = `${headline} · Merels`;
  const heading = html("h1", {}, value && valueIcon(value), headline);
  fill(byId("verdict"), heading, html("p", {}, ...details));
}

/**
 * What went wrong, with the command that mends it, or a way to try again if it may pass.
 * @param {Problem} problem
 */
export function trouble({ error, command, fault }) {
  const message = command ? error.replace(command, "") : error;
  return html(
    "section",
    { class: "card trouble", role: "alert" },
    html("p", {}, capital(message)),
    command && html("pre", {}, html("code", {}, command)),
    command && copyButton("copy-command", "Copy the command", command),
    (fault === "failed" || fault === "damaged") &&
      button("retry", "Try again", revisit, { class: "primary" }),
  );
}
