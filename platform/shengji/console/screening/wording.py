"""A finding's evidence, in plain words."""

from django.utils.translation import gettext as _

from accounts.models import Mark
from shengji.console.screening.weighing import Evidence


def describe_evidence(evidence: Evidence, other: str) -> list[str]:
    values = {
        "other": other,
        "wins": evidence.wins,
        "big_wins": evidence.big_wins,
        "opposed": evidence.opposed,
        "coins": f"{evidence.coins:+,}",
        "rating": f"{evidence.rating:+,}",
        "escapes": evidence.escapes,
        "rounds": len(evidence.round_ids),
    }
    flow = _(
        "Won %(wins)d of %(opposed)d rounds against %(other)s, %(big_wins)d of them by two levels "
        "or more, for %(coins)s coins and %(rating)s rating."
    )
    sparing = _(
        "%(other)s escaped from %(escapes)d of their %(rounds)d rounds together, "
        "and each became a draw for this player."
    )
    sentences = [
        (evidence.flow_bits, flow),
        (evidence.sparing_bits, sparing),
        (evidence.shares == Mark.Kind.BROWSER, _("Has used the same browser as %(other)s.")),
        (
            evidence.shares == Mark.Kind.ADDRESS,
            _("Has used the same network address as %(other)s."),
        ),
        (evidence.follows_barred, _("Signed up while %(other)s was barred from play.")),
        (evidence.signed_up_together, _("The two signed up within an hour.")),
    ]
    return [words % values for applies, words in sentences if applies]
