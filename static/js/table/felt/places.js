/** Where each seat is drawn, for any number of seats from four. */

/** @import { View } from "../protocol.js" */

/**
 * The places in playing order from one's own. Play runs anticlockwise, so the next is on the right.
 * A place is named after its side, and numbered if it is not the first there.
 * @param {number} count
 */
export function placesFor(count) {
  const opposite = count % 2 ? 2 : 1;
  const beside = (count - 1 - opposite) / 2;
  return Object.entries({ bottom: 1, right: beside, top: opposite, left: beside }).flatMap(
    ([side, seats]) =>
      Array.from({ length: seats }, (_each, at) => (at ? `${side}-${at + 1}` : side)),
  );
}

/** @param {View} view @param {number} seat */
export function placeOf({ seats, seat: mine }, seat) {
  return placesFor(seats.length)[(seat - mine + seats.length) % seats.length];
}
