"""A shuffle that anyone can redo from the seed. `docs/architecture.md` gives the method."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from struct import unpack
from typing import Final

from games.rules.cards import DECK, Cards, Decks
from games.rules.seats import SEATS, Seat

SEED_BYTES: Final = 32
_WORD_RANGE: Final = 2**32


def seed_hash(seed: str) -> str:
    """Return the hash that is shown before the deal. Seeds and hashes are in hexadecimal."""
    return sha256(bytes.fromhex(seed)).hexdigest()


def shuffle(seed: str, decks: Decks, seats: int = len(SEATS)) -> tuple[Cards, Seat]:
    """The pack in dealing order, and the seat dealt to first if there is no banker yet."""
    words = _words(bytes.fromhex(seed))
    pack = list(DECK * decks)
    for last in range(len(pack) - 1, 0, -1):
        other = _draw_below(words, last + 1)
        pack[last], pack[other] = pack[other], pack[last]
    return tuple(pack), _draw_below(words, seats)


def _words(seed: bytes) -> Iterator[int]:
    for block in count():
        yield from unpack(">8I", sha256(seed + block.to_bytes(4, "big")).digest())


def _draw_below(words: Iterator[int], bound: int) -> int:
    """Draw a number below the bound.

    Words past the last whole multiple of the bound are skipped, so no value is favoured.
    """
    fair = _WORD_RANGE - _WORD_RANGE % bound
    return next(word for word in words if word < fair) % bound
