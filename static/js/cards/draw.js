/** Cards as SVG. All that tells a card apart is in its left third, which a fan leaves in view. */

import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { FIGURES, PIPS, SUIT_PATHS } from "./art.js";
import { cardName, isJoker, pointsOf, rankLabel } from "./names.js";

const SQUEEZE = "spacingAndGlyphs";

/** @type {Map<string, SVGElement>} */
const drawn = new Map();
const shared = svg("svg", { class: "shared-drawings", "aria-hidden": "true" });

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, isTurned = false) {
  const transform = `translate(${x} ${y}) rotate(${isTurned ? 180 : 0}) scale(${size / 100}) translate(-50 -50)`;
  return svg("path", { class: "ink", d: SUIT_PATHS[suit], transform });
}

/** @param {string} name @param {number} top @param {number} scale */
function figure(name, top, scale) {
  const transform = `translate(50 ${top}) scale(${scale}) translate(-66 -104)`;
  return svg(
    "g",
    { transform },
    ...FIGURES[name].map(([paint, d]) => svg("path", { class: paint, d })),
  );
}

/** The same parts, as the player opposite sees them. @param {SVGElement[]} parts */
function turned(...parts) {
  return svg("g", { transform: "rotate(180 50 70)" }, ...parts);
}

/** A joker's name in two words, or in two characters. @param {string} card */
export function jokerWords(card) {
  return (card === "BJ" ? _("BIG JOKER") : _("LITTLE JOKER")).split(" ");
}

/** Chinese stands in a column, and words in letters run down the edge. @param {string} card */
function jokerIndex(card) {
  const words = jokerWords(card);
  if (words[0].length === 1)
    return words.map((word, line) =>
      svg("text", { class: "ink joker-index", x: 17, y: 27 + 27 * line }, word),
    );
  return words.map((word, line) => {
    const transform = `translate(${19 - 14 * line} 6) rotate(90)`;
    const squeeze = word.length > 3 ? { textLength: 51, lengthAdjust: SQUEEZE } : undefined;
    return svg(
      "text",
      { class: "ink joker-word", transform, ...squeeze },
      line ? word : `${word} `,
    );
  });
}

/** @param {string} card */
function index(card) {
  if (isJoker(card)) return jokerIndex(card);
  const [suit, rank] = card;
  const squeeze = rank === "T" ? { textLength: 28, lengthAdjust: SQUEEZE } : undefined;
  return [
    svg("text", { class: "ink index", x: 17, y: 28, ...squeeze }, rankLabel(rank)),
    pip(suit, 17, 45, 22),
  ];
}

/** It refers to one shared drawing, so that a card's name is among its words only once. @param {string} card */
function turnedIndex(card) {
  if (!shared.isConnected) document.body.append(shared);
  shared.append(svg("g", { id: `index-${card}` }, ...index(card)));
  return turned(svg("use", { href: `#index-${card}` }));
}

/** What lies between the two indices. @param {string} card */
function middle(card) {
  if (isJoker(card)) return [figure("joker", 96, 0.72)];
  const [suit, rank] = card;
  if (rank === "A") return [pip(suit, 50, 70, 42)];
  if (rank in FIGURES) {
    const frame = svg("rect", { class: "wash", x: 32, y: 10, width: 36, height: 120, rx: 3 });
    return [frame, figure(rank, 70, 0.69), turned(figure(rank, 70, 0.69))];
  }
  return PIPS[rank].map(([across, down]) =>
    pip(suit, 50 + 10.5 * across, 70 + 45 * down, 16, down > 0),
  );
}

/**
 * The face of a card, for a parent that names it. The stylesheet shows a large card's pips, and
 * gives a small one a larger index and one emblem.
 * @param {string} card
 */
export function cardFace(card) {
  let face = drawn.get(card);
  if (!face) {
    const dot = pointsOf(card) ? [svg("circle", { class: "gold", cx: 29, cy: 56, r: 3.4 })] : [];
    const emblem = isJoker(card) ? figure("joker", 128, 0.56) : pip(card[0], 50, 106, 44);
    const colour = isJoker(card) ? card : card[0];
    face = svg(
      "svg",
      { class: `face colour-${colour}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
      svg("g", { class: "top-index" }, ...index(card), ...dot),
      svg("g", { class: "pips" }, ...middle(card), turnedIndex(card)),
      svg("g", { class: "emblem" }, emblem),
    );
    drawn.set(card, face);
  }
  return face.cloneNode(true);
}

/** The face of a phone's tile: only what tells the card apart. @param {string} card */
export function tileFace(card) {
  const [top, bottom] = isJoker(card) ? jokerWords(card) : [rankLabel(card[1]), suitIcon(card[0])];
  const colour = `colour-${isJoker(card) ? card : card[0]}`;
  const face = element("span", `tile-face ${colour}`, element("span", "", top), bottom);
  face.classList.toggle("has-points", pointsOf(card) > 0);
  face.classList.toggle("has-words", top.length > 2);
  face.setAttribute("aria-hidden", "true");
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
