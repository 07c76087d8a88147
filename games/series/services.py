"""Every write to a series. Call these inside the transaction of the move that causes them.

After the table, they lock the series, then its players' ratings, then their accounts.
"""

from collections.abc import Iterable, Sequence

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.causes import round_cause
from accounts.models import RatingChange
from accounts.services.ratings import change_ratings, lock_ratings
from economy.ledger import able_to_pay
from economy.services import round_stakes
from economy.stakes import freeze_coins
from games.rules.cards import Suit
from games.rules.events import Scored, Shuffled
from games.rules.results.scoring import k_factor
from games.rules.results.series import Progress, is_complete
from games.rules.seats import Seat, partner_of
from games.rules.shuffle import seed_hash
from games.series.escape_waits import next_wait
from games.series.models import Escape, Round, RoundPlayer, Series, Status
from games.series.payoff import Ending, Payoff
from games.series.tallies import count_escape, count_round
from games.series.terms import Terms


def begin_series(terms: Terms) -> int:
    progress = terms.beginning
    return Series.objects.create(
        stored_terms=msgspec.to_builtins(terms),
        seats=terms.variant.seats,
        decks=terms.decks,
        room_id=terms.room_id,
        tournament_id=terms.match.tournament_id if terms.match else None,
        is_public=terms.is_public,
        is_set_deal=terms.set_deal is not None,
        resumes_id=terms.resumed_id,
        levels=list(progress.levels),
        next_banker=progress.banker,
        rounds_played=progress.rounds_played,
    ).pk


@transaction.atomic
def begin_round(series_id: int, deal: Shuffled, user_ids: Sequence[int | None]) -> Round:
    """Fix K and freeze the stakes, or raise `InsufficientCoins`. A bot's seat has no user."""
    series = _lock_live(series_id)
    terms = series.terms
    people = {seat: user_id for seat, user_id in enumerate(user_ids) if user_id is not None}
    ratings = lock_ratings(people.values()) if terms.has_stakes else {}
    round_ = series.rounds.create(
        number=series.rounds_played + 1,
        seed=deal.seed,
        seed_hash=seed_hash(deal.seed),
        is_sealed=terms.is_duplicate,
        level=deal.level,
        banker=deal.banker,
        day=terms.day or None,
        k=k_factor(ratings.get(each, 0) if each else terms.bot_rating for each in user_ids),
    )
    partners = people if terms.is_standard else {}
    RoundPlayer.objects.bulk_create(
        RoundPlayer(
            round=round_, seat=seat, user_id=user_id, partner_id=partners.get(partner_of(seat))
        )
        for seat, user_id in people.items()
    )
    if terms.stake:
        round_stakes.freeze(round_.pk, terms.stake, people.values())
    return round_


def settle_round(
    series_id: int,
    trump: Suit | None,
    score: Scored,
    people: dict[Seat, int],
    progress: Progress,
    payoff: Payoff,
) -> Seat | None:
    """Store the live round's result and pay it. Return a seat that cannot cover another freeze.

    `people` are those still seated: one whom a bot took over from has no result, unless this is a
    tournament's match, which a replaced player may leave without escaping its result.
    """
    series = _lock_live(series_id)
    terms = series.terms
    round_ = Round.objects.get(series=series, status=Status.LIVE)
    if terms.match:
        people = round_.user_ids()
    round_.status, round_.ended_at = Status.COMPLETE, timezone.now()
    round_.banker, round_.trump = score.banker, trump or ""
    round_.trick_points, round_.kitty_points = score.trick_points, score.kitty_points
    round_.kitty_multiplier = score.kitty_multiplier
    round_.penalties, round_.is_hooked = score.penalties, score.is_hooked
    round_.winner, round_.levels_gained = score.outcome.winner, score.outcome.levels
    round_.levels, round_.named_winners = list(progress.levels), list(score.named_winners)
    round_.save()
    _pay(round_, terms, people, list(score.winners), payoff)
    if not (round_.is_sealed or terms.set_deal):
        count_round(people, score, terms)

    series.levels = list(progress.levels)
    series.next_banker, series.rounds_played = progress.banker, progress.rounds_played
    if is_complete(terms.plan, progress, terms.house):
        series.status, series.ended_at = Status.COMPLETE, round_.ended_at
    series.save()
    return _first_broke(people, terms.stake) if series.status == Status.LIVE else None


def escape(series_id: int, user_id: int, cost: Payoff) -> None:
    """Charge the leaver and end the series. A round under way is a draw for the others."""
    series = _lock_live(series_id)
    round_ = series.rounds.latest("pk")
    is_live = round_.status == Status.LIVE
    Escape.objects.create(
        round=round_,
        user_id=user_id,
        during_round=is_live,
        rating=cost.rating,
        coins=cost.coins,
        waits_until=timezone.now() + next_wait(user_id),
    )
    if cost.rating:
        cause = round_cause(round_.pk, "escape")
        change_ratings(cause, {user_id: -cost.rating}, RatingChange.Kind.ESCAPE)
    if is_live:
        round_.players.filter(user_id=user_id).update(rating=-cost.rating, coins=-cost.coins)
    if cost.coins:
        people = list(round_.user_ids().values())
        round_stakes.deduct_escape(round_.pk, series.terms.stake, people, user_id, cost.coins)
    count_escape(user_id)
    _stop(series, Ending.ESCAPE)


def end_series(series_id: int, ending: Ending) -> None:
    """End a series where it stands, at no cost to anyone. One that has ended stays as it is."""
    series = Series.objects.select_for_update().get(pk=series_id)
    if series.status != Status.LIVE:
        return
    if series.terms.stake and (round_ := series.rounds.filter(status=Status.LIVE).first()):
        round_stakes.release(round_.pk, series.terms.stake, list(round_.user_ids().values()))
    _stop(series, ending)


def void_round(series_id: int) -> None:
    """Void a match's live round and keep its series going. A match has no coins to release."""
    _lock_live(series_id).rounds.filter(status=Status.LIVE).update(
        status=Status.ABANDONED, is_voided=True, ended_at=timezone.now()
    )


def count_stand_in(round_id: int) -> None:
    Round.objects.filter(pk=round_id).update(stand_ins=F("stand_ins") + 1)


def count_take_back(round_id: int) -> None:
    Round.objects.filter(pk=round_id).update(take_backs=F("take_backs") + 1)


def unseal(series_ids: Iterable[int], up_to_number: int) -> None:
    """Open the boards that every table has played, and apply their ratings and tallies.

    Those were held back, since they would have told how the board went.
    """
    sealed = Round.objects.filter(series__in=series_ids, number__lte=up_to_number, is_sealed=True)
    players = list(RoundPlayer.objects.filter(round__in=sealed).exclude(rating=0))
    lock_ratings({player.user_id for player in players})
    for round_ in sealed.select_related("series"):
        if score := round_.score:
            points = {each.user_id: each.rating for each in players if each.round_id == round_.pk}
            change_ratings(round_cause(round_.pk, "settle"), points)
            count_round(round_.user_ids(), score, round_.series.terms)
    sealed.update(is_sealed=False)


def _pay(
    round_: Round, terms: Terms, people: dict[Seat, int], winners: list[Seat], payoff: Payoff
) -> None:
    losers = [seat for seat in terms.variant.every_seat if seat not in winners]
    for seats, is_win, share in ((winners, True, payoff), (losers, False, -payoff)):
        round_.players.filter(seat__in=people.keys() & seats).update(
            is_win=is_win, rating=share.rating, coins=share.coins
        )
    if payoff.rating and not round_.is_sealed:
        points = {
            user_id: payoff.rating if seat in winners else -payoff.rating
            for seat, user_id in people.items()
        }
        change_ratings(round_cause(round_.pk, "settle"), points)
    if payoff.coins:
        payers, payees = ([people.get(seat) for seat in side] for side in (losers, winners))
        round_stakes.pay_out(round_.pk, terms.stake, payers, payees, payoff.coins)


def _first_broke(people: dict[Seat, int], stake: int) -> Seat | None:
    able = able_to_pay(people.values(), freeze_coins(stake)) if stake else people.values()
    return next((seat for seat, user_id in people.items() if user_id not in able), None)


def _stop(series: Series, ending: Ending) -> None:
    series.status = Status.COMPLETE if ending is Ending.TIME else Status.ABANDONED
    series.ending, series.ended_at = ending, timezone.now()
    series.save()
    series.rounds.filter(status=Status.LIVE).update(status=series.status, ended_at=series.ended_at)


def _lock_live(series_id: int) -> Series:
    return Series.objects.select_for_update().get(pk=series_id, status=Status.LIVE)
