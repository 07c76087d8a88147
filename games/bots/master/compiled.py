"""The loops that numba compiles, with the whole kernel under them."""

import hashlib
import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic, register_jitable
from platformdirs import user_cache_path

from games.bots.kernel import board as b
from games.bots.kernel import burying, following, judging, leading, moves, playouts, shapes, weights

Array: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_KERNEL: Final = (shapes, moves, judging, following, leading, burying, playouts)
_OPTIONS: Final[dict[str, Any]] = {"error_model": "numpy", "fastmath": True}
_STOPPER_TRIES: Final = 20

for _module in _KERNEL:
    for _function in vars(_module).values():
        if inspect.isfunction(_function) and _function.__module__ == _module.__name__:
            # Without reference counts, passing an array costs no more than passing a number.
            register_jitable(_nrt=False, **_OPTIONS)(_function)

# numba would notice a change only to this file, so the cache is named after them all.
_sources = [Path(__file__), *(Path(inspect.getfile(each)) for each in (b, *_KERNEL))]
_digest = hashlib.sha256(
    b"".join(map(Path.read_bytes, _sources)) + " ".join(vars(weights)).encode()
)
_caches = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("shengji", appauthor=False)
_cache = Path(_caches, _digest.hexdigest()[:16])
with suppress(OSError):
    _cache.mkdir(parents=True, exist_ok=True)
vars(numba.config)["CACHE_DIR"] = str(_cache)


def _compile(function: Function) -> Function:
    """With nowhere to keep the result, it is compiled again at every start."""
    can_cache = os.access(_cache, os.W_OK)
    return cast(Function, numba.njit(cache=can_cache, nogil=True, **_OPTIONS)(function))


def play_outs(
    board: Array, layouts: Array, choices: Array, defenders: Array, attackers: Array
) -> Array:
    """Return the banker's side's score for each choice on each layout.

    A choice is its number of cards and then their faces. With none, the heuristic chooses.
    """
    return _play_outs(board.copy(), board.copy(), layouts, choices, defenders, attackers)


def _address_of(_typing: Any, array: Any) -> Any:
    """Give an array's bare address, which is much faster to index.

    The caller must keep the array.
    """

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return numba.types.CPointer(array.dtype)(array), generate  # type: ignore[no-untyped-call]


_pointer: Any = intrinsic(_address_of)


@_compile
def _play_outs(
    board: Array, scratch: Array, layouts: Array, choices: Array, ours: Array, theirs: Array
) -> Array:
    scores = np.empty((len(choices), len(layouts)))
    start, s, defenders, attackers = (
        _pointer(board),
        _pointer(scratch),
        _pointer(ours),
        _pointer(theirs),
    )
    burier = board[b.BURIER]
    is_burying = board[b.PLAYED] == 0 and board[b.SIZE + burier] > board[b.SIZE + (burier ^ 1)]
    for column in range(len(layouts)):
        playouts.lay_out(start, layouts[column])
        for row in range(len(choices)):
            for index in range(b.KEPT):
                s[index] = start[index]
            for index in range(choices[row, 0] + 1):
                s[b.CHOICE_COUNT + index] = choices[row, index]
            if is_burying:
                if choices[row, 0] == 0:
                    burying.choose_burial(s, defenders)
                moves.bury(s)
            elif choices[row, 0]:
                if s[b.PLAYED] == 0:
                    moves.cut_to_what_stands(s)
                moves.play(s)
            scores[row, column] = playouts.play_out(s, defenders, attackers)
    return scores


@_compile
def mix(
    layout: Array,
    slots: Array,
    most: Array,
    appeal: Array,
    stoppers: Array,
    draws: Array,
    count: int,
) -> Array:
    """Make `count` layouts, each a few swaps on from the last. No swap breaks what is known.

    `slots` has a holder and a face for each card that may move, and `appeal` says how likely a
    banker is to bury each face. `draws` are random numbers below 1, three for each swap.
    """
    layouts = np.empty((count, len(layout)), np.int64)
    swaps, used = len(draws) // 3 // count, 0
    for number in range(count):
        for swap in range(swaps * _STOPPER_TRIES if len(slots) else 0):
            if swap >= swaps and _are_held(layout, stoppers):
                break
            one, other = int(draws[used] * len(slots)), int(draws[used + 1] * len(slots))
            chance, used = draws[used + 2], (used + 3) % (len(draws) - 2)
            holder, face, taker, given = (
                slots[one, 0],
                slots[one, 1],
                slots[other, 0],
                slots[other, 1],
            )
            to_holder, to_taker = holder * b.FACES + given, taker * b.FACES + face
            if (
                holder == taker
                or layout[to_holder] >= most[to_holder]
                or layout[to_taker] >= most[to_taker]
            ):
                continue
            if (holder == 4 and chance * appeal[face] > appeal[given]) or (
                taker == 4 and chance * appeal[given] > appeal[face]
            ):
                continue
            layout[holder * b.FACES + face] -= 1
            layout[taker * b.FACES + given] -= 1
            layout[to_holder] += 1
            layout[to_taker] += 1
            slots[one, 1], slots[other, 1] = given, face
        for index in range(len(layout)):
            layouts[number, index] = layout[index]
    return layouts


@register_jitable
def _are_held(layout: Array, stoppers: Array) -> bool:
    for thrower, width, first, last in stoppers:
        is_held = False
        for seat in range(4):
            for face in range(first, last):
                is_held |= seat != thrower and layout[seat * b.FACES + face] >= width
        if not is_held:
            return False
    return True
