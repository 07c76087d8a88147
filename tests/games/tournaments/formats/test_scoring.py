from games.tournaments.formats.duplicate import BoardResult, score_boards
from games.tournaments.formats.ranking import prize_shares


def marks_for(*tables):
    playings = [BoardResult(1, (2 * n + 1, 2 * n + 2), 0, *each) for n, each in enumerate(tables)]
    return {pair: tuple(mark) for (pair, _board), mark in score_boards(2, playings).items()}


def test_a_board_is_compared_among_those_who_held_the_same_cards():
    board_scores = marks_for([0], [75], [75], [80])
    assert [board_scores[defenders] for defenders in (1, 3, 5, 7)] == [
        (6, 6),
        (3, 6),
        (3, 6),
        (0, 6),
    ]
    assert [board_scores[attackers] for attackers in (2, 4, 6, 8)] == [
        (0, 6),
        (3, 6),
        (3, 6),
        (6, 6),
    ]


def test_points_part_pairs_with_the_same_base_rating():
    assert marks_for([40], [75]) == {1: (2, 2), 2: (0, 2), 3: (0, 2), 4: (2, 2)}


def test_a_forfeit_scores_nothing_and_the_board_does_not_count_for_the_opponents():
    board_scores = marks_for([40], [75], [None, [0]])
    assert board_scores[5] == (0, 4)
    assert 6 not in board_scores
    assert board_scores[1] == (2, 2)


def test_pairs_that_tie_share_the_prizes_of_their_places():
    scores = {1: (3,), 2: (2,), 3: (1,), 4: (1,), 5: (0,)}
    assert prize_shares([900, 500, 101], scores) == {1: 900, 2: 500, 3: 50, 4: 50}
