/** For someone who watches a table until they take a bot's seat at it: when, and what they join. */

/** @import { View } from "../protocol.js" */
import { RANKS, rankLabel } from "../../cards/names.js";
import { byId, setText } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";

/** @param {View} view */
export function showJoining({ wait, halted, stage }) {
  document.body.toggleAttribute("data-only-waiting", stage === "gathering");
  document.getElementById("joining")?.toggleAttribute("hidden", !wait);
  if (!wait) return;
  const minutes = Math.round(wait.ms / 60_000);
  let when = ngettext(
    "You join at the next deal, in about {n} minute.",
    "You join at the next deal, in about {n} minutes.",
    minutes,
  );
  if (!minutes) when = _("You join at the next deal, in under a minute.");
  if (wait.table.stage !== "round") when = _("You join as soon as the others are ready.");
  if (wait.table.seats.every((each) => !each || each.bot))
    when = _(
      "The others have left. You are dealt in with bots in a few seconds, unless you leave.",
    );
  if (halted) when = _("No round can begin during maintenance. You may wait, or leave at no cost.");
  setText(byId("joining-when"), when);
  setText(byId("joining-series"), seriesLine(wait.table));
}

/** @param {View} table */
function seriesLine({ stage, seats, series: { plan, number, levels } }) {
  const left = plan.kind === "rounds" ? plan.rounds - number : Infinity;
  if (stage === "series_over" || !left) return _("A new series begins then.");
  const free = seats.flatMap((each, seat) => (each?.bot ? [rankLabel(levels[seat % 2])] : []));
  const [first, second] = new Set(free);
  const seat = second
    ? _("You take a bot's seat, on a side now at level {first} or {second}.", { first, second })
    : _("You take a bot's seat, on a side now at level {first}.", { first });
  let rest = _("The series has no set end.");
  if (plan.kind === "rounds")
    rest = ngettext(
      "The series will have {n} round left.",
      "The series will have {n} rounds left.",
      left,
    );
  if (plan.kind === "target")
    rest = _("The series goes to level {target}.", { target: rankLabel(RANKS[plan.target]) });
  return _("{seat} {rest}", { seat, rest });
}
