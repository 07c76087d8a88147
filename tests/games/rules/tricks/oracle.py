"""The rules of following and winning, word for word and by brute force, for small hands."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from games.rules.tricks.columns import Layout, Sets, strips_of


def plays_from(hand, size):
    return set(combinations(sorted(hand), size))


def quality(order, shape, cards):
    """Try every way to lay sets on the columns, and keep the best."""
    columns = [
        (unit, place, size.width)
        for unit, size in enumerate(shape)
        for place in range(size.length)
        if size.width > 1
    ]
    return max(
        (sorted((width for *_, width in laid), reverse=True), _runs(tuple(sorted(laid))))
        for laid in _layings(order, columns, Counter(cards))
    )


def _layings(order, columns, held):
    if not columns:
        yield []
        return
    (unit, place, room), *later = columns
    choices = [[]]
    choices += [[(card, width)] for card in held for width in range(2, room + 1)]
    if room == 4:
        choices += [[(one, 2), (other, 2)] for one, other in combinations(held, 2)]
    for choice in choices:
        if all(held[card] >= width for card, width in choice):
            here = [(unit, place, order.step[card], width) for card, width in choice]
            for rest in _layings(order, later, held - Counter(dict(choice))):
                yield here + rest


@cache
def _runs(laid):
    """Sets make a run where column and step rise together. Try every way to link them."""
    best = []
    for index, (unit, place, step, _) in enumerate(laid):
        rest, length = [*laid[:index], *laid[index + 1 :]], 1
        while linked := [
            each for each in rest if each[:3] == (unit, place + length, step + length)
        ]:
            rest.remove(linked[0])
            length += 1
            best = max(best, sorted([length, *_runs(tuple(rest))], reverse=True))
    return best


def longest_runs(order, shape, cards):
    """The engine's own placements, searched with no ceiling, lanes or choice of strip."""
    sets = Sets(order, cards)

    @cache
    def search(layout):
        for length in range(max(map(len, layout.strips), default=0), 1, -1):
            if found := [search(each.rest) for each in sets.placements(layout, length)]:
                return (length, *max(found))
        return ()

    return search(Layout(strips_of(shape), sets.copies))


def main_unit_step(order, shape, cards):
    """The highest step of the main unit over every split into the shape; None if none fits."""
    if not shape:
        return 0
    size, held = shape[0], Counter(cards)
    faces = [card for card in held if held[card] >= size.width]
    for top in range(15, -1, -1):
        steps = range(top - size.length + 1, top + 1)
        for unit in product(*([f for f in faces if order.step[f] == step] for step in steps)):
            rest = list((held - Counter(unit * size.width)).elements())
            if main_unit_step(order, shape[1:], rest) is not None:
                return top
    return None
