/** Each hand at its seat, in real cards. */

/** @import { View } from "../table/protocol.js" */
import { cardPicture } from "../cards/draw.js";
import { element, redraw, within } from "../dom.js";
import { preferences } from "../preferences.js";
import { fanFitter } from "../table/felt/boxes.js";
import { seatNode } from "../table/felt/seats.js";
import { inOrder } from "../table/hand/selection.js";

const LARGEST_CARD_PX = 58;

export function mountHands() {
  const fit = fanFitter(LARGEST_CARD_PX);

  /** @param {View} view @param {Record<string, string>[]} hands A hand that is not to be seen is empty. */
  return (view, hands) => {
    const { round } = view;
    if (!round) return;
    const boxes = hands.map((hand, seat) => {
      const box = within(seatNode(view, seat), ".held");
      const held = inOrder(hand, round, preferences.hand_order);
      redraw(box, JSON.stringify(held), () => {
        const cards = held.map(({ card }) => cardPicture(card));
        cards.forEach((card, at) => card.classList.toggle("is-trump", held[at].suit === "T"));
        return [element("div", "fan is-fitted", ...cards)];
      });
      return box;
    });
    fit(boxes);
  };
}
