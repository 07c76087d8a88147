/** A series and its results, in words. */

/** @import { Outcome, View } from "./protocol.js" */
import { rankLabel } from "../cards/names.js";
import { _, ngettext } from "../i18n.js";

const RANKS = "23456789TJQKA";

/** @param {View} view */
export function roundLine({ series: { plan, number } }) {
  if (plan.kind === "rounds")
    return _("Round {number} of {rounds}", { number, rounds: plan.rounds });
  if (plan.kind === "open") return _("Round {number}", { number });
  return _("Round {number}, to level {target}", { number, target: rankLabel(RANKS[plan.target]) });
}

/** @param {View} view */
export function levelsLine({ series, seat }) {
  const [ours, theirs] = [seat % 2, 1 - (seat % 2)].map((side) => {
    const level = rankLabel(series.levels[side]);
    const lap = series.laps?.[side];
    return lap ? _("{level} (lap {lap})", { level, lap: lap + 1 }) : level;
  });
  return _("Us on {ours} · Them on {theirs}", { ours, theirs });
}

/** @param {Outcome} outcome */
export function outcomeName({ winner, levels }) {
  if (winner === "attackers") return _("Bank taken");
  return levels === 3 ? _("Shutout") : levels === 2 ? _("Under one band") : _("Defended");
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
  if (!levels) return _("The attackers take the bank.");
  return ngettext(
    "The attackers take the bank and go up {n} level.",
    "The attackers take the bank and go up {n} levels.",
    levels,
  );
}
