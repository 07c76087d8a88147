"""What playing a round out takes: a layout of the hidden cards, a move, and the score."""

from games.bots.kernel import board as b
from games.bots.kernel.board import Board, Weights
from games.bots.kernel.following import choose_follow
from games.bots.kernel.leading import choose_lead


def lay_out(s: Board, layout: Board) -> None:
    """Give the seats the cards of a layout: copies by face for four hands, and then the kitty."""
    s[b.KITTY_POINTS] = 0
    for index in range(4 * b.SUITS):
        s[b.LENGTH + index] = s[b.UNSEEN_LENGTH + index] = 0
    for face in range(b.FACES):
        buried, suit, held = layout[4 * b.FACES + face], s[b.SUIT + face], 0
        s[b.KITTY_POINTS] += buried * s[b.POINTS + face]
        for seat in range(4):
            held += layout[seat * b.FACES + face]
        for seat in range(4):
            copies = layout[seat * b.FACES + face]
            unseen = held - copies + buried * (seat != s[b.BURIER])
            s[b.HAND + seat * b.FACES + face], s[b.UNSEEN + seat * b.FACES + face] = copies, unseen
            s[b.LENGTH + seat * b.SUITS + suit] += copies
            s[b.UNSEEN_LENGTH + seat * b.SUITS + suit] += unseen


def choose_play(s: Board, w: Weights) -> None:
    if s[b.PLAYED]:
        choose_follow(s, w)
    else:
        choose_lead(s, w)


def final_score(s: Board) -> float:
    """Return the banker's side's levels, as in the arena, and a little for each point."""
    captured, band = min(s[b.CAPTURED], 6 * s[b.BAND]), s[b.BAND]
    bands = captured // band
    levels = 3 if captured == 0 else 2 - bands if bands < 2 else max(-4, 1 - bands)
    # The points tell apart plays that the bands cannot, at far less noise.
    return 0.7 * levels + 0.36 * (2 - captured / band)
