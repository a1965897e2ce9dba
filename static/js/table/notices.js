// Says plainly what is waiting, and lets the scorer settle what the server refused.
import { element } from "./pad.js";
import { dealName, parts } from "./prompts.js";

const taps = (count) => `${count} ${count === 1 ? "tap" : "taps"}`;

function connection(fault, waiting) {
  const kept = waiting ? ` ${taps(waiting)} waiting, saved on this phone.` : "";
  const link = (href, label) => element("a", { className: "button", href }, label);
  if (fault === "offline") return [element("p", {}, `No connection.${kept || " Scores may be behind."}`)];
  if (fault === "trouble") return [element("p", {}, `The server cannot save just now. Trying again.${kept}`)];
  if (fault === "shut out") return [element("p", {}, `This match is gone, or your link was replaced.${kept}`), link("/", "See other games"), link("/open/", "Paste a link")];
  return waiting ? [element("p", {}, `Sending ${taps(waiting)}…`)] : [];
}

const TAKE_BACK_MS = 10_000;
let discarded = [];

// One hand's refused taps at a time, oldest first.
function refusal(outbox, plan, button) {
  const { refused } = outbox;
  const [first] = refused;
  const { message, theirs } = first.refusal;
  if (first.kind !== "tap") return [element("p", {}, message), button("OK", () => outbox.remove([first]))];

  const hand = refused.filter((entry) => entry.deal === first.deal);
  const isFresh = plan.deal && !Object.keys(plan.deal.entries).length && !outbox.waiting.length;
  const canMove = isFresh && !plan.over && first.deal !== dealName(plan.deal) && parts(first.slot).asks === "bid";
  const moved = () => outbox.retry(hand, { deal: dealName(plan.deal), replaces: "", seen: plan.version });
  const move = canMove && button(`Enter as hand ${plan.handsBefore + plan.deal.position}`, moved);
  if (theirs) {
    const keep = button(`Keep ${theirs}`, () => {
      // The server is asked, since the other phone may have changed it again.
      outbox.remove([first]);
      outbox.add({ ...first, refusal: undefined, keeps: theirs });
    });
    const mine = button(`Use ${first.value}`, () => outbox.retry([first], { replaces: theirs }));
    return [element("p", {}, message), keep, mine, ...(move ? [move] : [])];
  }
  const later = refused.length - hand.length;
  const held = ` Not entered: ${hand.map((entry) => entry.label).join(", ")}.${later ? ` ${taps(later)} more behind these.` : ""}`;
  const discard = button("Discard", () => {
    outbox.remove((discarded = hand));
    setTimeout(() => discarded === hand && document.getElementById("taken-back")?.click(), TAKE_BACK_MS);
  });
  return [element("p", { tabIndex: 0 }, message + held), discard, move || button("Try again", () => outbox.retry(hand))];
}

function takeBack(outbox, button) {
  const back = button("Keep them", () => {
    outbox.entries = [...discarded, ...outbox.entries];
    discarded = [];
  });
  const close = Object.assign(button("✕", () => (discarded = [])), { id: "taken-back", className: "close", ariaLabel: "Close" });
  return [element("p", {}, `${taps(discarded.length)} discarded.`), back, close];
}

let shown = "";

export function drawNotices(outbox, plan, fault, isSlow, sleepLine, settled) {
  const waiting = fault || isSlow ? outbox.waiting.length : 0;
  const refused = outbox.refused;
  const state = JSON.stringify([fault, waiting, sleepLine, refused, discarded, refused.length && [plan.stamp, outbox.waiting.length]]);
  if (state === shown) return;
  shown = state;
  const button = (label, action) => {
    const onclick = () => {
      action();
      settled();
    };
    return element("button", { type: "button", className: "button", onclick }, label);
  };
  const notices = [
    ["notice brief", sleepLine ? [element("p", {}, sleepLine)] : []],
    ["notice brief", discarded.length ? takeBack(outbox, button) : []],
    ["notice error", refused.length ? refusal(outbox, plan, button) : []],
    ["notice", connection(fault, waiting)],
  ].filter(([, children]) => children.length);
  const drawn = notices.map(([className, children]) => element("div", { className }, ...children));
  document.getElementById("outbox").replaceChildren(...drawn);
}
