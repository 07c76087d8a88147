/** Why the server said no, in the player's words. */

/** @import { View } from "../protocol.js" */
import { splitCards } from "../../cards/names.js";
import { _ } from "../../i18n.js";
import { owedLine } from "./owed-words.js";
import { nameOf } from "../people.js";

/** @param {string} code @param {View} view */
export function refusalLine(code, view) {
  const { owed, declaration, kitty } = view.round ?? {};
  const duty = owed ? owedLine(owed) : "";
  const name = declaration ? nameOf(view, declaration.seat) : "";
  /** @type {Record<string, string>} */
  const lines = {
    follow_count: _("That is not as many cards as were led. {duty}", { duty }),
    suit_owed: _("You must follow suit. {duty}", { duty }),
    sets_owed: _("You must answer sets with the sets that you hold. {duty}", { duty }),
    run_owed: _("You must answer a tractor with the best that you hold. {duty}", { duty }),
    mixed_lead: _("A lead must be all of one suit, or all trumps."),
    no_cards: _("Choose some cards first."),
    not_held: _("You do not hold those cards."),
    bury_count: _("Bury exactly {size} cards.", { size: splitCards(kitty).length }),
    buries_shown: _("You cannot bury the cards that you showed."),
    not_callable: _("Only a card of a side suit can be called."),
    call_count: _("The calls must all be different."),
    too_few_seats: _("Finding Friends needs five seats at least."),
    paused: _("Play is held up just now."),
    no_take_back: _("You have no play that can be taken back now."),
    not_declarable: _("Only identical level cards or jokers can be declared."),
    declaration_locked: _("{name} was first, and that declaration cannot be overturned.", { name }),
    declaration_too_weak:
      view.round?.phase === "exchanging"
        ? _("It takes two or more identical cards, stronger than those shown.")
        : _("{name} was first. It takes more cards to overturn that.", { name }),
    own_declaration: _("You can only add the same card to your own declaration."),
    not_your_turn: _("It is not your turn."),
    stale_turn: _("That turn has passed."),
    wrong_phase: _("It is too late for that."),
    seat_taken: _("Someone has just taken that seat."),
    not_host: _("That is for the host. Others may start if the host stays away."),
    player_present: _("They were here a moment ago. Give them a few seconds."),
    cost_changed: _("The cost of leaving has just changed."),
    muted: _("Staff have muted you. The lobby says why, and until when."),
    too_chatty: _("You are talking too fast. Wait a moment."),
    not_to_partner: _("With something at stake, no emote can go to your partner."),
    too_fast: _("Too many requests. Wait a moment."),
    unavailable: _("The server is in trouble. Try again in a moment."),
  };
  return lines[code] ?? _("That cannot be done now.");
}
