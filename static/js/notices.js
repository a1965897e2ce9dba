// Says plainly what is waiting, and lets the scorer settle what the server refused.
import { element } from "./pad.js";

const taps = (count) => `${count} ${count === 1 ? "tap" : "taps"}`;

function connection(fault, waiting) {
  const kept = waiting ? ` ${taps(waiting)} waiting, saved on this phone.` : "";
  const link = () => element("a", { className: "button", href: "/open/" }, "Paste a link");
  if (fault === "offline") return [element("p", {}, `No connection.${kept || " Scores may be behind."}`)];
  if (fault === "trouble") return [element("p", {}, `The server has a problem. Trying again.${kept}`)];
  if (fault === "shut out") return [element("p", {}, `Your link no longer opens this match.${kept}`), link()];
  if (fault === "watching") return [element("p", {}, `Your link no longer lets you score.${kept}`), link()];
  return waiting ? [element("p", {}, `Sending ${taps(waiting)}…`)] : [];
}

function refusal(outbox, settled) {
  const [first] = outbox.refused;
  const { message, theirs } = first.refusal;
  const alike = theirs ? [first] : outbox.refused.filter((entry) => entry.refusal.message === message);
  const button = (label, action) => {
    const onclick = () => {
      action();
      settled();
    };
    return element("button", { type: "button", className: "button", onclick }, label);
  };
  const drop = (label) => button(label, () => outbox.remove(alike));
  if (theirs) {
    const mine = button(`Use ${first.value}`, () => outbox.retry(alike, { replaces: theirs }));
    return [element("p", {}, message), drop(`Keep ${theirs}`), mine];
  }
  if (first.kind !== "tap") return [element("p", {}, message), drop("OK")];
  const held = ` Not entered: ${alike.map((entry) => entry.label).join(", ")}.`;
  return [element("p", {}, message + held), drop("Discard"), button("Try again", () => outbox.retry(alike))];
}

let shown = "";

export function drawNotices(outbox, fault, isSlow, settled) {
  const waiting = fault || isSlow ? (outbox?.waiting.length ?? 0) : 0;
  const state = JSON.stringify([fault, waiting, outbox?.refused]);
  if (state === shown) return;
  shown = state;
  const notices = [
    ["notice error", outbox?.refused.length ? refusal(outbox, settled) : []],
    ["notice", connection(fault, waiting)],
  ].filter(([, children]) => children.length);
  const drawn = notices.map(([className, children]) => element("div", { className }, ...children));
  document.getElementById("outbox").replaceChildren(...drawn);
}
