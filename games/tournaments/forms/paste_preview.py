"""What each line of a pasted list would do, and why not."""

import hashlib
from collections import Counter
from collections.abc import Sequence, Set
from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.club import admitted_players
from games.tournaments.forms.name_finder import NameFinder, Reading
from games.tournaments.models import Tournament
from games.tournaments.services.entry_list import EntryList

MAX_LIST_LENGTH: Final = 20_000
MAX_LINES: Final = 300
MAX_LINE_LENGTH: Final = 200
FEWEST_FOR_A_REMARK: Final = 3
"""A word on so many lines is a remark, such as a club, and not a misspelt name."""


class Line(NamedTuple):
    number: int
    text: str
    players: Sequence[User] = ()
    ignored: Sequence[str] = ()
    fault: str = ""


class Preview(NamedTuple):
    lines: list[Line]

    @property
    def entries(self) -> list[Sequence[User]]:
        return [line.players for line in self.lines if line.players]

    @property
    def player_count(self) -> int:
        return sum(map(len, self.entries))

    @property
    def digest(self) -> str:
        """A hash of who would be added.

        The button carries it, so only what was shown can be added.
        """
        user_ids = [[user.pk for user in users] for users in self.entries]
        return hashlib.sha256(repr(user_ids).encode()).hexdigest()


def preview(tournament: Tournament, inviter: User, text: str) -> Preview:
    players = admitted_players()
    finder = NameFinder(set(players.values_list("name_key", flat=True)))
    read = [
        (number, line, finder.read(line[:MAX_LINE_LENGTH]))
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip()
    ]
    readings = [reading for _number, _line, reading in read]
    known = players.in_bulk({key for each in readings for key in each.keys}, field_name="name_key")
    remarks, listed = _remarks(readings), EntryList(tournament, inviter, as_official=True)
    lines: list[Line] = []
    line_of: dict[User, int] = {}
    for number, line, reading in read:
        users = [known[key] for key in reading.keys if key in known]
        fault = _fault_in(line, reading, users, remarks)
        fault = fault or _repeat_in(users, line_of) or listed.add(users)
        if fault:
            lines.append(Line(number, line, fault=fault))
        elif users:
            line_of |= dict.fromkeys(users, number)
            lines.append(Line(number, line, users, reading.left_over))
    return Preview(lines)


def _remarks(readings: Sequence[Reading]) -> set[str]:
    """Return the left-over words that cannot be the misspelt name of a partner."""
    counts = Counter(word for each in readings for word in set(each.left_over))
    if readings and readings[0].is_heading_of_one and all(len(each.keys) < 2 for each in readings):
        return set(counts)
    beside_pairs = {word for each in readings if len(each.keys) == 2 for word in each.left_over}
    return beside_pairs | {word for word, count in counts.items() if count >= FEWEST_FOR_A_REMARK}


def _fault_in(line: str, reading: Reading, users: Sequence[User], remarks: Set[str]) -> str:
    """Say why a line cannot be used. A heading has no fault and no player, and is passed over."""
    if len(line) > MAX_LINE_LENGTH:
        return _("A line may have %d characters.") % MAX_LINE_LENGTH
    if reading.is_ambiguous:
        return _("This line can be read in more than one way. Put a comma after each name.")
    if reading.doubtful_number:
        fault = _("“%s” could be a number or a player. Remove it, or put it after the partner.")
        return fault % reading.doubtful_number
    if len(users) > 2:
        names = " · ".join(map(str, users))
        return _("This line names more than two players: %s.") % names
    if not users and (reading.left_over or reading.has_numbers):
        return _("No registered player is named on this line.")
    unknown = [word for word in reading.left_over if word not in remarks]
    if len(users) == 1 and unknown:
        fault = _("No player is called “%(word)s”. Mend it, or remove it to add %(name)s alone.")
        return fault % {"word": " ".join(unknown), "name": users[0]}
    return ""


def _repeat_in(users: Sequence[User], line_of: dict[User, int]) -> str:
    for user in users:
        if number := line_of.get(user):
            return _("%(name)s is already on line %(line)d.") % {"name": user, "line": number}
    return ""
