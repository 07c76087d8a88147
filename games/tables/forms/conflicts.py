"""Terms that cannot hold together."""

from typing import Any, NoReturn

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules.results.series import TargetLevel, is_complete
from games.series.terms import Terms
from games.tables.house_rules import SWITCHES


def check_terms(terms: Terms) -> None:
    """Refuse two terms that cannot hold together, and name both."""
    plan, house, beginning = terms.plan, terms.house, terms.beginning
    other_level = _("South and North start on") if terms.is_standard else _("Starting position")
    if terms.decks not in terms.variant.offered_decks:
        _conflict(_("Seats"), _("Decks"), _("Seven or eight seats need three or four decks."))
    if (beginning.banker or 0) not in terms.variant.every_seat:
        _conflict(_("Seats"), _("First banker"), _("The table has no such seat."))
    if house.target_is_held and not isinstance(plan, TargetLevel):
        _conflict(
            SWITCHES["target_is_held"].name,
            _("Length of the series"),
            _("Only a series by level has a target to be held."),
        )
    if isinstance(plan, TargetLevel) and plan.target <= max(terms.first_levels):
        is_by_other_side = plan.target > terms.first_levels[0]
        _conflict(
            _("First side to reach"),
            other_level if is_by_other_side else _("Starting level"),
            _("The target must be above the starting level."),
        )
    if is_complete(plan, beginning, house):
        _conflict(
            _("Length of the series"),
            _("Starting position"),
            _("The series would be over already."),
        )
    if beginning.banker is None and len(set(beginning.levels)) > 1:
        _conflict(
            other_level,
            _("First banker"),
            _("With different levels, the banker decides which is played, so choose one."),
        )
    if house.overturn_takes_bank and beginning.banker is not None and not terms.resumed_id:
        _conflict(
            SWITCHES["overturn_takes_bank"].name,
            _("First banker"),
            _("The bank can be won only where it is not given."),
        )


def _conflict(one: Any, other: Any, why: Any) -> NoReturn:
    words = _("“%(one)s” conflicts with “%(other)s”. %(why)s")
    raise forms.ValidationError(words % {"one": one, "other": other, "why": why})
