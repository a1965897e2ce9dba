// Holds updates back while a finger is down, so that no key changes or moves under it.
const down = new Set();
// A touch's click comes a moment after the finger lifts.
const CLICK_MS = 120;
let waiters = [];

function lift() {
  if (down.size) return;
  for (const resolve of waiters) resolve();
  waiters = [];
}

let lifting;
addEventListener("pointerdown", (event) => {
  if (event.isPrimary) down.clear();
  if (event.button === 0 && event.target.closest("#table")) down.add(event.pointerId);
}, true);
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, (event) => {
    down.delete(event.pointerId);
    clearTimeout(lifting);
    lifting = setTimeout(clicked, CLICK_MS);
  }, true);
}
function clicked() {
  lifting = undefined;
  lift();
}
addEventListener("click", () => setTimeout(clicked), true);
addEventListener("blur", () => {
  down.clear();
  clicked();
});

export const fingersLifted = () => (down.size || lifting ? new Promise((resolve) => waiters.push(resolve)) : Promise.resolve());
