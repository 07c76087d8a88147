/** Boxes that each hold a fan of cards, which is kept as large as they allow. */

import { fitFans } from "../../cards/fan.js";

/** Gives the function to call with the boxes whenever their cards have changed. @param {number} largest The widest that a card may be. */
export function fanFitter(largest) {
  /** @type {Map<HTMLElement, [number, number]>} */
  const sizes = new Map();
  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect: size } of entries)
      sizes.set(/** @type {HTMLElement} */ (target), [size.width, size.height]);
    fitFans(sizes, largest);
  });

  /** @param {HTMLElement[]} boxes */
  return (boxes) => {
    // A box goes when the number of seats changes, and would be taken to have no room.
    for (const box of sizes.keys())
      if (!box.isConnected) {
        observer.unobserve(box);
        sizes.delete(box);
      }
    for (const box of boxes) if (!sizes.has(box)) observer.observe(box);
    fitFans(sizes, largest);
  };
}
