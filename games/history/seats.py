"""Who sat where in a round, and what each of them gained."""

from typing import NamedTuple

from accounts.models import User
from games.history.wording import (
    seat_name,
)
from games.rules.seats import SEATS, side_of
from games.series.models import Round
from games.series.payoff import Payoff, payoff_of


class SeatRow(NamedTuple):
    name: str
    user: User | None
    is_banker: bool
    is_win: bool | None
    """None if the round was not played out, or this player had left it to a bot."""
    gain: Payoff


def seat_rows(round_: Round) -> list[SeatRow]:
    """List the seats, partners together. A bot has no rating, and its coins are the house's."""
    players = {player.seat: player for player in round_.players.all()}
    score = round_.score
    coins = payoff_of(round_.series.terms, round_.k, score).coins if score else 0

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
            seat_name(seat, user),
            user,
            seat == round_.banker,
            player.is_win if player else is_win,
            gain,
        )

    return [row(seat) for seat in sorted(SEATS, key=side_of)]
