/** Draws the hand. Each card, or each phone's tile, is one button, kept while it is held. */

/** @import { Round, View } from "../protocol.js" */
/** @import { Selection, Stack } from "./selection.js" */
import { cardFace, tileFace } from "../../cards/draw.js";
import { cardName, splitCards } from "../../cards/names.js";
import { byId, element } from "../../dom.js";
import { _ } from "../../i18n.js";
import { preferences } from "../../preferences.js";
import { mountHandInput } from "./hand-input.js";
import { layOut } from "./hand-layout.js";
import { layRows, scaled } from "./row-layout.js";
import { suitsInOrder } from "./selection.js";
import { layUpright, layWide } from "./tile-layout.js";

// As in the stylesheets.
const upright = matchMedia("(max-width: 899.9px) and (min-height: 500px)");
const sideways = matchMedia("(max-height: 499.9px)");
const FIXED_TRUMPS = "twosAreTrumps" in document.body.dataset ? ["2"] : [];
/** The room kept during the deal, by the number of decks. Keeping sets whole may waste a little. @type {Record<number, number>} */
const HAND_SIZES = { 2: 25, 3: 39 + 3, 4: 52 + 3 };
const [LARGE_TYPE_SCALE, LARGE_TYPE_FROM_PX] = [1.2, 600];
const [UPRIGHT_CARD_PX, SIDEWAYS_CARD_PX] = [56, 50];

/** @param {Selection} selection */
export function mountHand(selection) {
  const hand = byId("hand");
  /** @type {Map<string, HTMLButtonElement>} */
  const nodes = new Map();
  /** @type {Stack[]} */
  let stacks = [];
  /** @type {View | undefined} */
  let view;

  /** @param {Stack} stack @param {boolean} isTile */
  function nodeFor({ keys: [key], card }, isTile) {
    let node = nodes.get(key);
    if (node?.classList.contains("tile") !== isTile) {
      const face = isTile ? tileFace(card) : cardFace(card);
      node = element("button", isTile ? "card tile" : "card", face);
      Object.assign(node.dataset, { key, card });
      node.tabIndex = -1;
      nodes.set(key, node);
    }
    return /** @type {HTMLButtonElement} */ (node);
  }

  function draw() {
    const arranged = arrange(selection, view, hand);
    const { cardWidth, cardHeight, lift, places } = arranged.layout;
    hand.style.height = arranged.height ? `${arranged.height}px` : "";
    hand.classList.toggle("has-pips", !arranged.height && !preferences.large_type);
    stacks = arranged.stacks;
    for (const [name, px] of Object.entries({ width: cardWidth, height: cardHeight, lift }))
      hand.style.setProperty(`--card-${name}`, `${px}px`);

    const focusedAt = [...hand.children].findIndex((node) => node === document.activeElement);
    /** @type {HTMLElement[]} */
    const wanted = stacks.map((stack) => nodeFor(stack, arranged.areTiles));
    for (const node of hand.querySelectorAll("button")) if (!wanted.includes(node)) node.remove();
    for (const [key, node] of nodes) if (!wanted.includes(node)) nodes.delete(key);
    wanted.forEach((node, at) => {
      const { x, y, isWhole = false, width = cardWidth } = places[at];
      Object.assign(node.style, { transform: `translate(${x}px, ${y}px)`, width: `${width}px` });
      node.dataset.row = String(y);
      node.classList.toggle("is-in-last-row", y === places[places.length - 1].y);
      node.classList.toggle("is-covered", !isWhole);
      if (hand.children[at] !== node) hand.insertBefore(node, hand.children[at] ?? null);
    });
    showChoice();
    if (focusedAt >= 0 && !hand.contains(document.activeElement))
      (wanted[focusedAt] ?? wanted[wanted.length - 1])?.focus();
    if (!wanted.some((node) => node.tabIndex === 0)) setTabStop(wanted[0]);
  }

  function showChoice() {
    if (view?.round) mark(view.round, stacks, [...hand.querySelectorAll("button")], selection);
  }

  /** The hand is one stop for the Tab key. @param {EventTarget | null} stop */
  function setTabStop(stop) {
    for (const node of nodes.values()) node.tabIndex = node === stop ? 0 : -1;
  }

  mountHandInput(hand, selection, () => stacks);
  selection.addEventListener("change", showChoice);
  hand.addEventListener("focusin", (event) => setTabStop(event.target));
  // WebKit tells of a new size before its media queries have caught up.
  for (const query of [upright, sideways]) query.addEventListener("change", draw);
  addEventListener("resize", draw);

  /** @param {View} next */
  return (next) => {
    view = next;
    draw();
  };
}

/** A phone's hand gives its own height, and a laptop's has one. @param {Selection} selection @param {View | undefined} view @param {HTMLElement} hand */
function arrange(selection, view, hand) {
  const { held } = selection;
  const { round, decks = 2 } = view ?? {};
  const isPhone = upright.matches || sideways.matches;
  if (!isPhone) hand.style.height = "";
  // One that is not shown has no width.
  const width = hand.clientWidth || innerWidth;
  const stacks = selection.stacks(isPhone && preferences.tiles);
  if (!isPhone) {
    const layout = layOut(held, width, hand.clientHeight, decks > 2 ? 2 : 1);
    return { stacks, layout, areTiles: false, height: 0 };
  }
  if (preferences.tiles) {
    const height = upright.matches ? Math.min(340, Math.max(190, 0.295 * innerHeight)) : 96;
    const layout =
      upright.matches && round
        ? layUpright(stacks, width, height, [round.level, ...FIXED_TRUMPS], suitsInOrder(round))
        : layWide(stacks, width, height);
    return { stacks, layout, areTiles: true, height };
  }
  // The deal fills the layout that the whole hand will need.
  const whole = round?.hand_size ? round.hand_size + 3 : HAND_SIZES[decks];
  const count = round?.phase === "dealing" ? whole : held.length;
  const hasRoom = upright.matches && decks === 2 && innerHeight >= LARGE_TYPE_FROM_PX;
  const scale = preferences.large_type && hasRoom ? LARGE_TYPE_SCALE : 1;
  const largest = upright.matches ? UPRIGHT_CARD_PX : SIDEWAYS_CARD_PX;
  const layout = scaled(layRows(held, width / scale, largest, count), scale);
  return { stacks, layout, areTiles: false, height: layout.height };
}

/** @param {Round} round @param {Stack[]} stacks @param {HTMLElement[]} nodes @param {Selection} selection */
function mark(round, stacks, nodes, selection) {
  const inTractors = new Set(splitCards(round.in_tractors));
  const isAsked = round.phase === "exchanging" && round.offers;
  const usable = isAsked
    ? round.offers?.map(({ cards }) => splitCards(cards)[0])
    : round.owed && splitCards(round.owed.usable);
  const fromKitty = round.phase === "burying" ? splitCards(round.kitty) : [];
  stacks.forEach((stack, at) => {
    const { card, suit, keys } = stack;
    const node = nodes[at];
    const isNew = fromKitty.includes(card);
    if (isNew) fromKitty.splice(fromKitty.indexOf(card), 1);
    /** @type {[string, boolean, string][]} */
    const marks = [
      ["is-trump", suit === "T", _("trump")],
      ["is-in-tractor", inTractors.has(card), _("in a tractor")],
      ["is-new", isNew, _("from the kitty")],
      ["is-faded", usable?.includes(card) === false, _("cannot be played now")],
    ];
    for (const [name, applies] of marks) node.classList.toggle(name, applies);
    const [chosen, size] = [selection.countIn(stack), keys.length];
    const copies = size < 2 ? "" : chosen && chosen < size ? `${chosen}/${size}` : `×${size}`;
    const words = marks.filter(([, applies]) => applies).map(([, , text]) => text);
    node.setAttribute("aria-label", [`${cardName(card)} ${copies}`.trim(), ...words].join(", "));
    node.setAttribute("aria-pressed", chosen && chosen < size ? "mixed" : String(chosen > 0));
    Object.assign(node.dataset, { badge: isNew ? _("new") : "", copies, chosen });
  });
}
