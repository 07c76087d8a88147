/** Where each card of a hand lies on a laptop, as an overlapping fan. Pure geometry. */

/** @import { Held } from "./selection.js" */
/** @typedef {{cardWidth: number, cardHeight: number, lift: number, places: Place[]}} Layout */
/** A card that is `whole` has nothing over it. One at the edge may have a smaller `width`. @typedef {{x: number, y: number, isWhole?: boolean, width?: number}} Place */

const MOST_IN_ONE_ROW = 33;
const LARGEST_CARD_PX = 96;
/** How much of each card should show if there is room. */
const STRIP_PX = 34;
// The rest are shares of a card's width.
const [HEIGHT, LIFT] = [1.4, 0.2];
const STEP = 0.38;
const CLEAR_GAP = 1.1 - STEP;

/** `reserved` is the number of rows that the space was made for. @param {Held[]} held @param {number} width @param {number} height @param {number} reserved @returns {Layout} */
export function layOut(held, width, height, reserved) {
  const rows = held.length > MOST_IN_ONE_ROW ? halve(held, MOST_IN_ONE_ROW) : [held];
  const cardWidth = Math.min(
    LARGEST_CARD_PX,
    width / Math.max(...rows.map((row) => span(row, STEP, CLEAR_GAP))),
    // Cards grow only a little when two rows become one.
    height / Math.max(rows.length, reserved * 0.85) / (HEIGHT + LIFT),
  );
  const roomy = rows.map(
    (row) => (width / cardWidth - span(row, 0, CLEAR_GAP)) / Math.max(1, row.length - 1),
  );
  const step = Math.max(STEP, Math.min(STRIP_PX / cardWidth, ...roomy));
  return fan(rows, width, height, cardWidth, step, CLEAR_GAP + STEP - step);
}

/** @param {Held[][]} rows @param {number} width @param {number} height @param {number} cardWidth @param {number} step @param {number} gap @returns {Layout} */
function fan(rows, width, height, cardWidth, step, gap) {
  const places = rows.flatMap((row, line) => {
    const left = (width / cardWidth - span(row, step, gap)) / 2;
    const y = height - ((rows.length - line) * (HEIGHT + LIFT) - LIFT) * cardWidth;
    return row.map(({ suit }, at) => ({
      x: (left + span(row.slice(0, at + 1), step, gap) - 1) * cardWidth,
      y,
      isWhole: row[at + 1]?.suit !== suit,
    }));
  });
  return { cardWidth, cardHeight: HEIGHT * cardWidth, lift: LIFT * cardWidth * 0.7, places };
}

/** @param {{suit: string}[]} row */
export function gapsIn(row) {
  return Math.max(0, new Set(row.map(({ suit }) => suit)).size - 1);
}

/** A row's width in cards. @param {Held[]} row @param {number} step @param {number} gap */
function span(row, step, gap) {
  return 1 + Math.max(0, row.length - 1) * step + gapsIn(row) * gap;
}

/**
 * Two even rows, cut between suits if possible and else between sets.
 * @template {{card: string, suit: string}} Item
 * @param {Item[]} held @param {number} most
 */
export function halve(held, most) {
  /** @param {number} at */
  const cost = (at) =>
    Math.abs(at - held.length / 2) +
    (held[at].suit === held[at - 1].suit ? held.length / 6 : 0) +
    (held[at].card === held[at - 1].card ? most : 0);
  let best = Math.min(most, held.length - 1);
  for (let at = best; at >= Math.max(1, held.length - most); at--) {
    if (cost(at) < cost(best)) best = at;
  }
  return [held.slice(0, best), held.slice(best)];
}
