"""Runs that no answer can better. A search that reaches them can stop."""

from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement, groupby

from games.rules.tricks.columns import Layout, Runs, Strip


def ceiling_by_columns(layout: Layout, reach: Mapping[Strip, int]) -> Runs:
    """Return the best runs that the open columns have room for.

    `reach` is the longest run that each strip can take. A quad's column has room for two runs,
    unless a quad or a triple lies on it.
    """
    widths = layout.widest
    strips = [strip for strip in layout.strips if len(strip) > 1]
    triple_columns = sum(strip.count(3) for strip in layout.strips)
    wide = widths.quads + max(0, widths.triples - triple_columns) - layout.strips.count((4,))
    shareable = [index for index, strip in enumerate(strips) if 4 in strip]
    best: Runs = ()
    for taken in combinations_with_replacement(shareable, max(0, wide)):
        shared = [strip.count(4) - taken.count(index) for index, strip in enumerate(strips)]
        if min(shared, default=0) >= 0:
            rooms = (
                (len(strip) + min(columns, widths.pairs // 2), reach[strip])
                for strip, columns in zip(strips, shared, strict=True)
            )
            best = max(best, _cut(rooms, sum(widths)))
    return best


def ceiling_by_hand(layout: Layout, steps: tuple[int, ...], longest: int) -> Runs:
    """Return the best runs that the hand could supply.

    `steps` has the step of each of the layout's faces.
    """
    pairs_by_step = [0] * (max(steps) + 1)
    for step, copies in zip(steps, layout.copies, strict=True):
        pairs_by_step[step] += copies // 2
    stretches = (list(pairs) for is_held, pairs in groupby(pairs_by_step, bool) if is_held)
    supplies = ((sum(pairs), min(len(pairs), longest)) for pairs in stretches)
    return _cut(supplies, sum(layout.widest))


def _cut(stocks: Iterable[tuple[int, int]], sets: int) -> Runs:
    """Cut each (total, longest) into runs, and keep the longest that so many sets could make."""
    pieces: list[int] = []
    for total, longest in stocks:
        pieces += [longest] * (total // longest) + [total % longest]
    runs = []
    for piece in sorted(pieces, reverse=True):
        if (length := min(piece, sets)) > 1:
            runs.append(length)
            sets -= length
    return tuple(runs)
