"""Running totals for profiles, kept as rounds end so that no page adds up a whole history."""

from collections.abc import Mapping

from common.bulk_updates import add_to_each
from games.rules.events import Scored
from games.rules.seats import Seat, partner_of, side_of
from games.series.models import Partnership, Results, Role, Tally
from games.series.terms import Terms


def count_round(people: Mapping[Seat, int], score: Scored, terms: Terms) -> None:
    tallies, results, partnerships = [], [], []
    roles = {score.banker: Role.BANKER, partner_of(score.banker): Role.BANKERS_PARTNER}
    for seat, user_id in people.items():
        is_win, partner = side_of(seat) == score.winners, people.get(partner_of(seat))
        tallies.append({"user_id": user_id, "played": 1, "coin_rounds": terms.stake > 0})
        results.append(
            {
                "user_id": user_id,
                "decks": terms.decks,
                "role": roles.get(seat, Role.ATTACKER),
                "partners": partner is not None,
                "opponents": sum(side_of(each) != side_of(seat) for each in people),
                "rounds": 1,
                "won": is_win,
                "kitties": score.kitty_multiplier is not None,
            }
        )
        if partner:
            rounds, won = (
                ("rounds", "won") if terms.is_public else ("private_rounds", "private_won")
            )
            partnerships.append({"user_id": user_id, "partner_id": partner, rounds: 1, won: is_win})
    add_to_each(Tally, ["user_id"], tallies)
    add_to_each(Results, Results.KIND, results)
    add_to_each(Partnership, ["user_id", "partner_id"], partnerships)


def count_escape(user_id: int) -> None:
    add_to_each(Tally, ["user_id"], [{"user_id": user_id, "escapes": 1}])
