/** The picker with which the banker calls. It offers only legal calls, and begins with a suggestion. */

/** @import { View } from "../protocol.js" */
import { cardPicture } from "../../cards/draw.js";
import { cardName, splitCards } from "../../cards/names.js";
import { byId, element, redraw, setText, within } from "../../dom.js";
import { _ } from "../../i18n.js";
import { isMyTurn } from "../people.js";
import { adviceOn, ordinal } from "../words/call-words.js";

export function mountCalling() {
  const list = byId("call-choices");
  /** @type {View} */
  let view;
  /** @type {{card: string, copy: number}[]} */
  let chosen = [];

  /** @param {string} card */
  function copiesOf(card) {
    const count = (/** @type {string[]} */ cards) => cards.filter((each) => each === card).length;
    const held = count(Object.values(view.round?.hand ?? {}).flatMap(splitCards));
    return { held, buried: count(splitCards(view.round?.kitty)), decks: view.decks };
  }

  /** The copies of a card that no other row has called. @param {number} at @param {string} card */
  function freeCopies(at, card) {
    return Array.from({ length: view.decks }, (_copy, less) => less + 1).filter((copy) =>
      chosen.every((each, row) => row === at || each.card !== card || each.copy !== copy),
    );
  }

  /** @param {number} at */
  function row(at) {
    const [copy, name] = [element("select", ""), element("select", "")];
    const cards = splitCards(view.round?.calling?.cards);
    name.append(...cards.map((card) => new Option(cardName(card), card)));
    for (let each = 1; each <= view.decks; each++)
      copy.append(new Option(_("{ordinal} played", { ordinal: ordinal(each) }), String(each)));
    name.setAttribute("aria-label", _("Card of call {number}", { number: at + 1 }));
    copy.setAttribute("aria-label", _("Copy of call {number}", { number: at + 1 }));
    name.addEventListener("change", () => {
      const free = freeCopies(at, name.value);
      const afterMine = free.find((each) => each > copiesOf(name.value).held);
      chosen[at] = { card: name.value, copy: afterMine ?? free[0] };
      draw();
    });
    copy.addEventListener("change", () => {
      chosen[at].copy = Number(copy.value);
      draw();
    });
    return element("li", "", element("span", "picture"), copy, name, element("p", ""));
  }

  function draw() {
    chosen.forEach((call, at) => {
      const item = list.children[at];
      const [copy, name] = item.querySelectorAll("select");
      [copy.value, name.value] = [String(call.copy), call.card];
      for (const option of copy.options)
        option.disabled = !freeCopies(at, call.card).includes(Number(option.value));
      for (const option of name.options) option.disabled = !freeCopies(at, option.value).length;
      redraw(within(item, ".picture"), call.card, () => [cardPicture(call.card)]);
      const [advice, isWarning] = adviceOn(call, copiesOf(call.card));
      setText(within(item, "p"), advice);
      within(item, "p").classList.toggle("is-warning", isWarning);
    });
  }

  function suggest() {
    chosen = splitCards(view.round?.calling?.suggested).map((call) => {
      const [card, copy] = call.split("/");
      return { card, copy: Number(copy) };
    });
    list.replaceChildren(...chosen.map((_call, at) => row(at)));
    draw();
  }

  /** @param {View} next */
  function show(next) {
    view = next;
    const isCalling =
      Boolean(view.round?.calling) && isMyTurn(view) && !view.seats[view.seat]?.auto;
    byId("calling").hidden = !isCalling;
    document.body.classList.toggle("is-calling", isCalling);
    if (view.round?.phase !== "calling") chosen = [];
    else if (isCalling && !chosen.length) suggest();
  }

  return {
    show,
    suggest,
    calls: () => chosen.map(({ card, copy }) => `${card}/${copy}`).join(" "),
  };
}
