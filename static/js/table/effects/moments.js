/** Which notable things a view brings news of. */

/** @import { View } from "../protocol.js" */
import { areSidesKnown } from "../people.js";
import { newAnswers } from "../words/call-words.js";

/** @typedef {"tractor" | "throw" | "ruff" | "over_ruff" | "kitty" | "friend" | "bank" | "shutout" | "series"} Moment */

/** In the order in which they happened. @param {View} view @param {View | undefined} before @returns {Moment[]} */
export function momentsIn(view, before) {
  const { news = [], round, series, seat, watching } = view;
  if (!round) return [];
  const { captured, to_win: toWin, result } = round;
  const [play] = (round.trick ?? round.last_trick)?.plays.slice(-1) ?? [];
  const isScored = news.includes("scored");
  const wasShort = (before?.round?.captured ?? toWin) < toWin;
  const isWinner = series.winner === seat % 2 || series.winners?.includes(seat);
  const isOurSeries = watching ? "winner" in series || "winners" in series : isWinner;
  /** @type {[unknown, Moment | undefined][]} */
  const moments = [
    [newAnswers(view, before).some((call) => !call.lost), "friend"],
    [news.includes("played"), play?.flourish],
    [isScored && result?.kitty_multiplier, "kitty"],
    [news.includes("trick_won") && wasShort && captured >= toWin && areSidesKnown(view), "bank"],
    [isScored && captured === 0, "shutout"],
    [isScored && isOurSeries, "series"],
  ];
  return moments.flatMap(([applies, moment]) => (applies && moment ? [moment] : []));
}
