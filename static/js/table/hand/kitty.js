/** The tray while burying, and a look at the kitty afterwards. */

/** @import { View } from "../protocol.js" */
/** @import { Selection } from "./selection.js" */
import { cardPicture } from "../../cards/draw.js";
import { pointsOf, splitCards } from "../../cards/names.js";
import { byId, element, redraw, setText } from "../../dom.js";
import { _ } from "../../i18n.js";
import { Panel } from "../dock/panels.js";

/** @param {string[]} cards */
const pointsIn = (cards) => cards.reduce((sum, card) => sum + pointsOf(card), 0);

/** Gives the function that shows buried cards, which may be none. */
export function mountKittyLook() {
  const panel = new Panel("kitty-look", "kitty");
  panel.node.addEventListener("click", () => panel.makeWay());
  /** @param {string[]} buried @param {boolean} [isWanted] Opens or closes it. */
  return (buried, isWanted, isGivenUp = false) => {
    panel.button.hidden = !buried.length;
    panel.setAvailable(buried.length > 0);
    if (isWanted !== undefined) panel.toggle(isWanted);
    redraw(byId("kitty-cards"), buried.join(), () => buried.map(cardPicture));
    const points = _("{points} points", { points: pointsIn(buried) });
    setText(byId("kitty-points"), isGivenUp ? _("as you buried it, since taken") : points);
  };
}

/** @param {Selection} selection */
export function mountKitty(selection) {
  const showBuried = mountKittyLook();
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
    byId("felt").classList.toggle("has-tray", size > 0);
    fillTray();
    const givenUp = splitCards(round?.given_up);
    if (!round || size || round.result) showBuried([], false);
    else showBuried(givenUp.length ? givenUp : kitty, undefined, givenUp.length > 0);
  };
}
