// What only a secure context allows: a match that reopens offline.
const cacheName = `spades-${document.documentElement.dataset.release}`;

function pageAsShown() {
  const copy = document.documentElement.cloneNode(true);
  copy.querySelector("dialog").removeAttribute("open");
  for (const passing of copy.querySelectorAll("#sheet, #outbox")) passing.replaceChildren();
  for (const shield of copy.querySelectorAll(".shield")) shield.remove();
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(`<!DOCTYPE html>${copy.outerHTML}`, { headers });
}

async function keep(url) {
  await navigator.serviceWorker.register("/service-worker.js");
  const cache = await caches.open(cacheName);
  const kept = (await cache.keys()).map((each) => new URL(each.url).pathname);
  await Promise.all(kept.filter((path) => path.startsWith("/m/") && path !== url).map((path) => cache.delete(path)));
  await cache.put(url, pageAsShown());
  const used = new Set(performance.getEntriesByType("resource").map((each) => new URL(each.name).pathname));
  await cache.addAll([...used].filter((path) => path.startsWith("/static/") && !kept.includes(path)));
}

// In turn, so that a page being kept cannot outlast the order to forget it.
let queue = Promise.resolve();
const inTurn = (job) => navigator.serviceWorker && (queue = queue.then(job).catch(() => {}));

// Keeps the page as it now stands for the service worker, in place of any other match.
export const keepPage = (url) => inTurn(() => keep(url));
export const forgetPage = () => inTurn(() => caches.delete(cacheName));
