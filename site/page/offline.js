// Keeping a site with a pocket database for use offline. Nothing is stored until that is asked for.

/** @import { Site } from "./download.js" */
import { button, fill, html } from "./dom.js";
import { Mishap, ROOT, STORE, download, downloadJson } from "./download.js";

/** The downloads that run at once. */
const LANES = 4;

/** @param {number} bytes */
export function megabytes(bytes) {
  return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}

/**
 * @param {Site} site
 * @returns {{ address: string, size: number, integrity?: string }[]}
 */
function partsOf({ files, shell }) {
  return [
    ...Object.values(files),
    ...Object.entries(shell).map(([address, size]) => ({ address, size })),
  ];
}

/** @param {string} [spared] */
async function clearStores(spared) {
  const stores = (await caches.keys()).filter((name) => name.startsWith(STORE) && name !== spared);
  await Promise.all(stores.map((name) => caches.delete(name)));
}

/**
 * It carries on from where an earlier try ended.
 * @param {Site} site
 * @param {(bytes: number) => void} advance
 */
async function keep(site, advance) {
  const [store, queue] = [await caches.open(STORE + site.version), partsOf(site)];
  const lane = async () => {
    for (let part; (part = queue.pop()); advance(part.size)) {
      const { address, size: bytes, integrity } = part;
      const url = new URL(address, ROOT);
      if (await store.match(url)) continue;
      const known = integrity && (await caches.match(url));
      await store.put(
        url,
        known || new Response(await download(address, { bytes, integrity, cache: "no-store" })),
      );
    }
  };
  // After a failure the other lanes take nothing new.
  await Promise.all(Array.from({ length: LANES }, lane)).finally(() => (queue.length = 0));
  await store.put(new URL("site.json", ROOT), Response.json(site));
  await navigator.serviceWorker.register(new URL("service.js", ROOT));
  await navigator.serviceWorker.ready;
  await clearStores(STORE + site.version);
  // Some browsers ask the visitor, and the answer may be long in coming.
  navigator.storage.persist();
}

/** @param {Site} site */
async function isKept(site) {
  const name = STORE + site.version;
  const stored = (await caches.has(name)) ? await (await caches.open(name)).keys() : [];
  return (
    stored.length > partsOf(site).length && (await navigator.serviceWorker.getRegistration(ROOT))
  );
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
      await keep(site, advance);
      await offerOffline(place);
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
    await (await navigator.serviceWorker.getRegistration(ROOT))?.unregister();
    await clearStores();
    await offerOffline(place);
  };
  if (await isKept(site)) {
    const words = `Kept for use offline (${megabytes(all)}). Your browser’s menu can install it as an app.`;
    fill(place, words, button("remove", "Remove", remove));
  } else {
    fill(place, button("keep", `Keep for use offline (${megabytes(all)})`, start), alert);
  }
}
