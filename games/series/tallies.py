"""Running totals for profiles, kept as rounds end so that no page adds up a whole history."""

from collections.abc import Mapping

from common.bulk_updates import add_to_each
from games.rules.events import Scored
from games.rules.seats import Seat, partner_of
from games.rules.variants import STANDARD_GAME
from games.series.models import Partnership, Results, Role, Tally
from games.series.terms import Terms


def partners_among(people: Mapping[Seat, int], terms: Terms) -> dict[Seat, int]:
    """Return, by seat, the person who is its partner. Only at four seats is there one partner."""
    if terms.variant != STANDARD_GAME:
        return {}
    return {partner_of(seat): user_id for seat, user_id in people.items()}


def count_round(people: Mapping[Seat, int], score: Scored, terms: Terms) -> None:
    tallies, results, partnerships = [], [], []
    partners = partners_among(people, terms)
    for seat, user_id in people.items():
        is_win = seat in score.winners
        side = [each for each in people if (each in score.winners) == is_win]
        tallies.append({"user_id": user_id, "played": 1, "coin_rounds": terms.stake > 0})
        results.append(
            {
                "user_id": user_id,
                "decks": terms.decks,
                "role": role_of(seat, score),
                "partners": len(side) - 1,
                "opponents": len(people) - len(side),
                "rounds": 1,
                "won": is_win,
                "kitties": score.kitty_multiplier is not None,
            }
        )
        if partner := partners.get(seat):
            rounds, won = (
                ("rounds", "won") if terms.is_public else ("private_rounds", "private_won")
            )
            partnerships.append({"user_id": user_id, "partner_id": partner, rounds: 1, won: is_win})
    add_to_each(Tally, ["user_id"], tallies)
    add_to_each(Results, Results.KIND, results)
    add_to_each(Partnership, ["user_id", "partner_id"], partnerships)


def role_of(seat: Seat, score: Scored) -> Role:
    if seat == score.banker:
        return Role.BANKER
    return Role.BANKERS_PARTNER if score.is_defender(seat) else Role.ATTACKER


def count_escape(user_id: int) -> None:
    add_to_each(Tally, ["user_id"], [{"user_id": user_id, "escapes": 1}])
