/** All four hands at once, written a suit to a line as on a score card. */

/** @import { View } from "../table/protocol.js" */
import { cardPicture, suitIcon } from "../cards/draw.js";
import { cardName, isJoker, rankLabel, splitCards } from "../cards/names.js";
import { byId, element } from "../dom.js";
import { _ } from "../i18n.js";
import { isOurs, nameOf, windOf } from "../table/people.js";
import { suitsInOrder } from "../table/selection.js";

/** Left, opposite, own and right. */
const ORDER = [3, 2, 0, 1];

/** @param {View} view @param {Record<string, string>[]} hands */
export function showHands(view, hands) {
  const { round } = view;
  if (!round) return;
  if (round.result) {
    const kitty = element("div", "fan", ...splitCards(round.kitty).map(cardPicture));
    byId("hands").replaceChildren(element("div", "last-kitty", _("Kitty"), kitty));
    return;
  }
  const diagrams = ORDER.map((places) => {
    const seat = (view.seat + places) % 4;
    const lines = suitsInOrder(round).map((suit) => {
      const sign = suit === "T" ? element("b", "", "★") : suitIcon(suit);
      const cards = (hands[seat][suit]?.match(/(\w\w)( \1)*/g) ?? []).map((set) =>
        element("em", "", ...splitCards(set).map((card) => letter(card, suit, round.level))),
      );
      return element("p", suit === "T" ? "is-trump" : "", sign, element("span", "", ...cards));
    });
    const marks = [
      view.seats[seat]?.bot ? "" : windOf(seat),
      round.banker === seat ? _("Banker") : "",
    ];
    const heading = [...marks, nameOf(view, seat)].filter(Boolean).join(" · ");
    const kind = round.to_move === seat ? "diagram is-to-move" : "diagram";
    return element(
      "section",
      kind,
      element("h2", isOurs(view, seat) ? "is-ours" : "", heading),
      ...lines,
    );
  });
  byId("hands").replaceChildren(...diagrams);
}

/** A level card shows its own suit. @param {string} card @param {string} suit @param {string} level */
function letter(card, suit, level) {
  const node = isJoker(card)
    ? element("i", `colour-${card}`, card === "BJ" ? _("BJ") : _("LJ"))
    : element("i", `colour-${card[0]}`, rankLabel(card[1]));
  if (suit === "T" && card[1] === level && !isJoker(card)) node.append(suitIcon(card[0]));
  node.title = cardName(card);
  return node;
}
