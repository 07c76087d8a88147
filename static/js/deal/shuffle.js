/** The shuffle of `docs/architecture.md`, done again without the server's help. */

import { RANKS, SUITS } from "../cards/names.js";
import { sha256 } from "./sha256.js";

const DECK = [...[...SUITS].flatMap((suit) => [...RANKS].map((rank) => suit + rank)), "LJ", "BJ"];
const SMALLEST_KITTY = 6;

/** @param {string} seed */
const bytesOf = (seed) => (seed.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

/** @param {string} seed */
export function seedHash(seed) {
  return sha256(bytesOf(seed))
    .map((word) => word.toString(16).padStart(8, "0"))
    .join("");
}

/** The hands, and then the kitty. @param {string} seed @param {number} decks @param {number | null} banker */
export function pilesOf(seed, decks, banker, seats = 4) {
  /** @type {number[]} */
  const words = [];
  let block = 0;
  /** @param {number} bound @returns {number} */
  function drawBelow(bound) {
    if (!words.length) words.push(...sha256([...bytesOf(seed), 0, 0, block >> 8, block++ & 255]));
    const word = words.shift() ?? 0;
    return word < 2 ** 32 - (2 ** 32 % bound) ? word % bound : drawBelow(bound);
  }

  const pack = Array(decks).fill(DECK).flat();
  for (let last = pack.length - 1; last > 0; last--) {
    const other = drawBelow(last + 1);
    [pack[last], pack[other]] = [pack[other], pack[last]];
  }
  const first = banker ?? drawBelow(seats);
  const kitty = pack.splice(-SMALLEST_KITTY - ((pack.length - SMALLEST_KITTY) % seats));
  const hands = Array.from({ length: seats }, (_hand, seat) =>
    pack.filter((_card, at) => (first + at) % seats === seat),
  );
  return [...hands, kitty];
}
