/** Each hand at its seat, in real cards. */

/** @import { View } from "../table/protocol.js" */
import { cardPicture } from "../cards/draw.js";
import { byId, element, redraw, setText, within } from "../dom.js";
import { preferences } from "../preferences.js";
import { fanFitter } from "../table/felt/boxes.js";
import { nameOf } from "../table/people.js";
import { seatNode } from "../table/felt/seats.js";
import { inOrder } from "../table/hand/selection.js";

const LARGEST_CARD_PX = 58;

export function mountHands() {
  const [fit, fitOne] = [fanFitter(LARGEST_CARD_PX), fanFitter(LARGEST_CARD_PX)];

  /** @param {View} view @param {Record<string, string>[]} hands A hand that is not to be seen is empty. */
  return (view, hands) => {
    const { round } = view;
    if (!round) return;

    /** @param {HTMLElement} box @param {number} seat */
    const fill = (box, seat) => {
      const held = inOrder(hands[seat], round, preferences.hand_order);
      redraw(box, JSON.stringify(held), () => {
        const cards = held.map(({ card }) => cardPicture(card));
        cards.forEach((card, at) => card.classList.toggle("is-trump", held[at].suit === "T"));
        return [element("div", "fan is-fitted", ...cards)];
      });
      return box;
    };
    fit(hands.map((_hand, seat) => fill(within(seatNode(view, seat), ".held"), seat)));
    if (!view.variant) return;
    // For a phone: the hand of whoever is to move, if it may be seen.
    const mover = round.to_move ?? view.seat;
    const seat = Object.keys(hands[mover]).length ? mover : view.seat;
    byId("one-hand").hidden = false;
    setText(byId("whose-hand"), nameOf(view, seat));
    fitOne([fill(within(byId("one-hand"), ".box"), seat)]);
  };
}
