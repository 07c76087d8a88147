/** A learner's tips. Each follows from the view alone, so a reload cannot make one false. */

/** @import { Round, View } from "../protocol.js" */
import { pointsOf, splitCards } from "../../cards/names.js";
import { _ } from "../../i18n.js";
import { isMyTurn, isOurs } from "../people.js";

const CLOSING_CARDS = 4;

/** The name of the tip that fits. @param {View} view @param {Round} round */
export function tipFor(view, round) {
  if (round.phase === "dealing") return dealingTip(round);
  if (view.seats[view.seat]?.auto) return "auto";
  if (round.phase === "burying") return "bury";
  if (!isMyTurn(view)) return watchingTip(view, round);
  return round.owed ? followingTip(view, round, round.owed) : leadingTip(round);
}

/** @param {Round} round */
function dealingTip({ declaration, trump, offers = [] }) {
  if (declaration) return trump ? "trumps" : "no-trump";
  return offers.some(({ cards }) => cards.startsWith("S2")) ? "declare" : "wait";
}

/** @param {View} view @param {Round} round @param {NonNullable<Round["owed"]>} owed */
function followingTip(view, { trick, hand }, owed) {
  if (!owed.in_suit) return owed.suit !== "T" && hand.T ? "ruff" : "discard";
  if (owed.in_suit < owed.total) return "short";
  const hasPoints = splitCards(owed.usable).some(pointsOf);
  if (trick && isOurs(view, trick.winner) && hasPoints) return "give";
  return owed.widths?.length ? "answer-pair" : "follow";
}

/** @param {Round} round */
function leadingTip({ hand, in_tractors: tractors }) {
  const cards = Object.values(hand).flatMap(splitCards);
  if (cards.length <= CLOSING_CARDS)
    return hand.T && cards.length > 1 ? "keep-trump" : "last-trick";
  const plain = Object.entries(hand).flatMap(([suit, held]) =>
    suit === "T" ? [] : splitCards(held),
  );
  if (tractors) return "tractor";
  if (plain.some((card) => card.endsWith("A"))) return "ace";
  return new Set(plain).size < plain.length ? "pair" : "hint";
}

/** @param {View} view @param {Round} round */
function watchingTip(view, { last_trick: last, captured, to_win: toWin }) {
  if (!last) return "trick";
  if (captured >= toWin) return "lost";
  return last.points && isOurs(view, last.winner) ? "safe" : "keep-under";
}

/** @param {ReturnType<typeof tipFor>} tip @param {Round} round */
export function tipWords(tip, { captured, to_win: toWin }) {
  const values = { captured, toWin };
  return {
    wait: _("This round's level is 2. Once you are dealt a 2, you can make its suit trump."),
    declare: _(
      "This round's level is 2. You hold the 2 of spades: press the lit button to make spades trump.",
    ),
    trumps: _("Trumps beat all other suits. They are the jokers, every 2 and the suit you named."),
    "no-trump": _("You have chosen no-trump. The only trumps are the jokers and every 2."),
    bury: _(
      "As banker you get 8 more cards, and put any 8 back. Keep trumps and aces, or press Hint.",
    ),
    auto: _("Auto-play is playing for you. Stop it whenever you like."),
    short: _("Short of the suit? Play what you have of it, and make up the number with low cards."),
    ruff: _("Out of the suit? Play anything. Trumps in the lead's shape beat it: a ruff."),
    discard: _("You have none of what was led, so you cannot win this trick. Play anything."),
    give: _("Your partner is winning. If that looks safe, give them a 5, 10 or K."),
    "answer-pair": _(
      "Answer a pair with a pair if you have one. Cards that you must play are already chosen.",
    ),
    follow: _(
      "You must follow suit. Beat the others if points are at stake, and otherwise play low.",
    ),
    "keep-trump": _(
      "Keep a high trump for the last trick: attackers who win it score the kitty, at least doubled.",
    ),
    "last-trick": _(
      "The last trick matters: attackers who win it score the kitty, at least doubled.",
    ),
    ace: _("You lead. An ace outside trumps usually wins: choose one and press Play."),
    pair: _(
      "Two identical cards are a pair. Only a higher pair, or a pair of trumps, can beat it.",
    ),
    tractor: _(
      "Neighbouring pairs, underlined in green, are a tractor, which is very hard to beat.",
    ),
    hint: _("Not sure? Hint suggests a play, and Auto finishes the round for you."),
    trick: _("Each plays as many cards as were led. The best play takes the trick and leads next."),
    safe: _("Your side took the previous trick, so its points are safe from the attackers."),
    "keep-under": _(
      "The attackers have {captured} points. Keep them under {toWin} and you win.",
      values,
    ),
    lost: _(
      "The attackers have {captured} points, enough to win. Play on, and keep their lead small.",
      values,
    ),
  }[tip];
}
