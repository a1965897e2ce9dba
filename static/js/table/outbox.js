// Taps wait here, on the phone, in order, until the server has answered each.
// An entry that the server refused stays too, with its `refusal`, until the scorer settles it.
const PREFIX = "outbox:";
const TIMEOUT_MS = 8000;
// Where a browser refuses storage, taps still wait for as long as the page is open.
const unsaved = new Map();

export function newRequest() {
  // crypto.randomUUID is missing on plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export function call(url, { cancelled, ...options } = {}) {
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  const stop = new AbortController();
  setTimeout(() => stop.abort(), TIMEOUT_MS);
  cancelled?.addEventListener("abort", () => stop.abort());
  return fetch(url, { signal: stop.signal, headers, ...options });
}

// The partials in an answer, and the plan that came with them. Null for any other page.
export function unpack(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const plan = content.getElementById("plan");
  return plan && { html, content, plan: JSON.parse(plan.textContent) };
}

export class Outbox {
  constructor(match) {
    this.match = match;
    this.key = PREFIX + match;
  }

  // Read afresh each time, since another tab may share it.
  get entries() {
    try {
      return unsaved.get(this.key) ?? JSON.parse(localStorage.getItem(this.key)) ?? [];
    } catch {
      return [];
    }
  }

  set entries(entries) {
    try {
      if (entries.length) localStorage.setItem(this.key, JSON.stringify(entries));
      else localStorage.removeItem(this.key);
      unsaved.delete(this.key);
    } catch {
      unsaved.set(this.key, entries);
    }
  }

  get waiting() {
    return this.entries.filter((entry) => !entry.refusal);
  }

  get refused() {
    return this.entries.filter((entry) => entry.refusal);
  }

  add(entry) {
    this.entries = [...this.entries, { ...entry, request: newRequest() }];
  }

  remove(entries) {
    const gone = new Set(entries.map((entry) => entry.request));
    this.entries = this.entries.filter((entry) => !gone.has(entry.request));
  }

  // Sends these again with `changes`, and after them whatever they may have been holding up.
  // All keep their ids: the server stored nothing when it refused them.
  retry(entries, changes = {}) {
    const chosen = new Set(entries.map((entry) => entry.request));
    const again = this.refused.filter((entry) => chosen.has(entry.request) || (entry.kind === "tap" && !entry.refusal.theirs));
    this.remove(again);
    const fresh = (entry) => ({ ...entry, ...(chosen.has(entry.request) && changes), refusal: undefined, keeps: undefined });
    this.entries = [...this.entries, ...again.map(fresh)];
  }

  send({ kind, request, deal, slot, value, replaces, keeps = "", seen = "", change }) {
    const fields = kind === "tap" ? { request, deal, slot, value, replaces, keeps, seen } : { request, change };
    return call(`/m/${this.match}/${kind}/`, { method: "POST", body: new URLSearchParams(fields) });
  }

  // They then land only if the scorer asks, however much later a link comes.
  holdAll(refusal) {
    this.entries = this.entries.map((entry) => ({ ...entry, refusal: entry.refusal ?? refusal }));
  }

  answered(sent, refusal) {
    if (!refusal) return this.remove([sent]);
    const tap = sent.kind === "undo" && this.refused.find((entry) => entry.request === sent.change);
    // Taking back a refused tap settles it, unless it was then redone.
    const redo = this.waiting.find((entry) => entry.kind === "redo" && entry.change === sent.change);
    if (tap) return this.remove([sent, redo ?? tap]);
    this.entries = this.entries.map((entry) => (entry.request === sent.request ? { ...entry, refusal } : entry));
  }
}
