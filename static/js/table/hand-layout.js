/** Where each card of a hand lies: overlapping rows, with a gap between suits. Pure geometry. */

/** @import { Held } from "./selection.js" */

const MOST_IN_A_ROW = 33;
const SMALLEST_CARD_PX = 56;
const LARGEST_CARD_PX = 96;
// The rest are shares of a card's width.
const HEIGHT = 1.4;
const LIFT = 0.2;
const STEP = 0.38;
const NARROWEST_GAP = 0.2;
const WIDEST_GAP = 1.1 - STEP;

/** @param {Held[]} held @param {number} width @param {number} height */
export function layOut(held, width, height) {
  const roomInARow = Math.floor((width / SMALLEST_CARD_PX - 1 - 2 * NARROWEST_GAP) / STEP) + 1;
  const rows = cut(held, Math.max(4, Math.min(MOST_IN_A_ROW, roomInARow)));
  const tightest = Math.max(...rows.map((row) => span(row, NARROWEST_GAP)));
  const cardWidth = Math.min(
    LARGEST_CARD_PX,
    width / tightest,
    height / rows.length / (HEIGHT + LIFT),
  );

  const places = rows.flatMap((row, line) => {
    const gap = Math.min(WIDEST_GAP, (width / cardWidth - span(row, 0)) / Math.max(1, gapsIn(row)));
    const left = (width / cardWidth - span(row, gap)) / 2;
    const y = height - ((rows.length - line) * (HEIGHT + LIFT) - LIFT) * cardWidth;
    return row.map((_card, at) => ({
      x: (left + span(row.slice(0, at + 1), gap) - 1) * cardWidth,
      y,
    }));
  });
  return { cardWidth, lift: LIFT * cardWidth * 0.8, places };
}

/** @param {Held[]} row */
function gapsIn(row) {
  return Math.max(0, new Set(row.map(({ suit }) => suit)).size - 1);
}

/** A row's width in cards. @param {Held[]} row @param {number} gap */
function span(row, gap) {
  return 1 + Math.max(0, row.length - 1) * STEP + gapsIn(row) * gap;
}

/** As few rows as will do, cut between suits if possible and else between sets. @param {Held[]} held @param {number} most @returns {Held[][]} */
function cut(held, most) {
  const rows = Math.ceil(held.length / most);
  if (rows <= 1) return [held];
  /** @param {number} at */
  const cost = (at) =>
    Math.abs(at - held.length / rows) +
    (held[at].suit === held[at - 1].suit ? most : 0) +
    (held[at].card === held[at - 1].card ? most : 0);
  let best = most;
  for (let at = Math.max(1, held.length - most * (rows - 1)); at < most; at++) {
    if (cost(at) < cost(best)) best = at;
  }
  return [held.slice(0, best), ...cut(held.slice(best), most)];
}
