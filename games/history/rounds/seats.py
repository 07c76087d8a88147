"""Who sat where in a round, and what each of them gained."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import User
from games.history.wording import (
    describe_level,
    seat_name,
)
from games.rules.results.series import Progress
from games.rules.seats import side_of
from games.series.models import Round
from games.series.payoff import Payoff, payoff_of


class SeatRow(NamedTuple):
    name: str
    user: User | None
    is_banker: bool
    is_win: bool | None
    """None if the round was not played out, or this player had left it to a bot."""
    gain: Payoff
    is_friend: bool
    points: int | None
    level: str
    """After the round."""


def seat_rows(round_: Round, points: Sequence[int] = ()) -> list[SeatRow]:
    """List the seats, partners together. A bot has no rating, and its coins are the house's."""
    players = {player.seat: player for player in round_.players.all()}
    score, terms = round_.score, round_.series.terms
    coins = payoff_of(terms, round_.k, score).coins if score else 0

    def row(seat: int) -> SeatRow:
        player = players.get(seat)
        user = player.user if player else None
        is_win = seat in score.winners if score else None
        gain = (
            Payoff(player.rating, player.coins)
            if player
            else Payoff(0, coins if is_win else -coins)
        )
        return SeatRow(
            seat_name(terms.face_at(seat), user),
            user,
            seat == round_.banker,
            player.is_win if player else is_win,
            gain,
            bool(
                score
                and terms.is_finding_friends
                and score.is_defender(seat)
                and seat != score.banker
            ),
            points[seat] if points else None,
            describe_level(Progress(tuple(round_.levels)).level_at(seat)) if score else "",
        )

    seats = terms.variant.every_seat
    if score and terms.is_finding_friends:
        return [row(seat) for seat in sorted(seats, key=score.is_defender, reverse=True)]
    return [row(seat) for seat in sorted(seats, key=side_of)]
