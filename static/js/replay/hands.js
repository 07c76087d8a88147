/** All four hands at once, written a suit to a line as on a score card. */

/** @import { View } from "../table/protocol.js" */
import { suitIcon } from "../cards/draw.js";
import { cardName, isJoker, rankLabel, splitCards } from "../cards/names.js";
import { byId, element } from "../dom.js";
import { _ } from "../i18n.js";
import { nameOf } from "../table/people.js";
import { suitsInOrder } from "../table/selection.js";

/** Left, opposite, own and right. */
const ORDER = [3, 2, 0, 1];

/** @param {View} view @param {Record<string, string>[]} hands */
export function showHands(view, hands) {
  const { round } = view;
  if (!round) return;
  const diagrams = ORDER.map((places) => {
    const seat = (view.seat + places) % 4;
    const lines = suitsInOrder(round).map((suit) => {
      const sign = suit === "T" ? element("b", "", _("T")) : suitIcon(suit);
      const cards = splitCards(hands[seat][suit]).map((card) => letter(card, suit, round.level));
      return element("p", suit === "T" ? "is-trump" : "", sign, element("span", "", ...cards));
    });
    const kind = round.to_move === seat ? "diagram is-to-move" : "diagram";
    return element("section", kind, element("h2", "", nameOf(view, seat)), ...lines);
  });
  byId("hands").replaceChildren(...diagrams);
}

/** A level card shows its own suit. @param {string} card @param {string} suit @param {string} level */
function letter(card, suit, level) {
  const node = isJoker(card)
    ? element("i", `colour-${card}`, card === "BJ" ? "大" : "小")
    : element("i", `colour-${card[0]}`, rankLabel(card[1]));
  if (suit === "T" && card[1] === level && !isJoker(card)) node.append(suitIcon(card[0]));
  node.title = cardName(card);
  return node;
}
