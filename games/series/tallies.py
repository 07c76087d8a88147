"""Running totals for profiles, kept as rounds end so that no page adds up a whole history."""

from collections.abc import Mapping

from django.db.models import F, Model

from games.rules.events import Scored
from games.rules.seats import Seat, partner_of, side_of
from games.series.models import Partnership, Tally
from games.series.terms import Terms


def count_round(people: Mapping[Seat, int], score: Scored, terms: Terms) -> None:
    for seat, user_id in people.items():
        is_win, is_defender = side_of(seat) == score.winners, side_of(seat) == side_of(score.banker)
        _add(
            Tally,
            {"user_id": user_id},
            defended=is_defender,
            defences_won=is_defender and is_win,
            attacked=not is_defender,
            attacks_won=not is_defender and is_win,
            kitties_taken=not is_defender and score.kitty_multiplier is not None,
            coin_rounds=terms.stake > 0,
        )
        # Who plays with whom at private tables is not for a public page.
        if terms.is_public and (partner := people.get(partner_of(seat))):
            _add(Partnership, {"user_id": user_id, "partner_id": partner}, rounds=True, won=is_win)


def count_escape(user_id: int) -> None:
    _add(Tally, {"user_id": user_id}, escapes=True)


def _add(model: type[Model], key: dict[str, int], **counts: bool) -> None:
    """A person sits at one table at a time, so nothing races for their rows."""
    rows, names = model._default_manager, [name for name, counted in counts.items() if counted]
    if not rows.filter(**key).update(**{name: F(name) + 1 for name in names}):
        rows.create(**key, **dict.fromkeys(names, 1))
