"""Playing on against bots from a position of a finished round."""

from django.urls import reverse

from accounts.models import User
from games.history.rounds.round_history import RoundHistory
from games.rules.results.series import PlannedRounds
from games.rules.seats import Seat
from games.rules.state import plays_in
from games.series.access import open_rounds
from games.series.models import Round
from games.series.terms import SetDeal, Terms


def first_step_to_play(history: RoundHistory, step: int) -> int | None:
    """Return the step, or the first after it at which a seat is to move.

    Declaring depends on timing, so it stays as it was.
    """
    later = enumerate(history.steps[step:], step)
    return next((at for at, state in later if state.turn is not None), None)


def terms_to_retry(history: RoundHistory, step: int, seat: Seat) -> Terms:
    first = history.began.terms
    return Terms(
        first.decks,
        PlannedRounds(1),
        clocks=None,
        bots=first.bots or "club",
        house=history.deal.house,
        counter=first.counter,
        variant=first.variant,
        bot_faces=first.bot_faces,
        set_deal=SetDeal(
            first.day,
            original_id=history.round.pk,
            given_steps=step,
            given_plays=len(plays_in(history.steps[step])),
            seat=seat,
        ),
    )


def comparison_of(round_: Round, viewer: User | None) -> dict[str, object] | None:
    """Say how a finished second try went beside the first, for its player's side."""
    set_deal, score = round_.series.terms.set_deal, round_.score
    if not (set_deal and set_deal.original_id and score):
        return None
    original, seat = Round.objects.get(pk=set_deal.original_id), set_deal.seat
    gain = None
    # In Finding Friends the seat may have ended on the other side.
    if original.score and original.score.is_defender(seat) == score.is_defender(seat):
        more = score.captured - original.score.captured
        gain = -more if score.is_defender(seat) else more
    position = f"{reverse('replay', args=[original.pk])}#at={set_deal.given_steps}&seat={seat}"
    return {
        "round": round_,
        "original": original,
        "gain": gain,
        "by": abs(gain or 0),
        "way_back": open_rounds(viewer).filter(pk=original.pk).exists() and position,
    }
