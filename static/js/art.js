/** The drawings in `static/art`. */

import { element } from "./dom.js";

/** A drawing that only decorates. @param {string} name Such as `avatars/ox`. */
export function drawing(name) {
  const node = element("img", "drawing");
  Object.assign(node, { src: new URL(`../art/${name}.svg`, import.meta.url).href, alt: "" });
  return node;
}
