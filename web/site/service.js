// Serves the page from what has been kept, when the network does not. The worker finds kept tables itself.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(service.registration.scope);

/** A network that has not answered by then is taken to be gone. */
const PATIENCE = 3000;

/**
 * A file from a complete copy. An update that was broken off has no listing, and is passed over.
 * @param {URL | string} url
 */
async function findKept(url) {
  for (const cacheName of (await caches.keys()).reverse()) {
    const isComplete = await caches.match(new URL("site.json", root), { cacheName });
    if (isComplete) return caches.match(url, { cacheName });
  }
}

/** @param {Request} request */
async function serve(request) {
  const stored = await findKept(
    request.mode === "navigate" ? new URL("index.html", root) : request.url,
  );
  if (!stored) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.ok ? response : stored),
    () => stored,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, stored))]);
}

service.addEventListener("install", () => service.skipWaiting());
service.addEventListener("activate", (event) => event.waitUntil(service.clients.claim()));
service.addEventListener("fetch", (event) => {
  const path = new URL(event.request.url).pathname.slice(root.pathname.length);
  const isOwn = /^(|index\.html|[\w.]+\.(json|webmanifest)|page\/[\w.-]+)$/.test(path);
  // What is fetched to be kept must come from the host, and never from an older copy.
  const wantsHost = event.request.cache === "no-store";
  if (isOwn && !wantsHost && event.request.method === "GET")
    event.respondWith(serve(event.request));
});
