// Draws the keypad while taps are on their way. Once they land, the server's own takes its place.
import { shortened } from "./names.js";
import { bidsItself, leftOf, openSlots, parts, slots, sum } from "./prompts.js";
import { status, tricksIn } from "./sizes.js";

const $ = (id) => document.getElementById(id);
const title = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const isCounting = (deal) => Object.keys(deal.entries).some((slot) => slot.startsWith("took"));

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// What is being asked: the scorer's own choice, spelled "slot/mode/armed", or else the next slot.
export function asking(plan, deal, chosen) {
  const [slot, mode = "", armed = ""] = chosen ? chosen.split("/") : openSlots(plan, deal);
  return chosen ? { slot, mode, armed } : { slot, mode: "", armed: "" };
}

const namesIn = (plan, deal) => plan.names[deal.position > plan.deal.position ? 1 : 0];
export const nameOf = (plan, deal, who) => new Map(namesIn(plan, deal)).get(who).join("");

function turnTo(button, ask) {
  button.setAttribute("form", "turn");
  return Object.assign(button, { name: "ask", value: ask });
}

function bidKeys(plan, deal, { slot, mode }) {
  const { side, seat } = parts(slot);
  const numbers = Array.from({ length: tricksIn(plan, deal) }, (_, index) => String(index + 1));
  if (mode === "blind") {
    const keys = [null, ...numbers.map((label) => ({ label, value: `blind ${label}`, note: "blind" }))];
    keys[plan.cells - 1] = { label: "Back", ask: `${slot}//`, style: "word" };
    return keys;
  }
  const first = leftOf(plan, deal.dealer).find((each) => each % plan.sides === Number(side));
  const canSplit = !(`bid.${side}` in deal.entries && isCounting(deal));
  const nil = (value) => {
    if (seat !== undefined) return { label: title(value), value, style: "word" };
    return canSplit ? { label: `${title(value)}…`, ask: `bid.${side}.${first}//`, style: "word" } : null;
  };
  const keys = [plan.nil ? nil("nil") : { label: "0", value: "0" }, ...numbers.map((label) => ({ label, value: label }))];
  keys.length = plan.fullHand + 1;
  if (plan.blindNil) keys.push(nil("blind nil"));
  if (plan.blindNumber) keys.push({ label: "Blind…", ask: `${plan.solo ? slot : `bid.${side}`}/blind/`, style: "word" });
  return keys;
}

function doubted(key, { slot, mode, armed }, flaws) {
  if (!key || !flaws[key.value]) return key;
  if (key.value === armed) return { ...key, note: "confirm", style: `${key.style ?? ""} armed` };
  return { label: key.label, ask: `${slot}/${mode}/${key.value}`, note: flaws[key.value][0], style: `${key.style ?? ""} dim` };
}

function drawKeys(keys, plan, waits) {
  const drawn = Array.from({ length: plan.cells }, (_, index) => {
    const key = keys[index];
    if (!key) return element("span");
    const looks = { id: `key-${index}`, className: key.style ?? "", disabled: waits };
    const button = element("button", looks, `${key.label} `, element("small", {}, key.note ?? ""));
    return key.ask ? turnTo(button, key.ask) : Object.assign(button, { name: "value", value: key.value });
  });
  replace($("keypad"), drawn);
}

// A node that is already right stays, and with it a second finger's tap and the keyboard's focus.
function replace(parent, drawn) {
  drawn.forEach((node, index) => {
    const old = parent.children[index];
    if (!old) parent.append(node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
  while (parent.children.length > drawn.length) parent.lastElementChild.remove();
}

function drawChips(plan, deal, asked) {
  const seats = leftOf(plan, deal.dealer).map((seat) => `${seat % plan.sides}.${seat}`);
  const bidding = slots(plan, deal);
  const { asks, side, seat } = parts(asked);
  const together = (team) => (asks === "bid" && team === side ? seat === undefined : bidding.includes(`bid.${team}`));
  const chipOf = (who) => (together(who[0]) ? who[0] : who);
  const tag = (who) => {
    const [holder, role] = [[seats.at(-1), "deals"], [seats[0], "leads"]].find(([each]) => chipOf(each) === who) ?? [];
    return !holder ? "" : holder === who ? role : `${nameOf(plan, deal, holder)} ${role}`;
  };
  const drawn = namesIn(plan, deal).filter(([who]) => seats.map(chipOf).includes(who)).map(([who, pieces], index) => {
    const looks = { id: `chip-${index}`, className: `chip side-${who[0]}`, disabled: bidsItself(plan, deal) };
    const name = shortened(pieces);
    const value = title(deal.entries[`bid.${who}`] ?? "");
    const bid = element("b", { className: value.length > 3 ? "word" : "" }, value);
    const chip = element("button", looks, name, " ", bid, " ", element("small", {}, tag(who)));
    if (asked === `bid.${who}`) chip.setAttribute("aria-current", "true");
    return turnTo(chip, chip.disabled ? "" : `bid.${who}//`);
  });
  replace($("chips"), drawn);
}

function drawUndo({ undo: [undo], redo: [redo] }) {
  Object.assign($("undo"), { value: undo?.request ?? "", disabled: !undo });
  $("undo").lastElementChild.textContent = undo?.label ?? "";
  Object.assign($("redo"), { value: redo?.request ?? "", hidden: !redo, ariaLabel: `Redo ${redo?.label ?? ""}` });
}

export function drawPad(plan, table, chosen) {
  if ($("spare-keypad")) $("pad").replaceChildren($("spare-keypad").content);
  if (!$("keypad")) return;
  drawUndo(table);
  const { deal, waits } = table;
  const focused = document.activeElement;
  $("keys").dataset.ahead = "";
  const ask = asking(plan, deal, chosen);
  const slot = parts(ask.slot);
  const isThisDeal = deal.position === plan.deal.position && deal.redeals === plan.deal.redeals;
  const flaws = slot.asks === "bid" ? (isThisDeal ? plan.flaws : plan.freshFlaws)[slot.who] : {};
  const most = tricksIn(plan, deal) - sum(deal, "took");
  const due = openSlots(plan, deal);
  const least = due.length === 1 ? most : 0;
  const counts = () => Array.from({ length: most + 1 }, (_, count) => count >= least && { label: `${count}`, value: `${count}` });
  drawKeys(slot.asks === "bid" ? bidKeys(plan, deal, ask).map((key) => doubted(key, ask, flaws)) : counts(), plan, waits);
  $("keypad").classList.toggle("bid", slot.asks === "bid");
  $("keypad").classList.toggle("took", slot.asks === "took");
  drawChips(plan, deal, ask.slot);

  const verb = slot.asks === "took" ? "took…" : slot.seat === undefined ? "bid" : "bids";
  const prompt = `${nameOf(plan, deal, slot.who)} ${verb}${ask.mode && " blind"}`;
  $("prompt").textContent = waits ? "Waiting for the server…" : prompt;
  const soFar = { bid: sum(deal, "bid"), taken: sum(deal, "took"), isCounting: isCounting(deal), bidsItself: bidsItself(plan, deal) };
  $("status").textContent = status(plan, deal, soFar);
  $("hint").textContent = flaws[ask.armed] ? title(`${flaws[ask.armed][1]}: tap it again to allow it`) : "";
  Object.assign($("skip"), { hidden: slot.asks === "bid" || due.length === 1, value: `${due[(due.indexOf(ask.slot) + 1) % due.length]}//` });
  $("back").hidden = slot.asks !== "bid" || ask.slot === due[0];
  const heading = $("heading").firstElementChild;
  heading.textContent = heading.textContent.replace(/^[^/]*/, `Hand ${plan.handsBefore + deal.position}`);
  // Focusing lays the page out, so it comes last, and only if the key under it was replaced.
  if (focused && !focused.isConnected) requestAnimationFrame(() => $(focused.id)?.focus({ preventScroll: true }));
}
