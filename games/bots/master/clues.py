"""What each seat's play hints about its hand, as features for the network that places cards.

A clue proves nothing. It only counts the times that a card, if held, was passed over in some way,
and the network learns what that is worth.
"""

from collections.abc import Sequence
from enum import IntEnum, auto

import numpy as np

from games.bots.kernel import board as b
from games.bots.kernel.loading import choose_cards, faces_of
from games.bots.kernel.moves import show
from games.bots.master.knowledge import HOLDERS, KITTY
from games.bots.master.native import Array
from games.rules.cards import JOKERS, printed_suit
from games.rules.events import Played
from games.rules.state import Phase
from games.rules.views import SeatView


class Clue(IntEnum):
    """Each is counted by seat and face."""

    PLAYED = 0
    SUIT_PLAYED = auto()
    SUIT_LED = auto()
    SUIT_DISCARDED = auto()
    SUIT_DECLARED = auto()
    SUIT_LED_IN_BULK = auto()
    LED_ALONE = auto()
    ABOVE_A_LEAD = auto()
    ANY_LOW_LEAD = auto()
    WINNER_NOT_LED = auto()
    UNDER_A_LOSER = auto()
    UNDER_THE_LAST_LOSER = auto()
    UNDER_A_DISCARD = auto()
    SUIT_GAVE_RIVALS_POINTS = auto()
    SUIT_GAVE_PARTNER_NOTHING = auto()
    ANY_EMPTY_DISCARD = auto()
    WOULD_HAVE_WON = auto()
    WOULD_HAVE_WON_POINTS = auto()
    WOULD_HAVE_WON_AS_A_SET = auto()
    WOULD_HAVE_RUFFED = auto()
    WOULD_HAVE_RUFFED_POINTS = auto()
    CHEAPER_WINNER = auto()
    SURER_WINNER = auto()


def features_of(view: SeatView, board: b.Board) -> Array:
    """Return the features by holder and face. The kitty has the clues of whoever buried it."""
    clues = Reader(view, board).clues
    parts = (
        np.sqrt(clues[[*range(KITTY), view.burier]]).transpose(0, 2, 1),
        _of_faces(view, np.array(board))[None].repeat(len(HOLDERS), axis=0),
        _of_holders(view, board)[:, None].repeat(b.FACES, axis=1),
    )
    return np.concatenate(parts, axis=2, dtype=np.float32)


def _of_faces(view: SeatView, s: Array) -> Array:
    suits, steps, points, own, unseen = (
        s[start : start + b.FACES]
        for start in (
            b.SUIT,
            b.STEP,
            b.POINTS,
            b.HAND + view.seat * b.FACES,
            b.UNSEEN + view.seat * b.FACES,
        )
    )
    above = ((suits[:, None] == suits) & (steps[:, None] < steps)) @ (own + unseen)
    cards, lengths = faces_of(view.order), s[b.UNSEEN_LENGTH + view.seat * b.SUITS + suits]
    return np.column_stack(
        [
            *(suits == b.TRUMP, points / 10, points > 0, steps / 8 - 1, 1 / (1 + above)),
            *(unseen / 2, unseen == 1, own / 2, lengths / 16),
            [card[1] == view.level for card in cards],
            [card in JOKERS for card in cards],
        ]
    )


def _of_holders(view: SeatView, s: b.Board) -> Array:
    holders, banker = np.array(HOLDERS), view.known_banker
    sizes = np.array([*s[b.SIZE : b.SIZE + 4], s[b.KITTY_SIZE]])
    declarer = view.standing.seat if view.standing else -1
    seats = (KITTY, view.burier, banker ^ 2, view.seat ^ 2, declarer)
    whole = (1, view.decks - 3, view.trump is None, declarer < 0, view.phase is Phase.BURYING)
    return np.column_stack(
        [
            holders[:, None] == seats,
            sizes / 25,
            np.tile([*whole, len(view.hand) / 25], (len(holders), 1)),
        ]
    )


class Reader:
    """Goes through the round so far, and counts the clues."""

    def __init__(self, view: SeatView, board: b.Board) -> None:
        self.clues = np.zeros((4, len(Clue), b.FACES), np.float32)
        self._s, self._order = board.copy(), view.order
        self._unplayed = [int(view.decks)] * b.FACES
        self._starts = board[b.START : b.START + b.SUITS + 1]
        for shown in (*view.declarations, *view.exchanges):
            is_named = [card[0] == printed_suit(shown.cards[0]) for card in faces_of(view.order)]
            self.clues[shown.seat, Clue.SUIT_DECLARED, is_named] = len(shown.cards)
        for plays in (*(trick.plays for trick in view.tricks), view.plays):
            self._s[b.PLAYED] = 0
            for play in plays:
                self._read(play)

    def _read(self, play: Played) -> None:
        s, clues = self._s, self.clues[play.seat]
        s[b.TURN] = play.seat
        choose_cards(self._order, s, play.cards)
        faces = s[b.CHOICE : b.CHOICE + len(play.cards)]
        if s[b.PLAYED] == 0:
            self._read_lead(clues, faces)
            show(s)
        else:
            self._read_follow(clues, faces)
        for face in faces:
            clues[Clue.PLAYED, face] += 1
            clues[Clue.SUIT_PLAYED, self._suit(face)] += 1
            self._unplayed[face] -= 1

    def _suit(self, face: int) -> slice:
        suit = self._s[b.SUIT + face]
        return slice(self._starts[suit], self._starts[suit + 1])

    def _read_lead(self, clues: Array, faces: Sequence[int]) -> None:
        top, suit = faces[-1], self._suit(faces[-1])
        clues[Clue.SUIT_LED, suit] += 1
        if len(faces) > 1:
            clues[Clue.SUIT_LED_IN_BULK, suit] += 1
            return
        clues[Clue.LED_ALONE, top] += 1
        clues[Clue.ABOVE_A_LEAD, top + 1 : suit.stop] += 1
        if any(self._unplayed[top + 1 : suit.stop]):
            clues[Clue.ANY_LOW_LEAD] += 1
            for first, last in zip(self._starts, self._starts[1:], strict=False):
                winners = [face for face in range(first, last) if self._unplayed[face]]
                clues[Clue.WINNER_NOT_LED, winners[-1:]] += 1

    def _read_follow(self, clues: Array, faces: Sequence[int]) -> None:
        s, seat = self._s, self._s[b.TURN]
        is_partners, has_points = (s[b.BEST_SEAT] ^ seat) == 2, s[b.POT] > 0
        in_suit = sum(s[b.SUIT + face] == s[b.LED] for face in faces)
        winners = self._winners(s[b.LED] if in_suit else b.TRUMP)
        show(s)
        if s[b.BEST_SEAT] == seat:
            clues[Clue.CHEAPER_WINNER, winners.start : faces[-1]] += 1
            clues[Clue.SURER_WINNER, faces[-1] + 1 : winners.stop] += s[b.PLAYED] < 4
            return
        self._read_losers(clues, faces, is_partners)
        if is_partners:
            return
        if len(faces) > 1:
            clues[Clue.WOULD_HAVE_WON_AS_A_SET, winners] += 1
        elif in_suit:
            clues[Clue.WOULD_HAVE_WON_POINTS if has_points else Clue.WOULD_HAVE_WON, winners] += 1
        else:
            clue = Clue.WOULD_HAVE_RUFFED_POINTS if has_points else Clue.WOULD_HAVE_RUFFED
            clues[clue, winners] += 1

    def _winners(self, suit: int) -> slice:
        """Return the suit's faces that are above the best play so far."""
        s, first, last = self._s, self._starts[suit], self._starts[suit + 1]
        if suit != s[b.BEST_SUIT]:
            return slice(first if suit == b.TRUMP else last, last)
        beaten = sum(step <= s[b.BEST_STEP] for step in s[b.STEP + first : b.STEP + last])
        return slice(first + beaten, last)

    def _read_losers(self, clues: Array, faces: Sequence[int], is_partners: bool) -> None:
        s = self._s
        for face in faces:
            suit, is_discard = self._suit(face), s[b.SUIT + face] != s[b.LED]
            if is_discard:
                clues[Clue.SUIT_DISCARDED, suit] += 1
            if s[b.POINTS + face]:
                clues[Clue.SUIT_GAVE_RIVALS_POINTS, suit] += not is_partners
                continue
            clues[
                Clue.UNDER_A_DISCARD if is_discard else Clue.UNDER_A_LOSER, suit.start : face
            ] += 1
            clues[Clue.UNDER_THE_LAST_LOSER, suit.start : face] = 1
            clues[Clue.UNDER_THE_LAST_LOSER, face : suit.stop] = 0
            if is_partners:
                clues[Clue.SUIT_GAVE_PARTNER_NOTHING, suit] += 1
                clues[Clue.ANY_EMPTY_DISCARD] += is_discard
