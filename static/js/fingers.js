// Holds updates back while a finger is down, so that no key changes or moves under it.
const down = new Set();
// A touch's click comes a moment after the finger lifts.
const CLICK_MS = 120;
let waiters = [];

function lift(pointer) {
  if (pointer === undefined) down.clear();
  else down.delete(pointer);
  if (down.size) return;
  for (const resolve of waiters) resolve();
  waiters = [];
}

let lifting;
addEventListener("pointerdown", (event) => {
  clearTimeout(lifting);
  if (event.isPrimary) down.clear();
  if (event.button === 0 && event.target.closest("#table")) down.add(event.pointerId);
}, true);
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, (event) => (lifting = setTimeout(lift, CLICK_MS, event.pointerId)), true);
}
addEventListener("click", (event) => setTimeout(lift, 0, event.pointerId), true);
addEventListener("blur", () => lift());

export const fingersLifted = () => (down.size ? new Promise((resolve) => waiters.push(resolve)) : Promise.resolve());
