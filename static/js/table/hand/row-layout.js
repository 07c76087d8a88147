/** Where each card of a phone's hand lies, in rows that overlap. Pure geometry. */

/** @import { Layout } from "./hand-layout.js" */
/** @import { Held } from "./selection.js" */

/** What a finger needs of each card. */
const [STRIP_PX, ROW_PX] = [27, 46];
const [WIDEST_STRIP_PX, NARROWEST_CARD_PX, LIFT_PX] = [36, 44, 9];
const HEIGHT = 1.4;
/** An upright phone is narrower than this, and has at most so many cards in a row. */
const [UPRIGHT_PX, MOST_IN_A_ROW] = [500, 13];

/**
 * Gives the layout and the height that it needs.
 * @param {Held[]} held @param {number} width @param {number} largest The widest that a card may be.
 * @param {number} count How many cards there will be, for which room is kept.
 * @returns {Layout & {height: number}}
 */
export function layRows(held, width, largest, count) {
  const most = width < UPRIGHT_PX ? MOST_IN_A_ROW : Infinity;
  const whole = Math.min(most, Math.floor((width - NARROWEST_CARD_PX) / STRIP_PX) + 1);
  // A row's last card may be cut off at the edge, but only if that saves a row.
  const cut = Math.min(most, Math.floor(width / STRIP_PX));
  const [roomy, tight] = [breakRows(held, whole), breakRows(held, cut)];
  const rows = tight.length < roomy.length ? tight : roomy;
  const lines = Math.max(1, rows.length, Math.ceil(count / cut));

  const longest = Math.max(
    Math.min(whole, Math.ceil(count / lines)),
    ...rows.map((row) => row.length),
  );
  const cardWidth = Math.min(largest, width - (Math.min(longest, whole) - 1) * STRIP_PX);
  const spread = (width - cardWidth) / Math.max(1, longest - 1);
  const strip = Math.max(STRIP_PX, Math.min(WIDEST_STRIP_PX, spread));
  const left = Math.max(0, (width - cardWidth - (longest - 1) * strip) / 2);
  const cardHeight = HEIGHT * cardWidth;
  const places = rows.flatMap((row, line) =>
    row.map((_card, at) => {
      const x = left + at * strip;
      const y = LIFT_PX + (lines - rows.length + line) * ROW_PX;
      const isWhole = line === rows.length - 1 && at === row.length - 1 && longest <= whole;
      return { x, y, isWhole, width: Math.min(cardWidth, width - x) };
    }),
  );
  const height = LIFT_PX + (lines - 1) * ROW_PX + cardHeight;
  return { cardWidth, cardHeight, lift: LIFT_PX, places, height };
}

/**
 * The fewest rows that cut no set. They break between suits, unless that would leave them ragged.
 * @param {Held[]} held @param {number} most
 */
export function breakRows(held, most) {
  const [ROW_COST, SUIT_COST] = [1e6, 20];
  /** The best way to lay out the cards before each position. @type {{cost: number, rows: Held[][]}[]} */
  const best = [{ cost: 0, rows: [] }];
  for (let end = 1; end <= held.length; end++) {
    const [last, next] = [held[end - 1], held[end]];
    best[end] = { cost: Infinity, rows: [] };
    if (last.card === next?.card) continue;
    const cutCost = ROW_COST + (last.suit === next?.suit ? SUIT_COST : 0);
    for (let start = Math.max(0, end - most); start < end; start++) {
      const cost = best[start].cost + cutCost + (end - start) ** 2;
      if (cost <= best[end].cost)
        best[end] = { cost, rows: [...best[start].rows, held.slice(start, end)] };
    }
  }
  return best[held.length].rows;
}

/** @param {Layout & {height: number}} layout @param {number} scale */
export function scaled({ cardWidth, cardHeight, lift, places, height }, scale) {
  return {
    cardWidth: cardWidth * scale,
    cardHeight: cardHeight * scale,
    lift,
    height: height * scale,
    places: places.map(({ x, y, isWhole, width = cardWidth }) => ({
      x: x * scale,
      y: y * scale,
      isWhole,
      width: width * scale,
    })),
  };
}
