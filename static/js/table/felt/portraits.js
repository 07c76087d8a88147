/** The face of whoever is in a seat. */

/** @import { View } from "../protocol.js" */
import { drawing } from "../../art.js";
import { redraw } from "../../dom.js";

/** A bot's face goes by its seat, and its colour by its level. @param {HTMLElement} node @param {View} view @param {number} seat */
export function showPortrait(node, view, seat) {
  const occupant = view.seats[seat];
  const face = occupant?.bot ? `bot-${occupant.face ?? seat}` : (occupant?.avatar ?? "");
  node.dataset.level = occupant?.level ?? "";
  redraw(node, face, () => (face ? [drawing(`avatars/${face}`)] : []));
}
