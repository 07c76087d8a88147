/** Fitting a fan of cards into a box. */

/** Shares of a card's width, as in the stylesheet: what shows of a covered card, and its height. */
const [STEP, ROW_STEP, HEIGHT] = [0.46, 0.82, 1.4];
/** A pair or a short tractor stays on one line. */
const FEWEST_COLUMNS = 4;
/** From this width a card shows its pips. */
const PIPS_FROM_PX = 60;

/** @typedef {{cardWidth: number, columns: number}} Fit */

/**
 * The largest cards that fit, in the fewest rows that allow them.
 * @param {number} count @param {number} width @param {number} height @param {number} largest
 * @returns {Fit}
 */
export function fitFan(count, width, height, largest) {
  let best = { cardWidth: 0, columns: 1 };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const cardWidth = Math.floor(
      Math.min(
        largest,
        width / (1 + (columns - 1) * STEP),
        height / (HEIGHT + (rows - 1) * ROW_STEP),
      ),
    );
    const isWorthIt = rows === 1 || (columns >= FEWEST_COLUMNS && cardWidth > best.cardWidth);
    if (isWorthIt) best = { cardWidth, columns };
  }
  return best;
}

/** Gives the fans in all these boxes one size of card. @param {Map<HTMLElement, [number, number]>} boxes Each with its width and height. @param {number} largest */
export function fitFans(boxes, largest) {
  const filled = [...boxes].flatMap(([box, [width, height]]) => {
    const count = box.getElementsByClassName("card").length;
    return count ? [{ box, fit: fitFan.bind(null, count, width, height) }] : [];
  });
  const cardWidth = Math.min(largest, ...filled.map(({ fit }) => fit(largest).cardWidth));
  for (const { box, fit } of filled) {
    box.style.setProperty("--card-width", `${cardWidth}px`);
    box.style.setProperty("--columns", String(fit(cardWidth).columns));
    box.classList.toggle("has-pips", cardWidth >= PIPS_FROM_PX);
  }
}
