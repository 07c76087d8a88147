/** Cards in flight, and the brief flourishes. All of it honours reduced motion. */

import { byId, element } from "../dom.js";

const FLIGHT = { duration: 220, easing: "cubic-bezier(.2, .7, .3, 1)" };
const FLOURISH_MS = 1200;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} node @param {Element} other */
function awayAt(node, other) {
  const [here, there] = [node, other].map((each) => each.getBoundingClientRect());
  const x = there.x + there.width / 2 - (here.x + here.width / 2);
  const y = there.y + there.height / 2 - (here.y + here.height / 2);
  return { transform: `translate(${x}px, ${y}px) scale(.6)`, opacity: 0 };
}

/** @param {Element} node @param {Element} source */
export function flyFrom(node, source) {
  if (!reduced.matches) node.animate([awayAt(node, source), {}], FLIGHT);
}

/** @param {Element} node @param {Element} target */
export async function flyAway(node, target) {
  if (!reduced.matches) await node.animate([{}, awayAt(node, target)], FLIGHT).finished;
  node.remove();
}

/** @param {string} text */
export function flourish(text) {
  const node = element("span", "", text);
  byId("flourish").replaceChildren(node);
  setTimeout(() => node.remove(), FLOURISH_MS);
}
