// What was chosen on the first page is still there after Back or a reload, until it starts a game.
// Pages are never cached, and a browser's own memory of a form cannot tell that the form is spent.
import { read, write } from "./stored.js";

/**
 * @typedef {object} Draft
 * @property {Record<string, string>} values
 * @property {string | undefined} newest The newest match when the draft was written.
 * @property {number} starts How many times this tab had pressed Start game by then.
 */

const CHOSEN = /^(table|seat\d|rules|target|target_typed|dealer|tricks_by)$/;
const STARTS = "setup-starts";

/** @returns {number} */
const starts = () => read(STARTS) ?? 0;

/**
 * Either sign alone would mislead: a Start can fail, and another phone can start a game.
 * @param {Draft} draft
 * @param {HTMLFormElement} form
 */
const isSpent = (draft, form) => starts() > draft.starts && form.dataset.newest !== draft.newest;

/**
 * @param {string} key
 * @param {HTMLFormElement} form
 */
function save(key, form) {
  const chosen = [...new FormData(form)].filter(([name]) => CHOSEN.test(name));
  const values = Object.fromEntries(chosen.map(([name, value]) => [name, String(value)]));
  write(key, { values, newest: form.dataset.newest, starts: starts() });
}

/**
 * @param {Draft} draft
 * @param {HTMLFormElement} form
 */
function restore(draft, form) {
  for (const [name, value] of Object.entries(draft.values)) {
    const field = form.elements.namedItem(name);
    if (field && "value" in field) field.value = value;
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * For each page that has a Start game button.
 * @param {HTMLFormElement} form
 */
export function watchStart(form) {
  // Back to the answer to a POST would ask to send it again. This makes it lead to the first page.
  history.replaceState(history.state, "", form.dataset.firstPage);
  form.addEventListener("submit", ({ submitter }) => {
    if (submitter?.getAttribute("name") !== "customise") write(STARTS, starts() + 1);
  });
}

// A link to the page that is already open keeps its step of history, but is a new visit.
function isReturn() {
  const [arrival] = performance.getEntriesByType("navigation");
  return !(arrival instanceof PerformanceNavigationTiming) || arrival.type !== "navigate";
}

/**
 * A draft belongs to one step of the tab's history, so a new visit begins with a fresh form.
 * @param {HTMLFormElement} form
 */
export function keepDraft(form) {
  const key = (isReturn() && history.state?.draft) || `setup-${Date.now()}`;
  history.replaceState({ draft: key }, "");
  watchStart(form);
  // Otherwise the browser puts back its own copy of the lists and radio buttons, spent or not.
  form.autocomplete = "off";
  form.addEventListener("input", () => save(key, form));
  // Captured, so that the draft is written before this Start is counted.
  form.addEventListener("submit", () => save(key, form), { capture: true });

  /** @type {Draft | null} */
  const draft = read(key);
  if (draft && !isSpent(draft, form)) restore(draft, form);
  else if (!draft && "returned" in form.dataset) save(key, form);
}
