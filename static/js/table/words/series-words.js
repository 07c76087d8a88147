/** A series and its results, in words. */

/** @import { Outcome, Result, View } from "../protocol.js" */
import { RANKS, rankLabel } from "../../cards/names.js";
import { _, ngettext } from "../../i18n.js";
import { isFindingFriends, sideName } from "../people.js";

/** @param {View} view */
export function roundLine({ series: { plan, number } }) {
  if (isSetDeal()) return "";
  if (plan.kind === "rounds")
    return _("Round {number} of {rounds}", { number, rounds: plan.rounds });
  if (plan.kind === "open") return _("Round {number}", { number });
  return _("Round {number}, to level {target}", { number, target: rankLabel(RANKS[plan.target]) });
}

/** @param {View} view */
export function levelsLine(view) {
  const { seat } = view;
  if (view.match?.duplicate) return _("Duplicate");
  if (isSetDeal()) return document.body.dataset.setDeal ?? "";
  if (isFindingFriends(view))
    return view.watching
      ? _("Finding Friends")
      : _("Your level {level}", { level: levelName(view, seat) });
  const parts = [seat % 2, 1 - (seat % 2)].map((side) =>
    _("{side} {level}", { side: sideName(view, side), level: levelName(view, side) }),
  );
  return parts.join(" · ");
}

/** A seat's level in the series. @param {View} view @param {number} seat */
export function levelName({ series: { levels, laps } }, seat) {
  const team = seat % levels.length;
  const [rank, lap] = [rankLabel(levels[team]), laps?.[team]];
  return lap ? _("{level} (lap {lap})", { level: rank, lap: lap + 1 }) : rank;
}

/** One round from a given position, after which no level changes. */
export function isSetDeal() {
  return "setDeal" in document.body.dataset;
}

/** @param {number} count */
export function joinersLine(count) {
  return ngettext(
    "{n} player joins at the next deal.",
    "{n} players join at the next deal.",
    count,
  );
}

/** @param {Result} result @param {number} toWin */
export function outcomeName({ winner, captured }, toWin) {
  if (winner === "attackers") return _("Bank taken");
  return captured === 0 ? _("Shutout") : captured < toWin / 2 ? _("Rout") : _("Defended");
}

/** @param {Outcome} outcome */
export function outcomeLine({ winner, levels }) {
  if (winner === "banker") {
    return ngettext(
      "The banker's side goes up {n} level.",
      "The banker's side goes up {n} levels.",
      levels,
    );
  }
  if (!levels) return _("The attackers hold the bank next round.");
  return ngettext("The attackers go up {n} level.", "The attackers go up {n} levels.", levels);
}

/** The name of a band of the attackers' points, counted from 0. @param {number} band */
export function bandName(band) {
  const names = [_("Rout"), _("No rout"), _("Bank"), _("Up 1"), _("Up 2"), _("Up 3")];
  return names[band] ?? _("Up {levels}", { levels: band - 2 });
}

/** What the attackers lack for their next band. @param {number} band @param {number} points */
export function bandLine(band, points) {
  if (band <= 1) return _("{points} more to avoid a rout", { points });
  if (band === 2) return _("{points} more to take the bank", { points });
  return _("{points} more for {band}", { points, band: bandName(band) });
}
