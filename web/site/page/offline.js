// Keeping a site with a pocket database for use offline. Nothing is stored until that is asked for.

/** @import { Site } from "./download.js" */
import { button, fill, html } from "./dom.js";
import { Mishap, download, downloadJson } from "./download.js";
import { hasCopy, partsOf, removeCopy, storeCopy } from "./offline-store.js";

/** A host that has not answered within this many milliseconds is taken to be out of reach. */
const PATIENCE = 3000;

/** @param {number} bytes */
export function megabytes(bytes) {
  return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}

/** Asks the visitor first if the copy could not be fetched again. */
async function mayRemove() {
  const options = {
    cache: /** @type {const} */ ("no-store"),
    signal: AbortSignal.timeout(PATIENCE),
  };
  try {
    JSON.parse(await (await download("site.json", options)).text());
    return true;
  } catch {
    return window.confirm(
      "The site cannot be reached, so it will not open again until you are online. Remove your copy?",
    );
  }
}

/**
 * A browser keeps what a site stores only if it has agreed to.
 * @param {string} size
 */
async function describeCopy(size) {
  return (await navigator.storage?.persisted?.())
    ? `Kept for use offline (${size}). Your browser’s menu can install it as an app.`
    : `Saved for use offline (${size}), but your browser may delete it. Installing it as an app from the browser’s menu makes that less likely.`;
}

/**
 * @param {HTMLElement} place
 * @param {string} [trouble] Why the last try failed.
 * @returns {Promise<void>}
 */
export async function offerOffline(place, trouble) {
  if (!("serviceWorker" in navigator && "caches" in window)) {
    return fill(place, "Use offline needs an https address, and a browser that may store data.");
  }
  /** @type {Site | undefined} */
  const site = await downloadJson("site.json").catch(() => undefined);
  const alert = trouble && html("span", { role: "alert" }, `Not kept: ${trouble}.`);
  if (!site)
    return fill(
      place,
      alert,
      button("keep", "Check for use offline", () => offerOffline(place)),
    );
  const all = partsOf(site).reduce((sum, { size }) => sum + size, 0);
  const start = async () => {
    const [bar, figures] = [
      html("progress", { max: all, value: 0, "aria-label": "Download" }),
      html("span"),
    ];
    fill(place, bar, figures);
    const advance = (/** @type {number} */ bytes) => {
      bar.value += bytes;
      figures.textContent = `${megabytes(bar.value)} of ${megabytes(all)}`;
    };
    try {
      advance(0);
      await storeCopy(site, advance);
      await offerOffline(place);
      // Some browsers ask the visitor, and the answer may be long in coming.
      if (await navigator.storage?.persist?.().catch(() => false)) await offerOffline(place);
    } catch (error) {
      await offerOffline(
        place,
        error instanceof Mishap
          ? error.message
          : `the browser would not store it (${error}); make room, and try again`,
      );
    }
  };
  const remove = async () => {
    if (!(await mayRemove())) return;
    await removeCopy();
    await offerOffline(place);
  };
  if (await hasCopy(site)) {
    fill(place, await describeCopy(megabytes(all)), button("remove", "Remove", remove));
  } else {
    fill(place, button("keep", `Keep for use offline (${megabytes(all)})`, start), alert);
  }
}
