/** Draws the hand. Each card is one button, kept for as long as the card is held. */

/** @import { Round, View } from "./protocol.js" */
/** @import { Held, Selection } from "./selection.js" */
import { cardFace } from "../cards/draw.js";
import { cardName, splitCards } from "../cards/names.js";
import { byId, element } from "../dom.js";
import { _ } from "../i18n.js";
import { mountHandInput } from "./hand-input.js";
import { layOut } from "./hand-layout.js";

/** @param {Selection} selection */
export function mountHand(selection) {
  const hand = byId("hand");
  /** @type {Map<string, HTMLButtonElement>} */
  const nodes = new Map();
  let reservedRows = 1;

  /** @param {Held} held */
  function nodeFor({ key, card }) {
    let node = nodes.get(key);
    if (!node) {
      node = element("button", "card", cardFace(card));
      Object.assign(node.dataset, { key, card });
      node.tabIndex = -1;
      nodes.set(key, node);
    }
    return node;
  }

  function place() {
    const { cardWidth, lift, places } = layOut(
      selection.held,
      hand.clientWidth,
      hand.clientHeight,
      reservedRows,
    );
    hand.style.setProperty("--card-width", `${cardWidth}px`);
    hand.style.setProperty("--lift", `${lift}px`);
    selection.held.forEach(
      (held, at) => (nodeFor(held).style.translate = `${places[at].x}px ${places[at].y}px`),
    );
  }

  function showChoice() {
    for (const [key, node] of nodes) node.setAttribute("aria-pressed", String(selection.has(key)));
  }

  /** The hand is one stop for the Tab key. @param {EventTarget | null} stop */
  function setTabStop(stop) {
    for (const node of nodes.values()) node.tabIndex = node === stop ? 0 : -1;
  }

  mountHandInput(hand, selection);
  selection.addEventListener("change", showChoice);
  hand.addEventListener("focusin", (event) => setTabStop(event.target));
  new ResizeObserver(place).observe(hand);

  /** @param {View} view */
  return ({ round, decks }) => {
    reservedRows = decks > 2 ? 2 : 1;
    const focusedAt = [...hand.children].findIndex((node) => node === document.activeElement);
    const wanted = selection.held.map(nodeFor);
    for (const [key, node] of nodes) {
      if (wanted.includes(node)) continue;
      node.remove();
      nodes.delete(key);
    }
    place();
    wanted.forEach(
      (node, at) =>
        hand.children[at] === node || hand.insertBefore(node, hand.children[at] ?? null),
    );
    if (round) mark(round, selection.held, wanted);
    showChoice();
    if (focusedAt >= 0 && !hand.contains(document.activeElement))
      (wanted[focusedAt] ?? wanted.at(-1))?.focus();
    if (!wanted.some((node) => node.tabIndex === 0)) setTabStop(wanted[0]);
  };
}

/** @param {Round} round @param {Held[]} held @param {HTMLElement[]} nodes */
function mark(round, held, nodes) {
  const inTractors = new Set(splitCards(round.in_tractors));
  const usable = round.owed && splitCards(round.owed.usable);
  const fromKitty = round.phase === "burying" ? splitCards(round.kitty) : [];
  held.forEach(({ card, suit }, at) => {
    const isNew = fromKitty.includes(card);
    if (isNew) fromKitty.splice(fromKitty.indexOf(card), 1);
    /** @type {[string, boolean, string][]} */
    const marks = [
      ["is-trump", suit === "T", _("trump")],
      ["is-in-tractor", inTractors.has(card), _("in a tractor")],
      ["is-new", isNew, _("from the kitty")],
      ["is-unusable", usable?.includes(card) === false, _("cannot be played now")],
    ];
    for (const [name, applies] of marks) nodes[at].classList.toggle(name, applies);
    const words = marks.filter(([, applies]) => applies).map(([, , text]) => text);
    nodes[at].setAttribute("aria-label", [cardName(card), ...words].join(", "));
    nodes[at].dataset.badge = isNew ? _("new") : "";
  });
}
