/** The guided first round: one short tip for whatever is happening now. */

/** @import { Ask, Round, View } from "./protocol.js" */
import { splitCards } from "../cards/names.js";
import { byId, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { isMyTurn, isOurs } from "./people.js";

const CLOSING_CARDS = 4;

/** @param {Ask} ask */
export function mountLesson(ask) {
  byId("start").addEventListener("click", () => ask({ type: "start" }));
  let leads = 0;
  let lastTurn = 0;

  /** @param {View} view */
  return (view) => {
    const { round, turn = 0 } = view;
    byId("gathering").hidden = view.stage !== "gathering";
    byId("tip").hidden = !round || Boolean(round.result);
    if (!round) return;
    if (turn !== lastTurn && isMyTurn(view) && round.phase === "playing" && !round.trick) leads++;
    lastTurn = turn;
    setText(
      byId("tip"),
      round.phase === "playing" ? playingTip(view, round, leads) : openingTip(round),
    );
  };
}

/** @param {Round} round */
function openingTip({ phase, declaration }) {
  if (phase === "burying")
    return _(
      "As banker you get 8 more cards, and put any 8 back. Keep trumps and aces, or press Hint.",
    );
  return declaration
    ? _("Trumps beat all other suits. They are the jokers, every 2 and the suit you named.")
    : _(
        "This round's level is 2. You hold the 2 of spades: press the lit button to make spades trump.",
      );
}

/** @param {View} view @param {Round} round @param {number} leads */
function playingTip(view, round, leads) {
  const { owed, trick } = round;
  if (!isMyTurn(view)) return watchingTip(view, round);
  if (!owed) return leadingTip(round, leads);
  if (owed.in_suit < owed.total && (owed.in_suit || owed.suit === "T"))
    return _("Short of the suit? Play what you have of it, and make up the number with low cards.");
  if (!owed.in_suit)
    return _("Out of the suit? Play anything. Trumps in the lead's shape win the trick: a ruff.");
  if (trick && isOurs(view, trick.winner))
    return _("Your partner is winning. If that looks safe, give them a 5, 10 or K.");
  return owed.widths
    ? _("Answer a pair with a pair if you have one. Cards that you must play are already chosen.")
    : _("You must follow suit. Beat the others if points are at stake, and else play low.");
}

/** @param {Round} round @param {number} leads */
function leadingTip({ hand, in_tractors: tractors }, leads) {
  if (Object.values(hand).flatMap(splitCards).length <= CLOSING_CARDS)
    return _(
      "Keep a high trump for the last trick: attackers who win it score the kitty, doubled.",
    );
  if (leads <= 1)
    return _("You lead. An ace outside trumps usually wins: choose one and press Play.");
  if (leads === 2)
    return _(
      "Two identical cards are a pair. Only a higher pair, or a pair of trumps, can beat it.",
    );
  if (tractors)
    return _("Neighbouring pairs, underlined in green, are a tractor, which is very hard to beat.");
  return _("Not sure? Hint suggests a play, and Auto finishes the round for you.");
}

/** @param {View} view @param {Round} round */
function watchingTip(view, { last_trick: last, captured, to_win: toWin }) {
  if (!last)
    return _("Each player adds as many cards. The best play takes the trick and leads next.");
  if (last.points && isOurs(view, last.winner))
    return _("Your side took that trick, so its points are safe from the attackers.");
  return _("The attackers have {captured} points. Keep them under {toWin} and you win.", {
    captured,
    toWin,
  });
}
