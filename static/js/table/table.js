// The table screen: a tap shows at once and joins the outbox; htmx swaps in what the server answers.
import { announce } from "./announce.js";
import { forgetPage, keepPage } from "./device.js";
import { fingersLifted } from "./fingers.js";
import { drawNotices } from "./notices.js";
import { Outbox } from "./outbox.js";
import { asking, drawPad, nameOf } from "./pad.js";
import { dealName, displaced, openSlots, parts, project } from "./prompts.js";
import { runSheets, sheetIsOpen, unreachable } from "./sheets.js";
import { shieldKey } from "../shield.js";
import { Sync } from "./sync.js";
import "./typing.js";

const SLOW_MS = 1500;
const SHEET_WAITS_MS = 6000;
// How long a thumb that was already on its way takes to land.
const REACTION_MS = 700;

const $ = (id) => document.getElementById(id);
const { match, url } = $("table").dataset;
const outbox = new Outbox(match);

let plan = JSON.parse($("plan").textContent);
// The seat or count that the scorer turned to, when it is not the next in order, and in which deal.
let [chosen, chosenIn] = [plan.ask, plan.deal];
// What the keypad is asking, and for a moment after another phone moved it on, what it was asking.
let [question, formerly] = [null, null];
let waitingSince = Date.now();
// Someone who opens an old game means to see it.
let follows = !plan.next;
let sleepLine = "";
// The keys do not wait for this, and plain HTTP has no use for it.
const awake = navigator.wakeLock && import("./awake.js").catch(() => null);

const waiting = () => outbox.waiting;
const sync = new Sync(outbox, { pollUrl, ready: fingersLifted, show, report });

function pollUrl(stale) {
  return `${url}?${new URLSearchParams({ v: stale ? "" : plan.stamp, ...(chosen && { ask: chosen }) })}`;
}

function readQuestion() {
  if (!$("keypad")) return null;
  const { deal, waits } = project(plan, waiting());
  const keys = [...$("keypad").querySelectorAll("[name=value]")].map((key) => [key.id, key.value]);
  return waits ? null : { deal, slot: asking(plan, deal, chosen).slot, values: Object.fromEntries(keys) };
}

function draw() {
  if (plan.steps && (waiting().length || !plan.over)) drawPad(plan, project(plan, waiting()), chosen);
  // An offer about this deal must not outlive taps that have moved on from it.
  if (waiting().length) $("notice")?.querySelector("[data-now]")?.remove();
  question = plan.steps && readQuestion();
}

function report() {
  drawNotices(outbox, plan, sync.fault, Date.now() - waitingSince > SLOW_MS, sleepLine, changed);
  $("pad").inert = sync.fault === "shut out";
  if (sync.fault === "shut out") forgetPage();
  follows ||= !plan.next || plan.calledOff;
  if (follows && plan.next && !sync.fault && !sheetIsOpen() && !outbox.entries.length) leaveFor(plan.next);
}

let leaving = false;
function leaveFor(address) {
  // Back must not lead to a rematch that was called off, only to be sent on again.
  if (!leaving) location[plan.calledOff ? "replace" : "assign"](address);
  leaving = true;
}

function changed() {
  draw();
  report();
  sync.poke({ stale: true });
}

function swap(content) {
  const ledger = $("ledger");
  // The ledger is a reversed column, so it rests at 0 and follows new hands from there.
  const fromTop = ledger?.scrollTop < -1 && ledger.scrollHeight + ledger.scrollTop;
  $("plan").replaceChildren(...content.getElementById("plan").childNodes);
  const partials = [...content.querySelectorAll("[hx-swap-oob]")].map((part) => part.outerHTML);
  htmx.swap($("table"), partials.join(""), { swapStyle: "none", settleDelay: 0 });
  if (fromTop) ledger.scrollTop = fromTop - ledger.scrollHeight;
}

function choiceStands() {
  if (plan.over || !plan.steps || dealName(plan.deal) !== dealName(chosenIn)) return false;
  const { slot } = asking(plan, plan.deal, chosen);
  const isWanted = parts(slot).asks === "bid" || openSlots(plan, plan.deal).includes(slot);
  return isWanted && displaced(plan.deal, slot) === displaced(chosenIn, slot);
}

function linger(old) {
  formerly = old;
  $("keypad").ariaDisabled = "true";
  setTimeout(() => formerly === old && stopLingering(), REACTION_MS);
}

function stopLingering() {
  formerly = null;
  $("keypad")?.removeAttribute("aria-disabled");
}

// `asked` is true when this phone wanted the update, having just changed something itself.
function show({ content, plan: fresh }, asked) {
  if (fresh.release !== plan.release) return location.reload();
  const [before, old, hadKeys] = [plan, formerly ?? question, Boolean($("keypad"))];
  plan = fresh;
  if (chosen && !waiting().length && !choiceStands()) chosen = "";
  const isCurrent = !plan.steps || (!waiting().length && chosen === plan.ask);
  if (!isCurrent && hadKeys) content.getElementById("pad").remove();
  swap(content);
  if (isCurrent) question = readQuestion();
  else draw();
  if (!isCurrent && !waiting().length && plan.stamp !== before.stamp) sync.poke({ stale: true });

  const moved = old && question && (old.slot !== question.slot || dealName(old.deal) !== dealName(question.deal));
  if (moved && !asked) linger({ ...old });
  else stopLingering();
  $("pad").classList.toggle("just-ended", plan.over && hadKeys);
  settleIn();
}

// The line takes room, so it comes and goes only between taps.
async function showSleepLine(line) {
  await fingersLifted();
  sleepLine = line;
  report();
}

function settleIn() {
  announce(plan.announcement);
  awake?.then((module) => module?.keepAwake(!plan.over, showSleepLine));
  keepPage(url);
}

function tap({ deal, slot }, value) {
  const { asks, who } = parts(slot);
  const entry = `${nameOf(plan, deal, who)} ${asks} ${value}`;
  const replaces = displaced(deal, slot);
  const label = replaces && replaces !== value ? `Hand ${plan.handsBefore + deal.position}: ${entry}, not ${replaces}` : entry;
  if (deal.entries[slot] !== value) outbox.add({ kind: "tap", deal: dealName(deal), slot, value, replaces, label, seen: plan.version });
}

function press(button) {
  if ($("pad").inert) return;
  const meant = formerly?.values[button.id];
  const [box, inHand] = [button.getBoundingClientRect(), question?.deal.position];
  if (!waiting().length) waitingSince = Date.now();
  if (meant) tap(formerly, meant);
  else if (button.name === "change") outbox.add({ kind: button.id, change: button.value });
  else if (button.name === "value") tap(question, button.value);
  [chosen, chosenIn] = [button.name === "ask" && !meant ? button.value : "", question?.deal];
  stopLingering();
  draw();
  const endsHand = button.name === "value" && question?.deal.position !== inHand;
  if (endsHand || button.matches("#keypad .word[name=ask]:not(.dim)")) shieldKey(box);
  // The tap is safe in the outbox, so the next prompt is painted before anything else is done.
  requestAnimationFrame(() =>
    setTimeout(() => {
      if (button.name === "value") $("ledger").scrollTop = 0;
      sync.poke({ stale: !waiting().length });
      announce(plan.announcement);
    }),
  );
  setTimeout(report, SLOW_MS + 50);
}

async function sent() {
  const until = Date.now() + SHEET_WAITS_MS;
  sync.poke();
  while (waiting().length && navigator.onLine && Date.now() < until) await new Promise((resolve) => setTimeout(resolve, 30));
  return !waiting().length || sync.fault === "shut out";
}

$("pad").addEventListener("click", (event) => {
  const button = event.target.closest("#keys button");
  if (!button) return;
  event.preventDefault();
  press(button);
});
// A touch is taken as it lifts. Its click would come later, and never while another thumb is down.
$("pad").addEventListener("touchend", (event) => {
  const button = event.target.closest("#keypad button:enabled");
  if (!button || !event.cancelable) return;
  const { clientX: x, clientY: y } = event.changedTouches[0];
  const { left, right, top, bottom } = button.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) return;
  event.preventDefault();
  press(button);
});
// On plain HTTP, a page that fails to load would take the table away with it.
$("table").addEventListener("click", (event) => {
  const isOffline = !navigator.onLine || sync.fault === "offline";
  if (!isOffline || !event.target.closest("a:not([data-sheet])")) return;
  event.preventDefault();
  unreachable();
});
// Another tab of this phone has tapped, or has had a tap answered.
addEventListener("storage", changed);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

runSheets(sent, () => sync.poke({ stale: true }));
if (waiting().length || $("keys")?.hasAttribute("data-ahead")) draw();
else question = readQuestion();
report();
settleIn();
sync.run();
