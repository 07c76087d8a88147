/** At more than four seats, each one's side, points and new level. */

/** @import { Round, View } from "../protocol.js" */
import { byId, element, redraw, setText } from "../../dom.js";
import { _ } from "../../i18n.js";
import { joinedBy, smallCard } from "../felt/calls.js";
import { isMe, nameOf, seatName } from "../people.js";
import { lostCallsLine } from "../words/call-words.js";
import { isSetDeal, levelName } from "../words/series-words.js";
import { signed } from "../words/stake-words.js";

/** @param {View} view */
export function showSeatResults(view) {
  const { round, series } = view;
  const winners = round?.result?.winners;
  byId("seat-results").hidden = !winners;
  setText(byId("lost-calls"), lostCallsLine(view));
  if (!round || !winners) return;
  const seats = [...(round.points ?? []).keys()];
  const inOrder = [...winners, ...seats.filter((seat) => !winners.includes(seat))];
  const isNew = (/** @type {number} */ seat) => view.seats[seat]?.newcomer;
  const rises = series.sheet?.slice(-1)[0]?.rises ?? [];
  // Drawn once for a round, so that someone who leaves keeps their row.
  redraw(byId("seat-rows"), String(view.round_id), () =>
    inOrder.map((seat) => {
      const [rise, cost] = [rises[seat % rises.length], round.costs?.[seat]];
      const cells = [
        [element("bdi", "", (isNew(seat) ? seatName : nameOf)(view, seat))],
        sideOf(view, round, seat),
        [`${round.points?.[seat]}${cost ? ` (−${cost})` : ""}`],
        [`${isSetDeal() ? "–" : levelName(view, seat)}${rise ? ` (${signed(rise)})` : ""}`],
      ];
      const row = element("tr", "", ...cells.map((cell) => element("td", "", ...cell)));
      row.classList.toggle("is-win", winners.includes(seat));
      row.classList.toggle("is-me", isMe(view, seat) && !isNew(seat));
      return row;
    }),
  );
}

/** @param {View} view @param {Round} round @param {number} seat */
function sideOf(view, { banker, side }, seat) {
  const call = joinedBy(view, seat);
  if (call) return [_("Friend"), " ", smallCard(call.card)];
  if (seat === banker) return [_("Banker")];
  return [side?.includes(seat) ? _("Defending") : _("Attacking")];
}
