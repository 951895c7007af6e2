// The copy of a site that is stored for use offline. Each version has a cache of its own.

/** @import { Part, Site } from "./download.js" */
import { Mishap, ROOT, STORE, download } from "./download.js";

/** The downloads that run at once. */
const LANES = 4;

/** It is stored last, and so marks a copy as complete. */
const LISTING = new URL("site.json", ROOT);

/**
 * @param {Site} site
 * @returns {(Part & { address: string })[]}
 */
export function partsOf({ files, shell }) {
  return [
    ...Object.values(files),
    ...Object.entries(shell).map(([address, part]) => ({ address, ...part })),
  ];
}

/** @param {string} [spared] */
async function clearStores(spared) {
  const stores = (await caches.keys()).filter((name) => name.startsWith(STORE) && name !== spared);
  await Promise.all(stores.map((name) => caches.delete(name)));
}

/**
 * @param {Blob} blob
 * @param {Part} part
 */
async function isIntact(blob, { integrity }) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return integrity === `sha256-${btoa(String.fromCharCode(...hash))}`;
}

/**
 * A file with the right hash: from an earlier try or version if one has it, or else from the host.
 * @param {Cache} store
 * @param {Part & { address: string }} part
 */
async function obtain(store, part) {
  const url = new URL(part.address, ROOT);
  for (const source of [store, caches]) {
    const stored = await (await source.match(url))?.blob();
    if (stored && (await isIntact(stored, part))) return stored;
  }
  const fetched = await download(part.address, { bytes: part.size, cache: "no-store" });
  if (await isIntact(fetched, part)) return fetched;
  const [name] = part.address.split("?");
  throw new Mishap(`${name} arrived damaged, or the host has changed it; try again`);
}

/**
 * It carries on from where an earlier try ended. An older copy stays until this one is complete.
 * @param {Site} site
 * @param {(bytes: number) => void} advance
 */
export async function storeCopy(site, advance) {
  const [store, queue] = [await caches.open(STORE + site.version), partsOf(site)];
  const lane = async () => {
    for (let part; (part = queue.pop()); advance(part.size)) {
      await store.put(new URL(part.address, ROOT), new Response(await obtain(store, part)));
    }
  };
  // After a failure the other lanes take nothing new.
  await Promise.all(Array.from({ length: LANES }, lane)).finally(() => (queue.length = 0));
  await store.put(LISTING, Response.json(site));
  await navigator.serviceWorker.register(new URL("service.js", ROOT));
  await navigator.serviceWorker.ready;
  await clearStores(STORE + site.version);
}

/** @param {Site} site */
export async function hasCopy(site) {
  const name = STORE + site.version;
  const stored = (await caches.has(name)) ? await (await caches.open(name)).keys() : [];
  const isComplete = stored.length > partsOf(site).length;
  return isComplete && (await navigator.serviceWorker.getRegistration(ROOT)) !== undefined;
}

export async function removeCopy() {
  await (await navigator.serviceWorker.getRegistration(ROOT))?.unregister();
  await clearStores();
}
