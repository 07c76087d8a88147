from collections import Counter
from hashlib import sha256

from games.rules.cards import DECK
from games.rules.shuffle import seed_hash, shuffle
from tests.games.rules.notation import seed


def test_the_documented_method_gives_the_same_pack():
    secret = bytes(range(32))
    stream = b"".join(sha256(secret + n.to_bytes(4, "big")).digest() for n in range(20))
    words = (int.from_bytes(stream[at : at + 4], "big") for at in range(0, len(stream), 4))
    pack = [suit + rank for suit in "SHCD" for rank in "23456789TJQKA"] + ["LJ", "BJ"]
    pack *= 2
    for last in range(107, 0, -1):
        other = next(words) % (last + 1)
        pack[last], pack[other] = pack[other], pack[last]
    assert shuffle(secret.hex(), 2) == (tuple(pack), next(words) % 4)
    assert seed_hash(secret.hex()) == sha256(secret).hexdigest()


def test_any_card_and_any_seat_may_come_first():
    firsts = [shuffle(seed(number), 2) for number in range(1000)]
    assert {pack[0] for pack, _ in firsts} == set(DECK)
    assert min(Counter(seat for _, seat in firsts).values()) > 200
