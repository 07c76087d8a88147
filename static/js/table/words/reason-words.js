/** Why a move is the better one, for hints and the coach. The server has checked each claim. */

/** @import { View, Why } from "../protocol.js" */
import { cardName, suitName } from "../../cards/names.js";
import { _ } from "../../i18n.js";
import { nameOf } from "../people.js";

/** @param {Why | undefined} why @param {View} view */
export function reasonLine(why, view) {
  if (!why) return "";
  const values = {
    suit: suitName(why.suit ?? null),
    name: why.seat === undefined ? "" : nameOf(view, why.seat),
    card: why.card ? cardName(why.card) : "",
    count: why.count ?? 0,
    total: why.total ?? 0,
  };
  /** @type {Record<string, string>} */
  const lines = {
    partner_is_sure: _("Your partner is sure to win the trick, so give it points."),
    takes_trick: why.count
      ? _("This makes sure of the trick, with {count} points in it.", values)
      : _("This makes sure of the trick, and of the next lead."),
    trick_is_lost: _("The opponents have this trick, so give them few points."),
    may_ruff: _("{name} has shown out of {suit} and could ruff, so hold points back.", values),
    avoids_ruff: _("Avoid leading {suit}: {name} has shown out, and could ruff.", values),
    ruffs: _("You are out of {suit}, so you can ruff.", values),
    partner_is_top: _("Nobody can beat your partner in {suit}, so give points.", values),
    partner_is_ahead: _("Your partner is winning already, so do not overtake."),
    throw_may_fail: _(
      "Avoid a throw in {suit}: higher cards are unseen, so it could fail.",
      values,
    ),
    is_top: _("Nobody can beat this in {suit}.", values),
    partner_may_ruff: _("Your partner has shown out of {suit}, and could ruff.", values),
    opponent_is_ahead: _("An opponent is winning so far, so hold your points back."),
    points_at_risk: _("Higher {suit} are still unseen, so points are at risk.", values),
    goes_ahead: _("This beats what the opponents have played so far."),
    no_points: _("No points are on the table, so save your winner."),
    leads_tractor: _("A tractor is hard to beat, and draws out the others' sets."),
    leads_set: _("A set is harder to beat than a single card."),
    keeps_set: _("This keeps your set together: {card}.", values),
    empties_suit: _("This empties your {suit}, so you can ruff them later.", values),
    draws_trumps: _("You hold {count} of at most {total} trumps left, so draw them.", values),
    keeps_trumps: _("This saves your trumps for later."),
    keeps_top: _("This keeps the {card}, which no unseen {suit} can beat.", values),
    is_cheaper: _("Lower cards leave the same player winning, so keep the higher."),
    leads_low: _("Higher {suit} are still unseen, so lead low.", values),
    risks_less: _("You have few trumps to guard the kitty, so bury {count} fewer points.", values),
    hides_points: _(
      "You have many trumps to guard the kitty, so bury {count} more points.",
      values,
    ),
    shortens_suit: _("This shortens your {suit} to {count}, so you can ruff sooner.", values),
    long_suit: _("You are long in {suit}: {count} of your {total} cards.", values),
    short_suit: _("You have few {suit} for a trump suit: {count} of your {total} cards.", values),
    wins_bank: _("Nobody is banker yet, and declaring takes the bank."),
  };
  return lines[why.claim];
}
