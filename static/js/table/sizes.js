// How many tricks a hand has, and how many of them are spoken for. pad.py words it alike.

/** @typedef {{ fullHand: number, rising: boolean, handsBefore: number, trick: string }} Plan */

/**
 * @param {Plan} plan
 * @param {{ position: number }} deal
 */
export function tricksIn(plan, deal) {
  return plan.rising ? Math.min(plan.handsBefore + deal.position, plan.fullHand) : plan.fullHand;
}

/**
 * @param {number} number
 * @param {string} noun
 */
const countOf = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/**
 * @param {Plan} plan
 * @param {{ position: number, entries: object }} deal
 * @param {{ bid: number, taken: number, isCounting: boolean, bidsItself: boolean }} soFar
 */
export function status(plan, deal, { bid, taken, isCounting, bidsItself }) {
  const tricks = tricksIn(plan, deal);
  if (isCounting) {
    const left = `${countOf(tricks - taken, plan.trick)} left`;
    return bidsItself ? left : `${bid} bid · ${left}`;
  }
  if (plan.rising && !Object.keys(deal.entries).length) return `Deal ${countOf(tricks, "card")} each`;
  if (bidsItself) return "No bids this hand";
  const held = countOf(tricks, plan.trick);
  return bid > tricks ? `${bid} bid for ${held}` : `${bid} of ${held} bid`;
}
