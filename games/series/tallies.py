"""Running totals for profiles, kept as rounds end so that no page adds up a whole history."""

from collections.abc import Mapping

from common.bulk_updates import add_to_each
from games.rules.events import Scored
from games.rules.seats import Seat, partner_of, side_of
from games.series.models import Partnership, Tally
from games.series.terms import Terms


def count_round(people: Mapping[Seat, int], score: Scored, terms: Terms) -> None:
    tallies, partnerships = [], []
    for seat, user_id in people.items():
        is_win, is_defender = side_of(seat) == score.winners, side_of(seat) == side_of(score.banker)
        tallies.append(
            {
                "user_id": user_id,
                "defended": is_defender,
                "defences_won": is_defender and is_win,
                "attacked": not is_defender,
                "attacks_won": not is_defender and is_win,
                "kitties_taken": not is_defender and score.kitty_multiplier is not None,
                "coin_rounds": terms.stake > 0,
            }
        )
        # Who plays with whom at private tables is not for a public page.
        if terms.is_public and (partner := people.get(partner_of(seat))):
            partnerships.append(
                {"user_id": user_id, "partner_id": partner, "rounds": 1, "won": is_win}
            )
    add_to_each(Tally, ["user_id"], tallies)
    add_to_each(Partnership, ["user_id", "partner_id"], partnerships)


def count_escape(user_id: int) -> None:
    add_to_each(Tally, ["user_id"], [{"user_id": user_id, "escapes": 1}])
