"""The strongest bot that needs no search: it counts cards and voids, and weighs each play."""

from games.bots import large_tables
from games.bots.kernel.burying import choose_burial
from games.bots.kernel.loading import board_of, chosen_cards
from games.bots.kernel.playouts import choose_play
from games.bots.kernel.weights import weights_for
from games.bots.novice.declaring import choose_declaration
from games.bots.novice.exchanging import choose_exchange
from games.rules.cards import Cards, without
from games.rules.refusals import Refused
from games.rules.state import Phase
from games.rules.tricks.following import check_follow
from games.rules.tricks.legal_plays import follow_with
from games.rules.variants import STANDARD_GAME
from games.rules.views import SeatView


def choose(view: SeatView) -> Cards:
    """Return the cards to show (none means wait or pass), to bury or to play, or the calls."""
    if view.phase is Phase.DEALING:
        return choose_declaration(view)
    if view.phase is Phase.EXCHANGING:
        return choose_exchange(view)
    if view.variant != STANDARD_GAME:
        return large_tables.choose(view)
    s = board_of(view)
    (choose_burial if view.phase is Phase.BURYING else choose_play)(s, weights_for(view.decks))
    return made_legal(view, chosen_cards(view.order, s))


def made_legal(view: SeatView, cards: Cards) -> Cards:
    """Return the cards if they are a legal play, and else the legal follow nearest to them."""
    if view.lead:
        try:
            check_follow(view.order, view.lead, view.hand, cards, view.house)
        except Refused:
            preferred = (*cards, *without(view.hand, cards)[::-1])
            return follow_with(view.order, view.lead, preferred, view.house)
    return cards
