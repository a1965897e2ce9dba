// One conversation with the server at a time: send the oldest waiting tap, or else poll.
// Answers therefore arrive in order, and an older state never replaces a newer one.
import { call, unpack } from "./outbox.js";

const POLL_MS = 1000;
const IDLE_AFTER_MS = 10 * 60_000;
const IDLE_POLL_MS = 5000;
const LONGEST_BACKOFF_MS = 8000;

export class Sync {
  // "offline", "trouble" (the server answered with an error), "shut out", or null.
  fault = null;
  #failures = 0;
  #active = Date.now();
  #stale = false;
  #wake = () => {};

  // `screen` gives `pollUrl(stale)`, `ready()`, `show(answer, asked)` and `report()`.
  constructor(outbox, screen) {
    Object.assign(this, { outbox, screen });
    for (const name of ["online", "pageshow", "storage"]) addEventListener(name, () => this.poke());
    document.addEventListener("visibilitychange", () => this.poke());
  }

  poke({ stale = false } = {}) {
    this.#stale ||= stale;
    this.#active = Date.now();
    this.#wake();
  }

  async run() {
    for (;;) {
      const [entry] = this.outbox.waiting;
      let poked = false;
      const poll = new AbortController();
      // A tap does not queue behind a poll.
      this.#wake = () => {
        poked = true;
        if (this.outbox.waiting.length) poll.abort();
      };
      if (entry || !document.hidden) await this.#exchange(entry, poll.signal);
      const more = this.outbox.waiting.length && !this.fault;
      if (!more && !poked) await this.#rest();
    }
  }

  #rest() {
    const idle = Date.now() - this.#active > IDLE_AFTER_MS;
    const backoff = Math.min(500 * 2 ** this.#failures, LONGEST_BACKOFF_MS);
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (document.hidden && !this.outbox.waiting.length) return;
      setTimeout(resolve, this.fault ? backoff : idle ? IDLE_POLL_MS : POLL_MS);
    });
  }

  async #exchange(entry, cancelled) {
    const stale = this.#stale;
    if (!entry) this.#stale = false;
    let status, answer;
    try {
      const asked = entry ? this.outbox.send(entry) : call(this.screen.pollUrl(stale), { cancelled });
      const response = await asked;
      [status, answer] = [response.status, unpack(await response.text())];
      // A CSRF cookie that went missing comes back with the next look at the table.
      if (status === 403 && response.headers.has("X-Stale-Form")) status = (await call(this.screen.pollUrl(true))) && 500;
    } catch {
      this.#stale ||= stale;
      return cancelled.aborted && !entry ? undefined : this.#settle("offline");
    }
    if (answer) {
      await this.screen.ready();
      if (entry) this.outbox.answered(entry, answer.plan.refusal);
      this.#active = Date.now();
      this.screen.show(answer, stale && !entry);
    } else if (entry && status === 403) {
      this.outbox.answered(entry, { message: "Your link no longer lets you score." });
      this.poke({ stale: true });
      return this.#settle(null);
    }
    if (status === 404 && this.outbox.waiting.length) this.outbox.holdAll({ message: "This phone could not open the match." });
    this.#settle(answer || status === 204 ? null : status === 404 ? "shut out" : "trouble");
  }

  #settle(fault) {
    this.fault = fault;
    this.#failures = fault ? this.#failures + 1 : 0;
    this.screen.report();
  }
}
