/** Hands for the tests of the browser's pure modules. */

import { Selection } from "../../static/js/table/hand/selection.js";

export const RANKS = [..."AKQJT9876543"];

/** A selection that holds this hand, with spades as trumps, after any `lead` by seat 3. */
export function holding(hand, lead, width) {
  const selection = new Selection();
  selection.hold(viewOf(hand, lead, width));
  return selection;
}

export function viewOf(hand, lead, width) {
  const trick = lead && { plays: [{ seat: 3, cards: lead }], width };
  return { seat: 0, round: { trump: "S", hand, trick } };
}

/** So many cards, spread evenly over the suits, each in this many copies. */
export function handOf(count, copies = 1) {
  const hand = { T: [], H: [], C: [], D: [] };
  for (let at = 0; at < count; at++) {
    const face = Math.floor(at / copies);
    const suit = "THCD"[face % 4];
    hand[suit].push(suit.replace("T", "S") + RANKS[Math.floor(face / 4)]);
  }
  return Object.fromEntries(Object.entries(hand).map(([suit, cards]) => [suit, cards.join(" ")]));
}
