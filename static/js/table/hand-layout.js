/** Where each card of a hand lies: overlapping rows, with a gap between suits. Pure geometry. */

/** @import { Held } from "./selection.js" */

const MOST_IN_ONE_ROW = 33;
const [SMALLEST_CARD_PX, LARGEST_CARD_PX] = [56, 96];
/** How much of each card should show, if there is room. */
const STRIP_PX = 34;
// The rest are shares of a card's width.
const [HEIGHT, LIFT] = [1.4, 0.2];
const STEP = 0.38;
const [NARROWEST_GAP, CLEAR_GAP] = [0.2, 1.1 - STEP];

/** `reserved` is the number of rows that the space was made for. @param {Held[]} held @param {number} width @param {number} height @param {number} reserved */
export function layOut(held, width, height, reserved) {
  const room = Math.max(
    4,
    Math.floor((width / SMALLEST_CARD_PX - 1 - 2 * NARROWEST_GAP) / STEP) + 1,
  );
  const rows = cut(held, Math.ceil(held.length / Math.min(MOST_IN_ONE_ROW, room)), room);
  const widest = (/** @type {number} */ gap) =>
    width / Math.max(...rows.map((row) => span(row, STEP, gap)));
  const cardWidth = Math.min(
    LARGEST_CARD_PX,
    Math.max(widest(CLEAR_GAP), Math.min(SMALLEST_CARD_PX, widest(NARROWEST_GAP))),
    // Cards grow only a little when two rows become one.
    height / Math.max(rows.length, reserved * 0.85) / (HEIGHT + LIFT),
  );
  const across = width / cardWidth;
  const roomy = Math.min(
    ...rows.map((row) => (across - span(row, 0, CLEAR_GAP)) / Math.max(1, row.length - 1)),
  );
  const step = Math.max(STEP, Math.min(STRIP_PX / cardWidth, roomy));

  const places = rows.flatMap((row, line) => {
    const gap = Math.min(
      CLEAR_GAP + STEP - step,
      (across - span(row, step, 0)) / Math.max(1, gapsIn(row)),
    );
    const left = (across - span(row, step, gap)) / 2;
    const y = height - ((rows.length - line) * (HEIGHT + LIFT) - LIFT) * cardWidth;
    return row.map((_card, at) => ({
      x: (left + span(row.slice(0, at + 1), step, gap) - 1) * cardWidth,
      y,
    }));
  });
  return { cardWidth, lift: LIFT * cardWidth * 0.7, places };
}

/** @param {Held[]} row */
function gapsIn(row) {
  return Math.max(0, new Set(row.map(({ suit }) => suit)).size - 1);
}

/** A row's width in cards. @param {Held[]} row @param {number} step @param {number} gap */
function span(row, step, gap) {
  return 1 + Math.max(0, row.length - 1) * step + gapsIn(row) * gap;
}

/** Even rows, cut between suits if possible and else between sets. @param {Held[]} held @param {number} rows @param {number} most @returns {Held[][]} */
function cut(held, rows, most) {
  if (rows <= 1 || held.length < 2) return [held];
  /** @param {number} at */
  const cost = (at) =>
    Math.abs(at - held.length / rows) +
    (held[at].suit === held[at - 1].suit ? held.length / 6 : 0) +
    (held[at].card === held[at - 1].card ? most : 0);
  let best = Math.min(most, held.length - 1);
  for (let at = best; at >= Math.max(1, held.length - most * (rows - 1)); at--) {
    if (cost(at) < cost(best)) best = at;
  }
  return [held.slice(0, best), ...cut(held.slice(best), rows - 1, most)];
}
