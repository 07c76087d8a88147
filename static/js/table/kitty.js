/** The banker's tray while burying, and a look at the kitty afterwards. */

/** @import { View } from "./protocol.js" */
/** @import { Selection } from "./selection.js" */
import { cardPicture } from "../cards/draw.js";
import { pointsOf, splitCards } from "../cards/names.js";
import { byId, element, redraw, setText } from "../dom.js";
import { _ } from "../i18n.js";

/** @param {string[]} cards */
const pointsIn = (cards) => cards.reduce((sum, card) => sum + pointsOf(card), 0);

/** @param {Selection} selection */
export function mountKitty(selection) {
  let size = 0;

  function fillTray() {
    if (!size) return;
    const { cards } = selection;
    const slots = () =>
      Array.from({ length: size }, (_slot, at) =>
        cards[at] ? cardPicture(cards[at]) : element("span", "slot"),
      );
    redraw(byId("tray-cards"), `${size} ${cards}`, slots);
    setText(
      byId("tray-count"),
      _("{chosen} of {size} chosen · {points} points", {
        chosen: cards.length,
        size,
        points: pointsIn(cards),
      }),
    );
    byId("tray").classList.toggle("is-overfull", cards.length > size);
  }
  selection.addEventListener("change", fillTray);

  /** @param {View} view */
  return ({ round, watching }) => {
    const kitty = splitCards(round?.kitty);
    size = round?.phase === "burying" && !watching ? kitty.length : 0;
    byId("tray").hidden = !size;
    fillTray();

    const buried = round?.phase === "playing" || watching ? kitty : [];
    byId("kitty").hidden = !buried.length;
    redraw(byId("kitty-cards"), buried.join(), () => buried.map(cardPicture));
    setText(byId("kitty-points"), _("{points} points", { points: pointsIn(buried) }));
  };
}
