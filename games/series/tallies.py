"""Running totals for profiles, kept as rounds end so that no page adds up a whole history."""

from collections.abc import Mapping

from common.db.bulk_updates import add_to_each
from games.rules.events import Scored
from games.rules.seats import Seat
from games.series.models import Game, Partnership, Results, Role, Tally
from games.series.terms import Terms


def count_round(people: Mapping[Seat, int], score: Scored, terms: Terms) -> None:
    tallies, results, partnerships = [], [], []
    rounds, won = ("rounds", "won") if terms.is_public else ("private_rounds", "private_won")
    for seat, user_id in people.items():
        is_win = seat in score.winners
        side = [user for each, user in people.items() if (each in score.winners) == is_win]
        tallies.append({"user_id": user_id, "played": 1, "coin_rounds": terms.stake > 0})
        results.append(
            {
                "user_id": user_id,
                "game": game_of(terms),
                "decks": terms.decks,
                "role": role_of(seat, score),
                "partners": len(side) - 1,
                "opponents": len(people) - len(side),
                "rounds": 1,
                "won": is_win,
                "kitties": score.kitty_multiplier is not None,
            }
        )
        partnerships += [
            {"user_id": user_id, "partner_id": partner, rounds: 1, won: is_win}
            for partner in side
            if partner != user_id
        ]
    add_to_each(Tally, ["user_id"], tallies)
    add_to_each(Results, Results.KIND, results)
    add_to_each(Partnership, ["user_id", "partner_id"], partnerships)


def game_of(terms: Terms) -> Game:
    if terms.is_finding_friends:
        return Game.FINDING_FRIENDS
    return Game.STANDARD if terms.is_standard else Game.FIXED_SIDES


def role_of(seat: Seat, score: Scored) -> Role:
    if seat == score.banker:
        return Role.BANKER
    return Role.BANKERS_PARTNER if score.is_defender(seat) else Role.ATTACKER


def count_escape(user_id: int) -> None:
    add_to_each(Tally, ["user_id"], [{"user_id": user_id, "escapes": 1}])
