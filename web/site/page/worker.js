// Answers the page's requests, off its thread: asks the library, fetches what that missed, and asks again.

/** @import { Site } from "./download.js" */
import { Mishap, ROOT, distrustCache, download, downloadJson } from "./download.js";
import { startEngine } from "./engine.js";
import { RangeCache } from "./range-cache.js";

/** @typedef {{ id: number, route: string, query: string, body?: Blob }} Order */
/** @typedef {{ id: number, isAnswer: boolean, value: unknown } | { id: number, fetching: number }} News */

/** @type {ReturnType<typeof open> | undefined} */
let opening;
/** @type {Map<number, AbortController>} */
const running = new Map();

/** It is gzipped, as many hosts would not do that to WebAssembly. */
const LIBRARY = "page/merels.wasm.gz";

/** @param {Blob} gzipped */
const unpacked = (gzipped) =>
  new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

async function open() {
  /** @type {[Site, Blob]} */
  const [site, code] = await Promise.all([downloadJson("site.json"), download(LIBRARY)]);
  const cache = new RangeCache(site);
  const engine = await startEngine(await WebAssembly.compile(await unpacked(code)), cache);
  return { site, cache, engine };
}

/** @param {News} news */
const post = (news) => self.postMessage(news);

/**
 * Drawing one would read blocks all over the database, so the site comes with a stock.
 * @param {URLSearchParams} query
 */
async function puzzles(query) {
  const stock = (await downloadJson("puzzles.json"))[
    `${query.get("kind")} ${query.get("difficulty")}`
  ];
  if (!Array.isArray(stock)) return { isAnswer: false, value: stock };
  const fits = (/** @type {Record<string, string>} */ puzzle) =>
    ["theme", "ending"].every((name) => !query.get(name) || query.get(name) === puzzle[name]);
  return { isAnswer: true, value: stock.filter(fits) };
}

/**
 * Drops all that may be damaged, so that another try fetches it anew.
 * @param {Site} site
 * @param {string} damage It begins with the file's name.
 */
async function forget(site, damage) {
  opening = undefined;
  distrustCache();
  const file = site.files[damage.split(":")[0]];
  for (const store of file ? ((await globalThis.caches?.keys()) ?? []) : []) {
    await (await caches.open(store)).delete(new URL(file.address, ROOT));
  }
}

/**
 * @param {Order} order
 * @param {AbortSignal} signal
 */
async function answer({ id, route, query, body }, signal) {
  if (route === "puzzles") return puzzles(new URLSearchParams(query));
  const { site, cache, engine } = await (opening ??= open().catch((error) => {
    opening = undefined;
    throw error;
  }));
  const bytes = body && new Uint8Array(await body.arrayBuffer());
  if (running.size === 1) cache.tidy();
  for (;;) {
    signal.throwIfAborted();
    const { isAnswer, json } = engine(`${route}?${query}`, bytes);
    const misses = cache.takeMisses();
    if (misses.size > 0) {
      await cache.fetch(misses, signal, (fetching) => post({ id, fetching }));
      continue;
    }
    const value = JSON.parse(json);
    const problem = isAnswer ? value?.problem : value;
    if (problem?.damage) {
      await forget(site, problem.damage);
      problem.error = `a file arrived damaged (${problem.damage}); try again, and if it stays so, the site needs to be uploaded anew`;
    }
    return { isAnswer, value };
  }
}

self.addEventListener("message", async (/** @type {MessageEvent<Order | number>} */ { data }) => {
  if (typeof data === "number") return running.get(data)?.abort();
  const [{ id }, stop] = [data, new AbortController()];
  running.set(id, stop);
  try {
    post({ id, ...(await answer(data, stop.signal)) });
  } catch (error) {
    if (stop.signal.aborted) return;
    distrustCache();
    // After a trap its memory cannot be trusted.
    if (!(error instanceof Mishap)) opening = undefined;
    const words =
      error instanceof Mishap ? error.message : `the page's engine failed (${error}); try again`;
    post({ id, isAnswer: false, value: { error: words, fault: "failed" } });
  } finally {
    running.delete(id);
    stop.abort();
  }
});
