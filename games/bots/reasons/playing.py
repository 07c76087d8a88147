"""Reasons to prefer one lead or follow to another."""

from collections.abc import Iterator

from games.bots.reasons.claims import Claim, Why
from games.bots.reasons.keeping import is_lower, reasons_to_keep
from games.bots.reasons.position import Position
from games.rules.cards import Cards, points_in
from games.rules.order import TRUMPS
from games.rules.tricks.units import read_units


def reasons_to_lead(at: Position, good: Cards, bad: Cards) -> Iterator[Why]:
    suit, other = at.suit_of(good), at.suit_of(bad)
    is_safe = at.ruffer(good) is None
    if is_safe and (ruffer := at.ruffer(bad)) is not None:
        yield Why(Claim.AVOIDS_RUFF, other, ruffer)
    if _is_risky_throw(at, bad) and not _is_risky_throw(at, good):
        yield Why(Claim.THROW_MAY_FAIL, other)
    if is_safe and at.is_top(good) and (not at.is_top(bad) or len(good) > len(bad)):
        yield Why(Claim.IS_TOP, suit)
    if is_safe and at.partner_may_ruff(good) and not at.partner_may_ruff(bad):
        yield Why(Claim.PARTNER_MAY_RUFF, suit)
    if points_in(good) < points_in(bad) and at.may_be_topped(bad):
        yield Why(Claim.POINTS_AT_RISK, other)
    if len(set(good)) < len(good) and len(set(bad)) == len(bad) and not at.is_top(bad):
        yield Why(Claim.LEADS_SET)
    if _has_tractor(at, good) and not _has_tractor(at, bad):
        yield Why(Claim.LEADS_TRACTOR)
    held, out = at.trumps_in(at.view.hand), at.trumps_in(at.count.unseen)
    if suit == TRUMPS != other and 0 < out <= 2 * held:
        yield Why(Claim.DRAWS_TRUMPS, count=held, total=held + out)
    if (
        suit == other
        and points_in(good) <= points_in(bad)
        and is_lower(at, good, bad)
        and not at.is_top(bad)
    ):
        yield Why(Claim.LEADS_LOW, suit)
    yield from reasons_to_keep(at, good, bad)


def _has_tractor(at: Position, lead: Cards) -> bool:
    return any(len(unit.faces) > 1 for unit in read_units(at.order, lead))


def _is_risky_throw(at: Position, lead: Cards) -> bool:
    return len(read_units(at.order, lead)) > 1 and not at.is_top(lead)


def reasons_to_follow(at: Position, good: Cards, bad: Cards) -> Iterator[Why]:
    winner, otherwise = at.winner(good), at.winner(bad)
    on_table = sum(points_in(play.cards) for play in at.view.plays)
    if winner == at.me:
        yield from _to_win(at, good, bad, on_table)
    if points_in(good) > points_in(bad):
        yield from _to_give_points(at, good)
    if points_in(good) < points_in(bad):
        yield from _to_hold_points(at, good, bad)
    if otherwise == at.me and winner in at.partners:
        yield Why(Claim.PARTNER_IS_AHEAD)
    if otherwise == at.me and not at.is_ours(winner) and not on_table + points_in(good):
        yield Why(Claim.NO_POINTS)
    if winner == otherwise and points_in(good) == points_in(bad) and is_lower(at, good, bad):
        yield Why(Claim.IS_CHEAPER)
    yield from reasons_to_keep(at, good, bad)


def _to_win(at: Position, good: Cards, bad: Cards, on_table: int) -> Iterator[Why]:
    led, suit = at.suit_of(at.view.plays[0].cards), at.suit_of(good)
    was_ours = at.is_ours(at.winner(bad))
    if was_ours and at.is_sure(bad) and points_in(good) <= points_in(bad):
        return
    if at.is_sure(good):
        yield Why(Claim.TAKES_TRICK, count=on_table + points_in(good))
    if suit != led and at.winner(bad) != at.me:
        yield Why(Claim.RUFFS, led)
    if at.is_winner_top(good) and not (was_ours and at.is_winner_top(bad)):
        yield Why(Claim.IS_TOP, suit)
    if not was_ours:
        yield Why(Claim.GOES_AHEAD)


def _to_give_points(at: Position, good: Cards) -> Iterator[Why]:
    lead = at.view.plays[0].cards
    if at.winner(good) in at.partners and at.is_sure(good):
        yield Why(Claim.PARTNER_IS_SURE)
    if at.winner(good) in at.partners and at.is_winner_top(good) and at.ruffer(lead) is None:
        yield Why(Claim.PARTNER_IS_TOP, at.winning_suit(good))
    if at.partner_may_ruff(lead):
        yield Why(Claim.PARTNER_MAY_RUFF, at.suit_of(lead))


def _to_hold_points(at: Position, good: Cards, bad: Cards) -> Iterator[Why]:
    led = at.suit_of(at.view.plays[0].cards)
    if not (at.is_ours(at.winner(bad)) or at.is_ours(at.winner(good))):
        may_be_saved = any(map(at.is_ours, at.later))
        yield Why(Claim.OPPONENT_IS_AHEAD if may_be_saved else Claim.TRICK_IS_LOST)
    elif at.is_ours(at.winner(bad)) and not at.is_sure(bad):
        if (
            at.winning_suit(bad) == led
            and (ruffer := at.ruffer(at.view.plays[0].cards)) is not None
        ):
            yield Why(Claim.MAY_RUFF, led, ruffer)
        if not at.is_throw_led and at.may_be_topped(at.winning_cards(bad)):
            yield Why(Claim.POINTS_AT_RISK, at.winning_suit(bad))
