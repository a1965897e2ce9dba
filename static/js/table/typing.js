// A keyboard presses the same keys: digits, N for nil, B for blind, Backspace to undo.
const SECOND_DIGIT_MS = 600;
let first = "";
let timer;

function keys() {
  const pad = document.querySelector("dialog[open]") ?? document.getElementById("pad");
  return [...pad.querySelectorAll(".keys button")].map((key) => [key.firstChild.textContent.trim(), key]);
}

const press = (wanted) => keys().find(([label]) => wanted(label))?.[1].click();

function finish() {
  clearTimeout(timer);
  const typed = first;
  first = "";
  if (typed) press((label) => label === typed);
}

function digit(typed) {
  if (first && keys().some(([label]) => label === first + typed)) {
    first += typed;
    return finish();
  }
  finish();
  if (typed === "0") return press((label) => /^(0|Nil)/.test(label));
  first = typed;
  const couldGrow = keys().some(([label]) => label.length > 1 && label.startsWith(typed));
  if (couldGrow) timer = setTimeout(finish, SECOND_DIGIT_MS);
  else finish();
}

addEventListener("pointerdown", finish, true);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("input, select, textarea")) return;
  const key = event.key.toLowerCase();
  if (/^\d$/.test(key)) return digit(key);
  if (first && (key === "enter" || key === " ")) event.preventDefault();
  finish();
  if (key === "n") press((label) => label.startsWith("Nil"));
  if (key === "b") press((label) => label.startsWith("Blind"));
  if (key === "backspace" && !document.querySelector("dialog[open]")) document.getElementById("undo")?.click();
});
