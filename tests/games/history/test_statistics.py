"""A profile's figures, against a count made from the rounds themselves."""

from collections import Counter

import pytest
from django.utils.translation import override

from games.history.statistics import statistics_of
from tests.cast import new_player
from tests.games.history.views.test_pages import as_seen_by
from tests.games.series.results import play_to


@pytest.mark.slow
def test_results_are_split_by_role_decks_and_company(sit_in_room):
    wanted = Counter()
    for people, decks in ((1, 2), (2, 3), (4, 2)):
        table = sit_in_room(ratings=[0] * people, decks=decks)
        user = table.users[0]
        for _ in range(3):
            score = table.play_round().round.score
            role = {0: "As banker", 2: "As the banker's partner"}.get(score.banker, "As attacker")
            names = [role, f"{decks} decks", "Against people" if people > 1 else "Against bots"]
            wanted.update((user, name, "rounds") for name in names)
            wanted.update((user, name, "won") for name in names if 0 in score.winners)
            wanted[user, "kitties", score.banker % 2] += score.kitty_multiplier is not None
        with override("en"):
            found = statistics_of(user, user)
        lines = [line for group in found.groups for line in group]
        assert sum(line.rounds for line in lines) == 9
        for line in lines:
            assert line[1:3] == (wanted[user, line.name, "rounds"], wanted[user, line.name, "won"])
        kitties = found.defending.kitties, found.attacking.kitties
        assert kitties == (wanted[user, "kitties", 0], wanted[user, "kitties", 1])
        assert [line.user for line in found.partners] == [table.users[2] if people > 2 else None]


def test_a_partner_at_a_private_table_is_shown_to_nobody_else(sit):
    table = sit()
    table.play_round()
    user, partner = table.users[0], table.users[2]
    partner.is_guest = False
    partner.save()
    assert [line.user for line in statistics_of(user, user).partners] == [partner]
    assert statistics_of(user, new_player()).partners == []


def test_the_charts_have_dates(sit_in_room):
    table = sit_in_room()
    play_to(table, 80)
    page = as_seen_by(table.users[0]).get(table.users[0].get_absolute_url()).text
    assert page.count("<span>2027-01-15</span>") == 4
