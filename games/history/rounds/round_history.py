"""A finished round's cards and moves, read back from its table's log."""

from functools import cached_property

from games.history.wording import seat_names
from games.rules.cards import format_cards
from games.rules.events import Consequence, RoundEvent
from games.rules.order import order_for
from games.rules.record import write_record
from games.rules.state import Round as RoundState
from games.rules.state import apply, begin
from games.series.models import Round
from games.tables.store import log


class RoundHistory:
    """Every card and move of a round. Check first that the round is open to its reader."""

    def __init__(self, round_: Round) -> None:
        self.round = round_
        self.began, self.events = log.round_events(round_.pk)
        self.deal = self.began.deal

    @cached_property
    def steps(self) -> list[RoundState]:
        """The round as dealt, and after each move."""
        steps = [begin(self.deal)]
        for event in self.events:
            steps.append(apply(steps.pop() if isinstance(event, Consequence) else steps[-1], event))
        return steps

    @property
    def last(self) -> RoundState:
        return self.steps[-1]

    def events_until(self, step: int) -> tuple[RoundEvent, ...]:
        """Return the events that lead to one of `steps`."""
        moves = [at for at, each in enumerate(self.events) if not isinstance(each, Consequence)]
        return tuple(self.events[: moves[step]] if step < len(moves) else self.events)

    def step_after(self, tricks: int) -> int:
        return next(at for at, state in enumerate(self.steps) if len(state.tricks) == tricks)

    def record(self) -> str:
        names = (f"seat {seat}: {name}" for seat, name in enumerate(seat_names(self.round)))
        when = f"round {self.round.pk}, {self.round.started_at:%Y-%m-%d %H:%M} UTC"
        undone = [f"take-backs: {self.round.take_backs}"] if self.round.take_backs else []
        return write_record(self.deal, self.events, [when, *names, *undone])

    def proof(self) -> dict[str, object]:
        """All that a browser needs to check the deal."""
        dealt, order = begin(self.deal), order_for(self.deal.level, None, self.deal.house)
        return {
            "round": self.round.pk,
            "decks": self.deal.decks,
            "seats": self.deal.variant.seats,
            "banker": self.deal.banker,
            "seed": self.deal.seed,
            "hash": self.round.seed_hash,
            "piles": [format_cards(order.sorted(pile)) for pile in (*dealt.hands, dealt.kitty)],
        }
