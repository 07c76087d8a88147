/** Cards as SVG. All that tells a card apart is in its left third, which a fan leaves in view. */

import { element } from "../dom.js";
import { FIGURES, PIPS, SUIT_PATHS } from "./art.js";
import { cardName, isJoker, pointsOf, rankLabel } from "./names.js";

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, turned = false) {
  const transform = `translate(${x} ${y}) rotate(${turned ? 180 : 0}) scale(${size / 100}) translate(-50 -50)`;
  return svg("path", { class: "ink", d: SUIT_PATHS[suit], transform });
}

/** @param {string} name */
function figure(name) {
  return FIGURES[name].map(([paint, d]) => svg("path", { class: paint, d }));
}

/** @param {string} card */
function jokerParts(card) {
  const letters = [...(card === "BJ" ? "大王" : "小王")];
  const index = letters.map((letter, line) =>
    svg("text", { class: "ink joker-index", x: 18, y: 30 + 29 * line }, letter),
  );
  return [...index, ...figure("joker")];
}

/** @param {string} card */
function suitParts([suit, rank]) {
  const squeeze = rank === "T" ? { textLength: 31, lengthAdjust: "spacingAndGlyphs" } : undefined;
  const parts = [
    svg("text", { class: "ink index", x: 18, y: 33, ...squeeze }, rankLabel(rank)),
    pip(suit, 18, 53, 25),
  ];
  if (rank === "A") return [...parts, pip(suit, 64, 84, 52)];
  if (rank in FIGURES) return [...parts, ...figure(rank)];
  return [
    ...parts,
    ...PIPS[rank].map(([across, down]) =>
      pip(suit, 66 + 17 * across, 70 + 48 * down, 18, down > 0),
    ),
  ];
}

/** The face of a card, for a parent that names it. @param {string} card */
export function cardFace(card) {
  let face = drawn.get(card);
  if (!face) {
    const parts = isJoker(card) ? jokerParts(card) : suitParts(card);
    if (pointsOf(card)) parts.push(svg("circle", { class: "gold", cx: 18, cy: 78, r: 5 }));
    const colour = isJoker(card) ? card : card[0];
    face = svg(
      "svg",
      { class: `face colour-${colour}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
      ...parts,
    );
    drawn.set(card, face);
  }
  return face.cloneNode(true);
}

/** The face of a phone's tile: only what tells the card apart. @param {string} card */
export function tileFace(card) {
  const [top, bottom] = isJoker(card)
    ? [card === "BJ" ? "大" : "小", "王"]
    : [rankLabel(card[1]), suitIcon(card[0])];
  const colour = `colour-${isJoker(card) ? card : card[0]}`;
  const face = element("span", `tile-face ${colour}`, element("span", "", top), bottom);
  face.classList.toggle("has-points", pointsOf(card) > 0);
  face.ariaHidden = "true";
  return face;
}

/** A card that is only looked at. @param {string} card */
export function cardPicture(card) {
  const node = element("span", "card", cardFace(card));
  node.dataset.card = card;
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", cardName(card));
  return node;
}

/** @param {string} suit */
export function suitIcon(suit) {
  const attributes = {
    class: `suit-icon colour-${suit}`,
    viewBox: "0 0 100 100",
    "aria-hidden": "true",
  };
  return svg("svg", attributes, pip(suit, 50, 50, 100));
}
