/** Things in flight. All of it honours reduced motion, and the player's choice of speed. */

import { preferences } from "../../preferences.js";

const FLIGHT_MS = 240;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** As `--tempo` in the stylesheet. @param {number} ms */
export function atTempo(ms) {
  return ms * { slow: 1.6, normal: 1, fast: 0.55 }[preferences.animation_speed];
}

/** @param {Element} node @param {Element} other */
function awayAt(node, other) {
  const [here, there] = [node, other].map((each) => each.getBoundingClientRect());
  const x = there.x + there.width / 2 - (here.x + here.width / 2);
  const y = there.y + there.height / 2 - (here.y + here.height / 2);
  return { transform: `translate(${x}px, ${y}px) scale(.6)`, opacity: 0.2 };
}

/** @param {number} ms */
function timing(ms) {
  return { duration: atTempo(ms), easing: "cubic-bezier(.2, .7, .3, 1)" };
}

/** @param {Element} node @param {Element} source */
export function flyFrom(node, source, ms = FLIGHT_MS) {
  if (!reduced.matches) node.animate([awayAt(node, source), {}], timing(ms));
}

/** @param {Element} node @param {Element} target */
export async function flyAway(node, target, ms = FLIGHT_MS) {
  if (!reduced.matches) await node.animate([{}, awayAt(node, target)], timing(ms)).finished;
  node.remove();
}
