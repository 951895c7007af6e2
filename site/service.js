// Serves the page from what has been kept, when the network does not. The worker finds kept tables itself.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(service.registration.scope);

/** A network that has not answered by then is taken to be gone. */
const PATIENCE = 3000;

/** @param {Request} request */
async function serve(request) {
  const stored = await caches.match(
    request.mode === "navigate" ? new URL("index.html", root) : request.url,
  );
  if (!stored) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.ok ? response : stored),
    () => stored,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, stored))]);
}

service.addEventListener("activate", (event) => event.waitUntil(service.clients.claim()));
service.addEventListener("fetch", (event) => {
  const path = new URL(event.request.url).pathname.slice(root.pathname.length);
  const isOwn = /^(|index\.html|[\w.]+\.(json|webmanifest)|page\/[\w.-]+)$/.test(path);
  if (isOwn && event.request.method === "GET") event.respondWith(serve(event.request));
});
