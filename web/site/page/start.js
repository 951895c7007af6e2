// Makes the page ask a worker where it would ask a server.

import { Refusal, answerWith } from "./api.js";
import { fill, html } from "./dom.js";
import { megabytes, offerOffline } from "./offline.js";
import { EMBED } from "./route.js";

/** A download from this size on is worth a word. */
const NOTICED = 500e3;

/** @type {Map<number, { resolve: (value: unknown) => void, reject: (why: unknown) => void, fetching: number }>} */
const waiting = new Map();
const status = html("span", { id: "fetching", role: "status" });
let serial = 0;
/** @type {Worker | undefined} */
let worker;

function showFetching() {
  const bytes = [...waiting.values()].reduce((sum, { fetching }) => sum + fetching, 0);
  fill(status, bytes > NOTICED && `Fetching tables: ${megabytes(bytes)} so far`);
}

/** @param {number} id */
function take(id) {
  const request = waiting.get(id);
  waiting.delete(id);
  showFetching();
  return request;
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data }) => {
    const request = waiting.get(data.id);
    if (request && "fetching" in data) {
      request.fetching += data.fetching;
      showFetching();
    } else if (data.isAnswer) {
      take(data.id)?.resolve(data.value);
    } else {
      take(data.id)?.reject(new Refusal(data.value));
    }
  });
  started.addEventListener("error", () => {
    started.terminate();
    worker = undefined;
    const error = "the page's engine could not be loaded; check the connection, and try again";
    for (const id of waiting.keys()) take(id)?.reject(new Refusal({ error, fault: "failed" }));
  });
  return started;
}

answerWith(async ({ signal, ...request }) => {
  signal?.throwIfAborted();
  const id = ++serial;
  (worker ??= startWorker()).postMessage({ id, ...request });
  signal?.addEventListener("abort", () => {
    worker?.postMessage(id);
    take(id)?.reject(signal.reason);
  });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject, fetching: 0 }));
});

// Only a pocket database has a manifest for installing.
const offer =
  EMBED === null &&
  document.querySelector("link[rel=manifest]") &&
  html("span", { id: "offline", class: "row" });
document.querySelector("main")?.after(html("aside", { class: "field" }, offer, status));
if (offer) offerOffline(offer);
