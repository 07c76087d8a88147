/** Where each tile of a phone's hand lies. Identical cards share one. Pure geometry. */

/** @import { Layout } from "./hand-layout.js" */
/** @import { Stack } from "./selection.js" */
import { isJoker } from "../../cards/names.js";
import { gapsIn, halve } from "./hand-layout.js";

const [GAP_PX, SUIT_GAP_PX] = [2, 6];
const UPRIGHT_ROWS = 5;
const MOST_IN_A_ROW = 27;

/** Jokers and the ranks that are always trumps, then a row for each suit, which keeps its place as it empties. @param {Stack[]} stacks @param {number} width @param {number} height @param {string[]} ranks @param {string[]} suits @returns {Layout} */
export function layUpright(stacks, width, height, ranks, suits) {
  const rows = [[], ...suits.slice(1 - UPRIGHT_ROWS).map(() => /** @type {Stack[]} */ ([]))];
  for (const stack of stacks) {
    const isAlwaysTrump = isJoker(stack.card) || ranks.includes(stack.card[1]);
    rows[isAlwaysTrump ? 0 : UPRIGHT_ROWS - suits.length + suits.indexOf(stack.suit)].push(stack);
  }
  return tiles(rows, width, height, false);
}

/** @param {Stack[]} stacks @param {number} width @param {number} height @returns {Layout} */
export function layWide(stacks, width, height) {
  return tiles(
    stacks.length > 1 ? halve(stacks, MOST_IN_A_ROW) : [[], stacks],
    width,
    height,
    true,
  );
}

/** @param {Stack[][]} rows @param {number} width @param {number} height @param {boolean} isCentred @returns {Layout} */
function tiles(rows, width, height, isCentred) {
  const down = (height + GAP_PX) / rows.length;
  const across = Math.min(
    down * 1.1,
    ...rows.map((row) => (width + GAP_PX - gapsIn(row) * SUIT_GAP_PX) / Math.max(1, row.length)),
  );
  /** @param {Stack[]} row */
  const span = (row) => row.length * across + gapsIn(row) * SUIT_GAP_PX;
  const places = rows.flatMap((row, line) => {
    const left = isCentred ? (width + GAP_PX - span(row)) / 2 : 0;
    return row.map((_stack, at) => ({
      x: left + span(row.slice(0, at + 1)) - across,
      y: line * down,
    }));
  });
  return { cardWidth: across - GAP_PX, cardHeight: down - GAP_PX, lift: 0, places };
}
