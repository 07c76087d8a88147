"""What each line of a pasted list would do, and why not."""

from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from games.tournaments.models import Tournament
from games.tournaments.name_lists import best_reading, readings_of

MAX_LIST_LENGTH: Final = 20_000
MAX_LINES: Final = 300
MAX_LINE_LENGTH: Final = 200


class Line(NamedTuple):
    number: int
    text: str
    pair: tuple[User, User] | None = None
    fault: str = ""


def preview(tournament: Tournament, text: str) -> list[Line]:
    numbered = [
        (number, line, readings)
        for number, line in enumerate(text.splitlines(), 1)
        if (readings := readings_of(line[:MAX_LINE_LENGTH]))
    ]
    keys = {name_key(name) for *_rest, readings in numbered for each in readings for name in each}
    players = User.objects.filter(is_guest=False, is_active=True)
    known = players.in_bulk(list(keys), field_name="name_key")
    listed = _Listed(tournament)
    lines = []
    for number, line, readings in numbered:
        names = best_reading(readings, known)
        if len(line) > MAX_LINE_LENGTH:
            fault = _("A line may have %d characters.") % MAX_LINE_LENGTH
        elif not (fault := _fault_in(names, known)):
            one, other = (known[name_key(name)] for name in names)
            if not (fault := listed.add(number, one, other)):
                lines.append(Line(number, line, (one, other)))
                continue
        lines.append(Line(number, line, fault=fault))
    return lines


def _fault_in(names: list[str], known: dict[str, User]) -> str:
    if len(names) == 1:
        return _("Only one name. Write both partners on one line, with a comma between them.")
    if len(names) > 2:
        return _("%d names or columns. A line takes just the two partners.") % len(names)
    unknown = [name for name in names if name_key(name) not in known]
    return " ".join(_("No registered player is called “%s”.") % name for name in unknown)


class _Listed:
    """The tournament's players, with those of the good lines so far."""

    def __init__(self, tournament: Tournament) -> None:
        self._most_pairs = tournament.most_pairs
        self._pair_of = dict(tournament.competitors.values_list("user_id", "pair_id"))
        self._line_of: dict[int, int] = {}

    def add(self, number: int, one: User, other: User) -> str:
        """Or say why not."""
        if one == other:
            return _("A pair needs two different players.")
        are_paired = self._pair_of.get(one.pk) == self._pair_of.get(other.pk)
        for user in (one, other):
            if line := self._line_of.get(user.pk):
                return _("%(name)s is already on line %(line)d.") % {"name": user, "line": line}
            if self._pair_of.get(user.pk) and not are_paired:
                return _("%s already has a partner in this tournament.") % user
        if len({*self._pair_of, *self._line_of, one.pk, other.pk}) > 2 * self._most_pairs:
            return _("The tournament is full: it takes %d pairs.") % self._most_pairs
        self._line_of |= {one.pk: number, other.pk: number}
        return ""
