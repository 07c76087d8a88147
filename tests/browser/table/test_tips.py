"""Each tip of the guided round is true, however that round is played."""

from random import Random

import msgspec
from msgspec.structs import replace

from games.bots import novice
from games.rules import moves
from games.rules.cards import POINTS
from games.rules.state import Phase, apply, begin
from games.rules.tricks.legal_plays import legal_plays
from games.rules.views import view_of
from games.tables.engine.lesson import GUIDED_SEED, GUIDED_TERMS
from games.tables.engine.state import Occupant, TableState
from games.tables.store.roster import Roster
from games.tables.wire.table_view import TableViews

WAYS = 60
TIPS_FOR = """async (views) => {
  const { tipFor, tipWords } = await import("/static/js/table/words/tips.js");
  const tips = views.map((view) => tipFor(view, view.round));
  return tips.map((tip, at) => [tip, tipWords(tip, views[at].round)]);
}"""


def play(chance):
    """Each state of a round, and the cards dealt by then. The learner plays well, or at random."""
    round_ = begin(moves.decide_shuffle(2, "2", None, GUIDED_SEED))
    declares_at, is_careless = chance.randrange(130), chance.random() < 0.7
    for dealt in range(0, round_.deal_size + 1, 4):
        offers = view_of(round_, 0, dealt).offers
        if offers and dealt >= declares_at and not round_.standing:
            (event,) = moves.decide_declare(round_, 0, chance.choice(offers).cards, dealt)
            round_ = apply(round_, event)
        yield round_, dealt
    events = moves.decide_close_deal(round_)
    while True:
        for event in events:
            round_ = apply(round_, event)
        if (seat := round_.turn) is None:
            return
        yield round_, round_.deal_size
        view = view_of(round_, seat)
        cards, is_burying = novice.choose(view), round_.phase is Phase.BURYING
        if seat == 0 and is_careless and is_burying:
            cards = tuple(chance.sample(view.hand, 8))
        elif seat == 0 and is_careless:
            hand = tuple(chance.sample(view.hand, len(view.hand)))
            cards = next(legal_plays(view.order, hand, view.lead))
        events = (moves.decide_bury if is_burying else moves.decide_play)(round_, seat, cards)


def view_for_the_learner(round_, dealt, is_auto):
    seats = Occupant(1, auto=is_auto), *[Occupant(None)] * 3
    state = TableState(1, GUIDED_TERMS, 1, seats=seats, round=round_)
    state = replace(state, deal_until_ms=round_.deal_size)
    return msgspec.to_builtins(TableViews(state, Roster(0, {}), [], dealt).of(0))


def claims(round_, dealt, is_auto):
    """What each tip says or takes for granted, worked out from the whole state."""
    order, hand = round_.order, view_of(round_, 0, dealt).hand
    trumps = order.in_suit(hand, "T")
    plain = [card for card in hand if card not in trumps]
    is_mine = round_.turn == 0 and round_.phase is Phase.PLAYING and not is_auto
    lead = round_.plays[0].cards if round_.plays else ()
    owed = order.in_suit(hand, order.sole_suit(lead)) if lead else ()
    leads, follows = is_mine and not lead, is_mine and bool(lead)
    is_trump_led = bool(lead) and order.sole_suit(lead) == "T"
    last = round_.tricks[-1] if round_.tricks else None
    captured = sum(trick.points for trick in round_.tricks if trick.winner % 2)
    is_dealing = round_.phase is Phase.DEALING
    return {
        "wait": is_dealing and "S2" not in hand,
        "declare": is_dealing and "S2" in hand and not round_.standing,
        "trumps": bool(round_.standing and round_.trump),
        "no-trump": bool(round_.standing) and not round_.trump,
        "bury": round_.phase is Phase.BURYING and round_.banker == 0,
        "auto": is_auto,
        "short": follows and 0 < len(owed) < len(lead),
        "ruff": follows and not owed and not is_trump_led and bool(trumps),
        "discard": follows and not owed and (is_trump_led or not trumps),
        "give": follows and len(round_.plays) > 1 and any(POINTS[card] for card in owed),
        "answer-pair": follows and len(set(lead)) < len(lead),
        "follow": follows and len(owed) >= len(lead),
        "keep-trump": leads and bool(trumps) and len(hand) > 1,
        "last-trick": leads and len(hand) <= 4,
        "ace": leads and any(card[1] == "A" for card in plain),
        "pair": leads and len(set(plain)) < len(plain),
        "tractor": leads and len(hand) - len(set(hand)) >= 2,
        "hint": leads,
        "trick": last is None,
        "safe": bool(last and last.points and last.winner % 2 == 0),
        "keep-under": captured < 80 and round_.banker == 0,
        "lost": captured >= 80 and round_.banker == 0,
    }


def test_every_tip_is_true_whenever_it_is_shown(site, new_player):
    page, shown = new_player().page, set()
    page.goto(site.url)
    for way in range(WAYS):
        moments = [(*each, way % 20 == 19) for each in play(Random(way))]
        views = msgspec.json.encode([view_for_the_learner(*each) for each in moments]).decode()
        tips = page.evaluate(f"(text) => ({TIPS_FOR})(JSON.parse(text))", views)
        for moment, (tip, words) in zip(moments, tips, strict=True):
            assert words
            assert claims(*moment)[tip], (way, tip)
            shown.add(tip)
    assert shown == set(claims(*moments[0]))
