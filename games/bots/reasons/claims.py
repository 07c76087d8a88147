"""What a reason can say. `static/js/table/words/reason-words.js` puts each into words."""

from enum import StrEnum

from msgspec import Struct

from games.rules.cards import Card
from games.rules.order import PlayingSuit
from games.rules.seats import Seat


class Claim(StrEnum):
    """The weightiest first. The values are stored, and public."""

    PARTNER_IS_SURE = "partner_is_sure"
    """No opponent can beat the partner's play, so it is given points."""
    TAKES_TRICK = "takes_trick"
    """No opponent can beat this play, and the trick has `count` points so far."""
    TRICK_IS_LOST = "trick_is_lost"
    """An opponent is winning, and the partner has played."""
    MAY_RUFF = "may_ruff"
    """`seat`, an opponent still to play, has shown out of `suit` and may have trumps."""
    AVOIDS_RUFF = "avoids_ruff"
    """Likewise, of the suit that the other move leads."""
    RUFFS = "ruffs"
    """The hand has none of `suit`, which was led, and this play wins so far with trumps."""
    PARTNER_IS_TOP = "partner_is_top"
    """The partner is winning, and nobody else can hold anything higher in `suit`."""
    PARTNER_IS_AHEAD = "partner_is_ahead"
    THROW_MAY_FAIL = "throw_may_fail"
    """Someone may hold cards that beat a part of the other move, a throw in `suit`."""
    IS_TOP = "is_top"
    """Nobody else can hold anything higher in `suit`."""
    PARTNER_MAY_RUFF = "partner_may_ruff"
    """The partner, still to play, has shown out of `suit` and may have trumps."""
    OPPONENT_IS_AHEAD = "opponent_is_ahead"
    """An opponent is winning, and the partner is still to play."""
    POINTS_AT_RISK = "points_at_risk"
    """The other move has more points, and an opponent still to play may have higher in `suit`."""
    GOES_AHEAD = "goes_ahead"
    """This play wins so far, and the other leaves an opponent winning."""
    NO_POINTS = "no_points"
    """The other move wins so far, with no points on the table."""
    LEADS_TRACTOR = "leads_tractor"
    LEADS_SET = "leads_set"
    KEEPS_SET = "keeps_set"
    """The other move splits the copies of `card`, and this one leaves them together."""
    EMPTIES_SUIT = "empties_suit"
    """It leaves none of `suit`, and some trumps."""
    DRAWS_TRUMPS = "draws_trumps"
    """The hand has `count` of the `total` trumps not seen to be gone, a third or more."""
    KEEPS_TRUMPS = "keeps_trumps"
    KEEPS_TOP = "keeps_top"
    """It keeps `card`, than which nobody else can hold a higher in `suit`."""
    IS_CHEAPER = "is_cheaper"
    """Its cards are lower, and leave the same seat winning."""
    LEADS_LOW = "leads_low"
    """It is the lower of two leads in `suit`, either of which may be beaten there."""
    RISKS_LESS = "risks_less"
    """It buries `count` points fewer, and under half the hand that is left is trumps."""
    HIDES_POINTS = "hides_points"
    """It buries `count` points more, and half the hand that is left is trumps."""
    SHORTENS_SUIT = "shortens_suit"
    """It leaves `count` of `suit`, which is at most three and fewer than the other move would."""
    LONG_SUIT = "long_suit"
    """Of the `total` cards in hand, `count` are plain cards of `suit`, which is over a quarter."""
    SHORT_SUIT = "short_suit"
    """Likewise, but a quarter or less."""
    WINS_BANK = "wins_bank"
    """Nobody is banker yet."""


class Why(Struct, frozen=True, omit_defaults=True):
    claim: Claim
    suit: PlayingSuit | None = None
    seat: Seat | None = None
    card: Card | None = None
    count: int | None = None
    total: int | None = None
