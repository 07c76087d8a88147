/** A tournament's match, in words. */

/** @import { View } from "../protocol.js" */
import { _ } from "../../i18n.js";
import { isOurs, sideName } from "../people.js";

/** @param {View} view @param {string} round The last round's verdict. */
export function matchVerdict(view, round) {
  const { cause, forfeits = [] } = view.series.ending ?? {};
  if (cause === "void") return { title: _("The match has been stopped"), line: "", isWin: false };
  if (forfeits.length === 2) return { title: _("Both pairs forfeit"), line: "", isWin: false };
  if (view.match?.duplicate && !forfeits.length) {
    const line = _("Your score depends on how the other tables play these cards.");
    return {
      title: view.round ? _("The board is over") : _("The match is over"),
      line,
      isWin: false,
    };
  }
  const winner = forfeits.length ? 1 - forfeits[0] : view.series.winner;
  if (winner === undefined) return { title: _("The match ends level"), line: round, isWin: false };
  const isWin = isOurs(view, winner);
  const [won, lost] = forfeits.length
    ? [_("Your opponents forfeit"), _("Your side forfeits")]
    : [_("You win the match!"), _("They win the match")];
  const watched = _("{side} win the match", { side: sideName(view, winner) });
  return { title: view.watching ? watched : isWin ? won : lost, line: round, isWin };
}

/** Why no round follows yet. @param {View} view */
export function matchWaitLine(view) {
  if (view.stage === "series_over")
    return view.watching ? "" : _("If you have another match, you will be taken to it.");
  return view.match?.paused
    ? _("The organiser has paused the tournament.")
    : _("The next board is dealt once every table has finished this one.");
}
