/** Rating and coins, in words. */

/** @import { View, Payoff } from "../protocol.js" */
import { _ } from "../../i18n.js";
import { isMe, nameOf, placeName } from "../people.js";

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en").replace("-", "−");
}

/** @param {number} number */
export function signed(number) {
  return (number > 0 ? "+" : "") + grouped(number);
}

/** "8 rating and 100 coins"; empty if it is nothing. @param {Payoff | undefined} worth */
export function costWords(worth) {
  const values = { rating: grouped(worth?.rating ?? 0), coins: grouped(worth?.coins ?? 0) };
  if (worth?.rating && worth.coins) return _("{rating} rating and {coins} coins", values);
  return worth?.rating
    ? _("{rating} rating", values)
    : worth?.coins
      ? _("{coins} coins", values)
      : "";
}

/** Why the series stopped short of its plan. @param {View} view */
export function endingLine(view) {
  const { cause, seat = 0, cost } = view.series.ending ?? {};
  const values = {
    name: view.seats[seat] ? nameOf(view, seat) : placeName(view, seat),
    cost: costWords(cost),
  };
  const isMine = isMe(view, seat);
  if (cause === "left" && view.seats[seat]?.bot) return _("Its players have left.");
  // Those who were only late keep their seats, and there may be several.
  if (view.match && cause === "left" && view.seats[seat])
    return _("Not everyone was ready in time.");
  switch (cause) {
    case "escape":
      return isMine
        ? _("You were not ready in time. That counts as leaving, and cost you {cost}.", values)
        : _("{name} left early, and lost {cost}.", values);
    case "left":
      return isMine
        ? _("You were not ready in time. There is no penalty.")
        : view.seats[seat]
          ? _("Not everyone was ready in time.")
          : _("{name} has left.", values);
    case "broke":
      return isMine
        ? _("You have too few coins for another round. There is no penalty.")
        : _("{name} has too few coins for another round. There is no penalty.", values);
    case "absent":
      return view.match
        ? _("Not everyone was ready in time.")
        : _("Not everyone was ready in time. There is no penalty.");
    case "forfeit":
      return _("Not everyone was ready in time, or a pair was withdrawn.");
    case "time":
      return _("Time is up.");
    default:
      return cause ? _("Staff or the organiser voided the series. There is no penalty.") : "";
  }
}
