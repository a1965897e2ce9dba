// A tap often changes what is under the finger: a dialog closes, a page turns, a hand ends.
// So for a moment afterwards an unseen shield lies on that spot, and takes a double tap's second.
import { read, write } from "./stored.js";

const DOUBLE_TAP_MS = 400;
const STORED_AS = "last-tap";
// Their taps are meant to come quickly, one after another, in one place.
const REPEATED = "#keys button, [data-repeats] button";

/** @typedef {{ x: number, y: number, at: number }} Tap */

/** @type {HTMLElement[]} */
let shields = [];
/** @type {Tap | undefined} */
let last;
let timer = 0;

function lower() {
  for (const shield of shields) shield.remove();
  shields = [];
}

/** @param {Tap} tap */
function raise(tap) {
  lower();
  last = tap;
  // An open dialog lies above the page and everything in it, so it needs a shield of its own.
  shields = [...document.querySelectorAll("body, dialog")].map((parent) => {
    const shield = Object.assign(document.createElement("div"), { className: "shield" });
    Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    return parent.appendChild(shield);
  });
  lowerIn(tap.at + DOUBLE_TAP_MS - Date.now());
}

/** @param {number} milliseconds */
function lowerIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(lower, milliseconds);
}

/**
 * @param {number} x
 * @param {number} y
 */
function shieldPoint(x, y) {
  const tap = { x, y, at: Date.now() };
  raise(tap);
  write(STORED_AS, tap);
}

/** @param {DOMRect} box */
export function shieldKey(box) {
  shieldPoint(box.x + box.width / 2, box.y + box.height / 2);
}

// For an answer that was so slow that the finger may be on its way again.
export function shieldAgain() {
  if (last) shieldPoint(last.x, last.y);
}

addEventListener(
  "click",
  ({ target, detail, clientX, clientY }) => {
    const pressed = target instanceof Element && target.closest("a, button");
    // A click with no detail came from a keyboard.
    if (!pressed || !detail) return;
    if (pressed.matches(REPEATED)) last = { x: clientX, y: clientY, at: Date.now() };
    else shieldPoint(clientX, clientY);
  },
  true,
);

addEventListener(
  "pointerdown",
  ({ target }) => {
    // A finger that came down on the shield must lift from it too. One elsewhere has moved on.
    if (shields.some((shield) => shield === target)) lowerIn(DOUBLE_TAP_MS / 2);
    else lower();
  },
  true,
);

/** @type {Tap | null} */
const carried = read(STORED_AS);
if (carried && Math.abs(Date.now() - carried.at) < DOUBLE_TAP_MS) raise(carried);
