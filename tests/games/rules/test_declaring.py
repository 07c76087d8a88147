import pytest

from games.rules.cards import parse_cards as cards
from games.rules.declaring import Declaration, offers


@pytest.mark.parametrize(
    ("standing", "expected"),
    [
        (None, [("H2", "declare"), ("H2 H2", "protect"), ("BJ", "declare")]),
        (Declaration(0, cards("H2"), locked=False), [("H2 H2", "protect")]),
        (Declaration(1, cards("S2"), locked=False), [("H2 H2", "overturn")]),
        (Declaration(1, cards("S2 S2"), locked=False), []),
    ],
)
def test_what_a_hand_is_offered(standing, expected):
    found = offers(2, "2", standing, 0, cards("H2 H2 BJ H3"))
    assert [(" ".join(offer.cards), offer.kind) for offer in found] == expected


def test_adding_a_copy_short_of_all_does_not_protect():
    (offer,) = offers(3, "2", Declaration(0, cards("H2"), locked=False), 0, cards("H2 H2"))
    assert offer.kind == "add"
