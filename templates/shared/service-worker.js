// Reopens the current match when there is no connection. Pages always come from the server first,
// and static files are fingerprinted, so nothing stale is served while the server can be reached.
const CACHE = "spades-{% release %}";
const MATCH = /^\/m\/[^/]+\/$/;
// A weak signal hangs rather than fails.
const PATIENCE_MS = 4000;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("activate", (event) => {
  const older = caches.keys().then((names) => names.filter((name) => name !== CACHE));
  const cleared = older.then((names) => Promise.all(names.map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (path.startsWith("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate" && (path === "/" || path.startsWith("/m/"))) {
    event.respondWith(open(request, path));
  }
});

async function open(request, path) {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map((each) => new URL(each.url).pathname).find((each) => MATCH.test(each));
  if (!kept) return fetch(request);

  const fresh = fetch(request).then(async (response) => {
    if (response.status === 404 && path.startsWith(kept)) await caches.delete(CACHE);
    return response;
  });
  if (path !== "/" && path !== kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => null), late]);
  if (response && response.status < 500) return response;
  return path === "/" ? Response.redirect(kept) : ((await cache.match(kept)) ?? fresh);
}
