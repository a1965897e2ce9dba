// The table screen: a tap shows at once and joins the outbox; htmx swaps in what the server answers.
import { forgetPage, keepAwake, keepPage } from "./device.js";
import { fingersLifted } from "./fingers.js";
import { drawNotices } from "./notices.js";
import { Outbox } from "./outbox.js";
import { asking, drawPad, nameOf } from "./pad.js";
import { dealName, displaced, parts, project } from "./prompts.js";
import { runSheets, sheetIsOpen } from "./sheets.js";
import { Sync } from "./sync.js";
import "./typing.js";

const SLOW_MS = 1500;
const $ = (id) => document.getElementById(id);
const { match, url, watching } = $("table").dataset;
const outbox = watching === undefined ? new Outbox(match) : null;

let plan = JSON.parse($("plan").textContent);
// The seat or count that the scorer turned to, when it is not the next in order.
let chosen = plan.ask;
let nextGame = plan.next;
let waitingSince = Date.now();

const waiting = () => outbox?.waiting ?? [];
const sync = new Sync(outbox, { pollUrl, ready: fingersLifted, show, report });

function pollUrl(stale) {
  return `${url}?${new URLSearchParams({ v: stale ? "" : plan.stamp, ...(chosen && { ask: chosen }) })}`;
}

function draw() {
  if (plan.steps) drawPad(plan, project(plan, waiting()), chosen);
  // An offer about this deal must not outlive taps that have moved on from it.
  if (waiting().length) $("notice")?.querySelector("[data-now]")?.remove();
}

function report() {
  drawNotices(outbox, sync.fault, Date.now() - waitingSince > SLOW_MS, changed);
  if (sync.fault === "shut out") forgetPage();
}

function changed() {
  draw();
  report();
  sync.poke({ stale: true });
}

function keepingScroll(swap) {
  const ledger = $("ledger");
  // The ledger is a reversed column, so it rests at 0 and follows new hands from there.
  const fromTop = ledger?.scrollTop < -1 && ledger.scrollHeight + ledger.scrollTop;
  swap();
  if (fromTop) ledger.scrollTop = fromTop - ledger.scrollHeight;
}

function show({ content, plan: fresh }) {
  if (fresh.release !== plan.release) return location.reload();
  const before = plan;
  plan = fresh;
  if (chosen && !waiting().length) {
    const { slot } = asking(plan, plan.deal, chosen);
    const stillOpen = !plan.over && plan.steps && dealName(plan.deal) === dealName(chosenIn);
    if (!stillOpen || displaced(plan.deal, slot) !== displaced(chosenIn, slot)) chosen = "";
  }
  const isCurrent = !waiting().length && chosen === plan.ask;
  if (!isCurrent && $("keypad")) content.getElementById("pad").remove();
  $("plan").replaceChildren(...content.getElementById("plan").childNodes);
  const partials = [...content.querySelectorAll("[hx-swap-oob]")].map((part) => part.outerHTML);
  keepingScroll(() => htmx.swap($("table"), partials.join(""), { swapStyle: "none", settleDelay: 0 }));
  if (!isCurrent) draw();
  if (!isCurrent && !waiting().length) sync.poke({ stale: true });

  if (plan.announcement !== before.announcement) $("announcement").textContent = plan.announcement;
  if (plan.next && plan.next !== nextGame && !sheetIsOpen() && !outbox?.entries.length) location.assign(plan.next);
  nextGame = plan.next;
  settleIn();
}

function settleIn() {
  keepAwake(!plan.over);
  if (outbox) keepPage(url);
}

let chosenIn = plan.deal;

function press(button) {
  const { deal } = project(plan, waiting());
  if (!waiting().length) waitingSince = Date.now();
  if (button.name === "ask") {
    [chosen, chosenIn] = [button.value, deal];
  } else if (button.name === "change") {
    outbox.add({ kind: button.id, change: button.value });
    chosen = "";
  } else {
    const { slot } = asking(plan, deal, chosen);
    const { asks, who } = parts(slot);
    const { value } = button;
    const label = `${nameOf(plan, deal, who)} ${asks} ${value}`;
    outbox.add({ kind: "tap", deal: dealName(deal), slot, value, replaces: displaced(deal, slot), label });
    $("ledger").scrollTop = 0;
    chosen = "";
  }
  draw();
  sync.poke({ stale: Boolean(chosen) });
  setTimeout(report, SLOW_MS + 50);
}

$("pad").addEventListener("click", (event) => {
  const button = event.target.closest("#keys button");
  if (!button) return;
  event.preventDefault();
  press(button);
});

async function sent() {
  while (waiting().length && !sync.fault) await new Promise((resolve) => setTimeout(resolve, 30));
}

runSheets(sent, () => sync.poke({ stale: true }));
document.addEventListener("visibilitychange", () => keepAwake(!plan.over));
// Another tab of this phone has tapped, or has had a tap answered.
addEventListener("storage", changed);
if (waiting().length) draw();
report();
settleIn();
sync.run();
