/** The six declaring buttons, which keep their places and light up when they are legal. */

/** @import { Ask, Offer, View } from "../protocol.js" */
import { suitIcon } from "../../cards/draw.js";
import { cardName, isJoker, splitCards, suitName } from "../../cards/names.js";
import { byId, element, setText } from "../../dom.js";
import { _ } from "../../i18n.js";
import { isForTheTable } from "../dialogs.js";

const KINDS = ["S", "H", "C", "D", "LJ", "BJ"];

/** @param {Ask} ask */
export function mountDeclaring(ask) {
  const buttons = KINDS.map((kind) => {
    const sign = isJoker(kind)
      ? element("span", `joker colour-${kind}`, kind === "BJ" ? _("Big joker") : _("Little joker"))
      : suitIcon(kind);
    const [length, action] = [element("span", "length"), element("span", "action")];
    const button = element("button", "declare", element("span", "sign", sign, length), action);
    button.dataset.kind = kind;
    byId("declaring").append(button);
    button.setAttribute("aria-keyshortcuts", String(KINDS.indexOf(kind) + 1));
    return { kind, button, length, action };
  });
  document.addEventListener("keydown", (event) => {
    // By its place, since a French keyboard gives & for the key marked 1.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    if (isForTheTable(event)) buttons[Number(digit) - 1]?.button.click();
  });

  /** @param {View} view */
  return ({ round, watching }) => {
    byId("declaring").hidden = round?.phase !== "dealing" || Boolean(watching);
    for (const { kind, button, length, action } of buttons) {
      const offer = strongest(round?.offers ?? [], kind);
      const held = round?.suit_lengths?.[kind] ?? 0;
      button.disabled = !offer;
      button.onclick = () => offer && ask({ type: "declare", cards: offer.cards });
      setText(length, offer && !held ? "" : String(held));
      setText(action, offer ? actionName(offer) : "");
      button.title = isJoker(kind) ? cardName(kind) : "";
      const name = isJoker(kind) ? cardName(kind) : suitName(kind);
      button.setAttribute(
        "aria-label",
        [action.textContent, _("{name}, {held} held", { name, held })].join(" ").trim(),
      );
    }
  };
}

/** Showing every copy is never weaker, and only all of them at once can protect. @param {Offer[]} offers @param {string} kind */
function strongest(offers, kind) {
  return offers.filter(({ cards }) => cards.startsWith(kind)).pop();
}

/** @param {Offer} offer */
function actionName({ kind, cards }) {
  const name = {
    declare: _("Declare"),
    overturn: _("Overturn"),
    add: _("Add"),
    protect: _("Protect"),
    exchange: _("Exchange"),
  }[kind];
  const copies = splitCards(cards).length;
  return copies > 1 ? `${name}×${copies}` : name;
}
