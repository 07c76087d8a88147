/** One seat's play as a pile of cards, with a line that says what it was. */

/** @import { Play, Trick } from "../protocol.js" */
import { cardPicture } from "../../cards/draw.js";
import { less, splitCards } from "../../cards/names.js";
import { element } from "../../dom.js";
import { _ } from "../../i18n.js";

/** A failed throw shows what went back into the hand, faded, before what was played. @param {Play} play */
export function pileOf(play) {
  const played = splitCards(play.cards);
  const takenBack = less(splitCards(play.attempt), played).map(cardPicture);
  for (const card of takenBack) card.classList.add("is-faded");
  const fan = element("div", "fan is-fitted", ...takenBack, ...played.map(cardPicture));
  return element("div", play.attempt ? "pile is-failed" : "pile", fan, element("span", "marks"));
}

/** @param {Play} play @param {Trick} trick @param {number} seats */
export function marksOf(play, { plays, winner }, seats) {
  const marks = play === plays[0] ? [leadMark(play)] : [];
  if (play.seat === winner && plays.length > 1)
    marks.push(plays.length === seats ? _("Won") : _("Winning"));
  // At a large table two marks would cover the cards.
  return marks.slice(seats > 4 && !play.attempt ? -1 : 0).join(" · ");
}

/** @param {Play} play */
function leadMark({ attempt, penalty }) {
  if (penalty) return _("Throw failed: {points} points", { points: Math.abs(penalty) });
  return attempt ? _("Throw failed") : _("Lead");
}
