/** Which notable things a view brings news of. */

/** @import { View } from "../protocol.js" */
/** @typedef {"tractor" | "throw" | "ruff" | "over_ruff" | "kitty" | "bank" | "shutout" | "series"} Moment */

/** In the order in which they happened. @param {View} view @param {View | undefined} before @returns {Moment[]} */
export function momentsIn({ news = [], round, series, seat, watching }, before) {
  if (!round) return [];
  const { captured, to_win: toWin, result } = round;
  const [play] = (round.trick ?? round.last_trick)?.plays.slice(-1) ?? [];
  const isScored = news.includes("scored");
  const wasShort = (before?.round?.captured ?? toWin) < toWin;
  const isOurSeries = watching ? series.winner !== undefined : series.winner === seat % 2;
  /** @type {[unknown, Moment | undefined][]} */
  const moments = [
    [news.includes("played"), play?.flourish],
    [isScored && result?.kitty_multiplier, "kitty"],
    [news.includes("trick_won") && wasShort && captured >= toWin, "bank"],
    [isScored && captured === 0, "shutout"],
    [isScored && isOurSeries, "series"],
  ];
  return moments.flatMap(([applies, moment]) => (applies && moment ? [moment] : []));
}
