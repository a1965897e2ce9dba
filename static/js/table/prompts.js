// What the keypad asks next, from the order that the server sent. It holds no scoring rule.
// A slot is spelled "bid.SIDE.SEAT" or "took.SIDE", as in games/core/deals.py.
import { tricksIn } from "./sizes.js";

export function parts(slot) {
  const [asks, side, seat] = slot.split(".");
  return { asks, side, seat, who: slot.slice(asks.length + 1) };
}

export const dealName = (deal) => `${deal.position}.${deal.redeals}`;
export const bidsItself = (plan, deal) => plan.firstBidsItself && deal.position === 1;
export const isNil = (plan, bid) => bid === "nil" || bid === "blind nil" || (plan.nil && bid === "0");

export function leftOf(plan, dealer) {
  const lead = plan.seating.indexOf(dealer) + 1;
  return [...plan.seating.slice(lead), ...plan.seating.slice(0, lead)];
}

function entered(deal, asks, side) {
  const mine = (slot) => parts(slot).asks === asks && (side === undefined || parts(slot).side === side);
  return Object.keys(deal.entries).filter(mine).sort();
}

export function sum(deal, asks) {
  const number = (slot) => Number(deal.entries[slot].replace(/\D/g, ""));
  return entered(deal, asks).reduce((total, slot) => total + number(slot), 0);
}

export function slots(plan, deal) {
  // The table's habit says whether partners give their numbers apart, until a side has given one.
  const apart = {};
  for (const [slot, value] of Object.entries(deal.entries)) {
    const { asks, side, seat } = parts(slot);
    apart[asks + side] = seat !== undefined;
    if (asks === "bid" && isNil(plan, value)) apart[`took${side}`] ??= true;
  }
  const applies = ([slot, when]) => {
    const { asks, side, who } = parts(slot);
    if (when === "nil") return isNil(plan, deal.entries[`bid.${who}`]);
    if (asks === "bid" && bidsItself(plan, deal)) return false;
    return (apart[asks + side] ?? plan.apart[asks]) === (when === "apart");
  };
  return [...new Set(plan.steps[deal.dealer].filter(applies).map(([slot]) => slot))];
}

export const openSlots = (plan, deal) => slots(plan, deal).filter((slot) => !(slot in deal.entries));

// A team's bid replaces its partners' own, and the other way round.
function overwritten(deal, slot) {
  const { asks, side, seat } = parts(slot);
  const rival = (other) => asks === "bid" && (parts(other).seat === undefined) !== (seat === undefined);
  return entered(deal, asks, side).filter((other) => other === slot || rival(other));
}

export const displaced = (deal, slot) => overwritten(deal, slot).map((each) => deal.entries[each]).join(" + ");

export function enter(plan, deal, slot, value) {
  const { asks, side } = parts(slot);
  const after = { ...deal, entries: { ...deal.entries } };
  for (const each of overwritten(deal, slot)) delete after.entries[each];
  after.entries[slot] = value;
  if (asks === "bid") {
    // When a nil comes or goes, the side's counts so far may be the wrong kind.
    const counts = entered(after, "took", side);
    const others = { ...after, entries: { ...after.entries } };
    for (const count of counts) delete others.entries[count];
    if (!counts.every((count) => slots(plan, others).includes(count))) after.entries = others.entries;
  }
  const unknown = openSlots(plan, after).filter((each) => parts(each).asks === "took");
  const left = tricksIn(plan, deal) - sum(after, "took");
  if (left === 0 || unknown.length === 1) for (const each of unknown) after.entries[each] = String(left);
  return after;
}

function inPlay(plan, deal) {
  if (sum(deal, "took") < tricksIn(plan, deal)) return deal;
  return { position: deal.position + 1, redeals: 0, dealer: leftOf(plan, deal.dealer)[0], entries: {} };
}

// The table as it will be once the waiting entries have landed.
export function project(plan, waiting) {
  let deal = plan.deal;
  let [undo, redo] = [[...plan.undo], [...plan.redo]];
  const unknowns = new Set();
  for (const entry of waiting) {
    if (entry.kind === "tap") {
      // After a lost answer, the server's state may already hold the first of them.
      if (entry.keeps || entry.deal !== dealName(deal) || undo.some((step) => step.request === entry.request)) continue;
      const after = enter(plan, deal, entry.slot, entry.value);
      undo.unshift({ request: entry.request, label: entry.label, before: deal, after });
      [deal, redo] = [inPlay(plan, after), []];
      continue;
    }
    const [from, to, saved] = entry.kind === "undo" ? [undo, redo, "before"] : [redo, undo, "after"];
    if (from[0]?.request !== entry.change) continue;
    const step = from.shift();
    to.unshift(step);
    if (step.waits && !unknowns.delete(step.request)) unknowns.add(step.request);
    if (step[saved]) deal = inPlay(plan, step[saved]);
  }
  return { deal, undo, redo, waits: unknowns.size > 0 };
}
