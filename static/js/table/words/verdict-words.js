/** The headline of a result. */

/** @import { View } from "../protocol.js" */
import { _, listOf } from "../../i18n.js";
import { matchVerdict } from "./match-words.js";
import { isFindingFriends, isMe, isOurs, nameOf, sideName } from "../people.js";

/** The round's verdict and the next banker; or the series' verdict, and then the round's. @param {View} view @param {boolean | undefined} isRoundWon Undefined if it was broken off. */
export function verdictOf(view, isRoundWon) {
  const { next_banker: banker, winner, winners, ending } = view.series;
  const round = roundVerdict(view, isRoundWon);
  const next = banker === undefined ? "" : nextBankerLine(view, banker);
  if (view.match && (view.match.duplicate || view.stage === "series_over"))
    return matchVerdict(view, view.round ? round : "");
  if (!view.watching && view.seats[view.seat]?.newcomer)
    return { title: _("Welcome to the table"), line: next, isWin: false };
  if (next) return { title: round, line: next, isWin: Boolean(isRoundWon) };
  if (ending) return { title: _("The series has ended"), line: round, isWin: false };
  if ("guided" in document.body.dataset)
    return { title: `${round} · ${_("Lesson complete")}`, line: "", isWin: Boolean(isRoundWon) };
  if ("solo" in document.body.dataset)
    return { title: round, line: "", isWin: Boolean(isRoundWon) };
  if (winners) {
    const isWin = winners.some((seat) => isMe(view, seat));
    const names = listOf(winners.map((seat) => nameOf(view, seat)));
    const line = `${_("Won by {names}", { names })} · ${round}`;
    return { title: isWin ? _("You win the series!") : _("The series is over"), line, isWin };
  }
  if (winner === undefined) return { title: _("The series is drawn"), line: round, isWin: false };
  const isWin = isOurs(view, winner);
  const ours = isWin ? _("You win the series!") : _("They win the series");
  const side = sideName(view, winner);
  return { title: view.watching ? _("{side} win the series", { side }) : ours, line: round, isWin };
}

/** @param {View} view @param {boolean | undefined} isWon */
function roundVerdict(view, isWon) {
  if (isWon === undefined && view.series.ending?.cause === "void")
    return view.stakes?.stake
      ? _("The round does not count, and your frozen coins are released.")
      : _("The round does not count.");
  if (isWon === undefined)
    return view.stakes?.stake
      ? _("The round is a draw, and your frozen coins are released.")
      : _("The round is a draw.");
  if (view.watching && isFindingFriends(view))
    return view.round?.result?.winner === "banker"
      ? _("The banker's side wins the round")
      : _("The attackers win the round");
  if (view.watching)
    return _("{side} win the round", { side: sideName(view, view.seat + Number(!isWon)) });
  return isWon ? _("You win the round") : _("You lose the round");
}

/** @param {View} view @param {number} banker */
function nextBankerLine(view, banker) {
  return isMe(view, banker)
    ? _("You are the next banker.")
    : _("{name} is the next banker.", { name: nameOf(view, banker) });
}
