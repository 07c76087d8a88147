"""What a round is worth between two tricks, to someone who sees every hand.

Seats are taken in order from the leader. One layer reads each side suit, and the sum of its answers
joins the trumps and the score in a second network.
"""

from typing import Final

from games.bots.kernel import board as b
from games.bots.kernel.board import Board
from games.bots.master.learned import networks
from games.bots.master.learned import scratch as at
from games.bots.master.learned.vectors import Floats, layer_of, write

WIDTH: Final = at.CRITIC_WIDTH
TOP_FACES: Final = 6
SIDE_SUIT, FIRST_MATRIX = networks.SIDE_SUIT.start, networks.CRITIC.start
SECOND_MATRIX: Final = FIRST_MATRIX + (WIDTH + at.WHOLE_FEATURES) * WIDTH
layer: Final = layer_of(WIDTH)


def expected_score(s: Board, n: Floats, x: Floats) -> float:
    """Estimate `final_score`. The network corrects a guess made from the points alone."""
    leader, points = s[b.TURN], 0
    for index in range(WIDTH):
        x[at.POOL + index] = 0
    for suit in range(b.SUITS):
        row = at.WHOLE if suit == b.TRUMP else at.SIDES + suit * at.SIDE_FEATURES
        for places in range(4):
            start = row + places * at.HOLDING_FEATURES
            points += _describe_holding(s, x, start, (leader + places) & 3, suit)
        if suit != b.TRUMP and s[b.START + suit] < s[b.START + suit + 1]:
            layer(x, at.FIRST, at.ZEROS, row, at.SIDE_FEATURES, n, SIDE_SUIT, True)
            for index in range(WIDTH):
                x[at.POOL + index] += x[at.FIRST + index]
    size, band, role = s[b.SIZE + leader], s[b.BAND], (leader - s[b.BANKER]) & 3
    sign, captured, kitty = 1 - 2 * (role & 1), s[b.CAPTURED] / band, s[b.KITTY_POINTS] / band
    left = points / band
    guess = 2 - min(6.0, captured + 0.45 * left + 0.5 * kitty)
    end = write(x, at.WHOLE + at.SIDE_FEATURES, (1, role == 0, role == 1, role == 2, role == 3))
    end = write(x, end, (size / 25, 2 / (1 + size), band / 20 - 2.5, left / 2, 2 * kitty))
    end = write(x, end, (2 * sign * kitty, sign * guess, min(abs(guess), 2.0), captured == 0))
    end = write(x, end, (sign * (captured == 0),))
    for bands in range(1, 6):
        # The share of the points in play that the attackers need to reach this band.
        x[end + bands - 1] = sign * (min(1.1, max(-0.1, (bands - captured) / (left + 0.1))) - 0.5)
    layer(x, at.FIRST, at.ZEROS, at.POOL, WIDTH + at.WHOLE_FEATURES, n, FIRST_MATRIX, True)
    layer(x, at.SECOND, at.ZEROS, at.FIRST, WIDTH, n, SECOND_MATRIX, True)
    for_leader = x[at.ZEROS]
    for index in range(WIDTH):
        for_leader += x[at.SECOND + index] * n[SECOND_MATRIX + WIDTH * WIDTH + index]
    return guess + sign * float(for_leader)


def _describe_holding(s: Board, x: Floats, start: int, seat: int, suit: int) -> int:
    """Describe the seat's cards of one suit, and return their points."""
    rivals = others = rival_sets = rank = points = winners = sets = top_sets = links = wide = 0
    strength = height = set_strength = safe_points = 0.0
    last_set = -9
    write(x, start, (0, 0, 0, 0, 0, 0))
    for face in range(s[b.START + suit + 1] - 1, s[b.START + suit] - 1, -1):
        copies, partner = s[b.HAND + seat * b.FACES + face], s[b.HAND + (seat ^ 2) * b.FACES + face]
        one, other = (
            s[b.HAND + (seat ^ 1) * b.FACES + face],
            s[b.HAND + (seat ^ 3) * b.FACES + face],
        )
        if rank < TOP_FACES:
            x[start + rank] = copies / 2
        if copies:
            points += copies * s[b.POINTS + face]
            safe_points += copies * s[b.POINTS + face] / (1 + rivals)
            winners += copies * (rivals == 0)
            strength += copies / (1 + rivals)
            height += copies / (8 + others)
        if copies > 1:
            sets, wide, top_sets = sets + 1, wide + copies - 2, top_sets + (rival_sets == 0)
            set_strength += 1 / (1 + rival_sets)
            links += last_set == s[b.STEP + face] + 1
            last_set = s[b.STEP + face]
        rank += copies + partner + one + other > 0
        rivals += one + other
        others += one + other + partner
        rival_sets += one > 1 or other > 1
    length, trumps = s[b.LENGTH + seat * b.SUITS + suit], s[b.LENGTH + seat * b.SUITS + b.TRUMP]
    end = write(x, start + TOP_FACES, (length / 8, length == 0, length == 1, length == 2))
    end = write(x, end, (points / 20, safe_points / 15, winners / 3, strength / 3, 1.5 * height))
    end = write(x, end, (sets / 2, top_sets / 2, set_strength / 2, links, wide / 2))
    end = write(x, end, (s[b.VOID + seat * b.SUITS + suit], length / s[b.SIZE + seat]))
    write(x, end, (trumps / 10, (trumps > 0) / (1 + length)))
    return points
