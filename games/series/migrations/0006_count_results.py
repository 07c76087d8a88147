from collections import Counter
from itertools import groupby
from operator import itemgetter

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F

BANKER, BANKERS_PARTNER, ATTACKER = range(3)


def count_results(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Count each stored round as `tallies.count_round` would. A sealed one is counted later."""
    Results, Partnership = (apps.get_model("series", each) for each in ("Results", "Partnership"))
    apps.get_model("series", "Tally").objects.update(played=F("defended") + F("attacked"))
    counted = apps.get_model("series", "RoundPlayer").objects.filter(
        is_win__isnull=False, round__is_sealed=False
    )
    rows = counted.order_by("round").values_list(
        "round", "round__banker", "round__kitty_multiplier", "round__series__decks",
        "round__series__is_public", "seat", "user", "is_win",
    )
    rounds: Counter[tuple[int, ...]] = Counter()
    won, kitties, together, won_together = (rounds.copy() for _ in range(4))
    for (_pk, banker, multiplier, decks, is_public), players in groupby(
        rows.iterator(), itemgetter(slice(5))
    ):
        people = {seat: (user_id, is_win) for *_round, seat, user_id, is_win in players}
        for seat, (user_id, is_win) in people.items():
            role = {0: BANKER, 2: BANKERS_PARTNER}.get((seat - banker) % 4, ATTACKER)
            partner = people.get((seat + 2) % 4)
            opponents = sum((each - seat) % 2 for each in people)
            kind = user_id, decks, role, int(partner is not None), opponents
            rounds[kind] += 1
            won[kind] += is_win
            kitties[kind] += multiplier is not None
            if partner and not is_public:
                together[user_id, partner[0]] += 1
                won_together[user_id, partner[0]] += is_win
    names = "user_id", "decks", "role", "partners", "opponents"
    Results.objects.bulk_create(
        Results(**dict(zip(names, kind, strict=True)), rounds=count, won=won[kind], kitties=kitties[kind])
        for kind, count in rounds.items()
    )
    for (user_id, partner_id), count in together.items():
        private = {"private_rounds": count, "private_won": won_together[user_id, partner_id]}
        Partnership.objects.update_or_create(user_id=user_id, partner_id=partner_id, defaults=private)


class Migration(migrations.Migration):
    dependencies = [("series", "0005_results")]
    # It has no reverse, as no version opens data that a later one has migrated.
    operations = [migrations.RunPython(count_results)]
