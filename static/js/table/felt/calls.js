/** The banker's calls, above the felt, and what has come of each. */

/** @import { Call, View } from "../protocol.js" */
import { suitIcon } from "../../cards/draw.js";
import { cardName, rankLabel } from "../../cards/names.js";
import { byId, element, redraw } from "../../dom.js";
import { _ } from "../../i18n.js";
import { nameOf } from "../people.js";
import { ordinal } from "../words/call-words.js";

/** @param {View} view */
export function showCalls(view) {
  const calls = view.round?.calls ?? [];
  const fates = calls.map((call) => fateOf(view, call));
  byId("calls").hidden = !calls.length;
  byId("felt").classList.toggle("has-calls", calls.length > 0);
  redraw(byId("calls"), JSON.stringify([calls, fates]), () =>
    calls.map(({ card, copy, seat, lost }, at) => {
      const state = lost ? "is-answered is-lost" : seat === undefined ? "" : "is-answered";
      return element("li", state, ordinal(copy), smallCard(card), element("bdi", "", fates[at]));
    }),
  );
}

/** A card in a line of text. @param {string} card */
export function smallCard(card) {
  const node = element("span", "called", suitIcon(card[0]), rankLabel(card[1]));
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", cardName(card));
  return node;
}

/** The call by which a seat joined the banker. @param {View} view @param {number} seat */
export function joinedBy({ round }, seat) {
  return round?.calls?.find((call) => call.seat === seat && !call.lost);
}

/** @param {View} view @param {Call} call */
function fateOf(view, { played, seat, lost }) {
  if (lost) return _("lost");
  return seat === undefined ? _("{count} played", { count: played }) : nameOf(view, seat);
}
