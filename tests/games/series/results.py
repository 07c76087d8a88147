"""Rounds whose results are chosen, played card by card through the real services."""

from games.rules.cards import parse_cards
from games.rules.events import Shuffled
from games.rules.state import Phase
from tests.games.rules.notation import seed


def play_to(table, tricks, **round_):
    for cards in deal_for(table, tricks, **round_):
        state = table.move(cards)
    return state


def deal_for(table, tricks, kitty="", last="", banker=0):
    """Deal four people a short round, and give its moves.

    The attackers take `tricks` points with aces of hearts. Then they win the last trick with the
    spades in `last`, or if there are none, lose it to the banker's joker.
    """
    hearts = ["H3", *["HT"] * (tricks // 10), *["H5"] * (tricks % 10 // 5)]
    blanks = " ".join(["D3"] * len(last.split()))
    # Each trick from the banker round. The banker leads the first, and the next seat the rest.
    plays = [[card, "HA", "C3", "C3"] for card in hearts]
    plays.append([blanks, last, blanks, blanks] if last else ["BJ", "C3", "C3", "C3"])
    hands = [parse_cards(" ".join(seat)) for seat in zip(*plays, strict=True)]
    buried = (*parse_cards(kitty), *["D4"] * 8)[:8]
    pack = (*(card for lap in zip(*hands, strict=True) for card in lap), *buried)
    table.deal(Shuffled(2, "2", banker, banker, seed(0), pack))
    table.play_until(Phase.BURYING)
    later = [cards for trick in plays[1:] for cards in (*trick[1:], trick[0])]
    return [" ".join(buried), *plays[0], *later]
