/** The shuffle of `docs/architecture.md`, done again without the server's help. */

import { RANKS, SUITS } from "../cards/names.js";
import { sha256 } from "./sha256.js";

const DECK = [...[...SUITS].flatMap((suit) => [...RANKS].map((rank) => suit + rank)), "LJ", "BJ"];

/** @param {string} seed */
const bytesOf = (seed) => (seed.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

/** @param {string} seed */
export function seedHash(seed) {
  return sha256(bytesOf(seed))
    .map((word) => word.toString(16).padStart(8, "0"))
    .join("");
}

/** The four hands, and then the kitty. @param {string} seed @param {number} decks @param {number | null} banker */
export function pilesOf(seed, decks, banker) {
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
  const first = banker ?? drawBelow(4);
  const kitty = pack.splice(decks === 3 ? -6 : -8);
  const hands = [0, 1, 2, 3].map((seat) => pack.filter((_card, at) => (first + at) % 4 === seat));
  return [...hands, kitty];
}
