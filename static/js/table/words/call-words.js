/** Calls in words, and what a play would do to them. */

/** @import { Call, View } from "../protocol.js" */
import { cardName } from "../../cards/names.js";
import { _, listOf } from "../../i18n.js";
import { isMe, nameOf } from "../people.js";

/** @param {number} copy */
export function ordinal(copy) {
  return [_("1st"), _("2nd"), _("3rd"), _("4th")][copy - 1];
}

/** @param {Pick<Call, "card" | "copy">} call */
export function callName({ card, copy }) {
  return _("the {ordinal} {card}", { ordinal: ordinal(copy), card: cardName(card) });
}

/** What playing these cards now would do: the call that it joins by, and the first that it loses. @param {View} view @param {string[]} cards */
export function answersOf({ round, seat }, cards) {
  const answered = (round?.calls ?? []).filter(
    (call) =>
      !("seat" in call) &&
      call.played + cards.filter((card) => card === call.card).length >= call.copy,
  );
  const joins = round?.side?.includes(seat) ? undefined : answered.shift();
  return { joins, loses: answered.shift() };
}

/** @param {View} view @param {string[]} cards */
export function answerLine(view, cards) {
  const { joins, loses } = answersOf(view, cards);
  if (joins && loses) return _("This answers two calls. You would join, and one would be lost.");
  if (loses)
    return _("This is {call}. Played by the banker's side, the call is lost.", {
      call: callName(loses),
    });
  return joins ? _("This is {call}: you would join the banker.", { call: callName(joins) }) : "";
}

/** The calls that have been answered since the view before. @param {View} view @param {View | undefined} before */
export function newAnswers({ round, news }, before) {
  const earlier = before?.round?.calls ?? [];
  if (!news?.includes("call_answered")) return [];
  return (round?.calls ?? []).filter(
    (call, at) => "seat" in call && !("seat" in (earlier[at] ?? {})),
  );
}

/** @param {View} view @param {Call} answered */
export function answeredLine(view, answered) {
  const seat = answered.seat ?? 0;
  const values = { name: nameOf(view, seat), call: callName(answered) };
  if (answered.lost) return _("{name} played {call}, so that call is lost.", values);
  return isMe(view, seat)
    ? _("You played {call}, and are the banker's friend.", values)
    : _("{name} played {call}, and is the banker's friend.", values);
}

/** @param {View} view */
export function calledLine({ round }) {
  return _("Called: {calls}.", { calls: listOf((round?.calls ?? []).map(callName)) });
}

/** After the round. @param {View} view */
export function lostCallsLine(view) {
  const lines = (view.round?.calls ?? [])
    .filter((each) => each.lost)
    .map((each) =>
      "seat" in each
        ? answeredLine(view, each)
        : _("Nobody played {call}, so that call is lost.", { call: callName(each) }),
    );
  return lines.join(" ");
}

/** What the banker should know of a call, and whether it is a warning. @param {Pick<Call, "card" | "copy">} call @param {{held: number, buried: number, decks: number}} copies @returns {[string, boolean]} */
export function adviceOn({ copy }, { held, buried, decks }) {
  if (copy > decks - buried)
    return [_("You buried {buried}, so this copy can never be played.", { buried }), true];
  if (held + buried === decks) return [_("Nobody else holds one, so no friend would come."), true];
  if (!held)
    return [
      buried ? _("You hold none, and buried {buried}.", { buried }) : _("You hold none."),
      false,
    ];
  return copy <= held
    ? [_("You hold {held}. If yours is this copy, the call is lost.", { held }), true]
    : [_("You hold {held}. Play yours first, or you may lose the call.", { held }), false];
}
