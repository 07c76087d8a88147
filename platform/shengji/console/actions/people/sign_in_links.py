"""Making sign-in links: for one player, for a pasted roster, or for all who have yet to come."""

from collections.abc import Collection
from typing import Any, Final, Generic, NamedTuple

from django import forms
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.auth.sign_in_links import MAKE_SIGN_IN_LINKS, life_of_link, make_links, may_make_link
from accounts.models import MAX_NOTE_LENGTH, User
from accounts.names.lookalikes import look_key
from accounts.names.rosters import Entry, read_roster
from accounts.names.spelling import name_key
from accounts.services.members import check_new_name, create_members
from accounts.services.officials import OfficialAct
from common.db.locks import named_lock
from common.refusals import NotAllowed
from games.tournaments.models import Tournament
from shengji.console.actions.base import StaffActionForm, Subject
from shengji.console.actions.interests import (
    interested_in_account,
    tournaments_of,
    tournaments_run_by,
)
from shengji.console.actions.people.members import KEEPING_ROSTER, MANAGE_MEMBERS

MAX_ROSTER_LINES: Final = 500
MAX_ROSTER_LENGTH: Final = 60_000
FAULTS_SHOWN: Final = 30


class _MakesLinks(StaffActionForm[Subject], Generic[Subject]):
    permission = MAKE_SIGN_IN_LINKS
    usual_reason = KEEPING_ROSTER

    def interested_ids(self) -> Collection[int]:
        return ()

    def next_url(self) -> str:
        return reverse("admin:sign_in_sheet", args=[self.data["token"]])

    def _make(self, act: OfficialAct, players: list[User]) -> None:
        make_links(players, self.staff, act.token)
        act.details = lambda: " ".join(f"#{each.pk}" for each in players)
        self.tell(
            [each.pk for each in players if not each.last_login],
            lambda: _("Welcome! Staff have made this account for you."),
        )
        self.tell(
            [each.pk for each in players if each.last_login],
            lambda: _("Staff have made a link that signs you in. If you expected none, tell them."),
        )


class MakeSignInLink(_MakesLinks[User]):
    slug, title = "sign-in-link", _("Make a sign-in link")
    usual_reason = _("They could not sign in")

    def is_permitted(self) -> bool:
        return may_make_link(self.staff, self.subject)

    def interested_ids(self) -> Collection[int]:
        return interested_in_account(self.subject.pk)

    def affected_tournaments(self) -> list[Tournament]:
        return [*tournaments_of(self.subject.pk), *tournaments_run_by(self.subject.pk)]

    def applies(self) -> bool:
        return self.subject.is_registered

    def consequences(self) -> list[Any]:
        return [
            _(
                "Whoever has the link can sign in as this player and set their password. Give it "
                "only to them."
            ),
            _("It works once, for %d days, and ends any earlier link. The player is told.")
            % life_of_link(self.subject).days,
            _("Using it ends their old password, and signs their other devices out."),
        ]

    def do(self, act: OfficialAct) -> None:
        self._make(act, [self.subject])


class RenewSignInLinks(_MakesLinks[None]):
    slug, title = "renew-links", _("Make new links for all who have never signed in")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        waiting = User.objects.filter(
            last_login=None,
            is_guest=False,
            erased_at=None,
            password__startswith=UNUSABLE_PASSWORD_PREFIX,
        )
        self.players = waiting.filter(
            standing=User.Standing.MEMBER, is_staff=False, is_superuser=False
        ).order_by("pk")[:MAX_ROSTER_LINES]

    def applies(self) -> bool:
        return self.players.exists()

    def consequences(self) -> list[Any]:
        return [
            _("The links that were printed for them before stop working."),
            " · ".join(each.username for each in self.players),
        ]

    def do(self, act: OfficialAct) -> None:
        self._make(act, list(self.players))


class PasteRoster(_MakesLinks[None]):
    slug, title = "roster", _("Paste a roster")
    roster = forms.CharField(
        label=_("Names"),
        help_text=_(
            "One person on each line: the name that other players will see, and then any private "
            "note, such as a phone number. Columns copied from a spreadsheet work too. "
            "You see what was read before anything is done."
        ),
        max_length=MAX_ROSTER_LENGTH,
        strip=False,
        widget=forms.Textarea({"rows": 14}),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.new: list[Entry] = []
        self.known: list[Entry] = []
        self.skipped: list[str] = []

    def is_permitted(self) -> bool:
        return self.staff.has_perms([MAKE_SIGN_IN_LINKS, MANAGE_MEMBERS])

    def clean_roster(self) -> str:
        text: str = self.cleaned_data["roster"]
        too_many = ValidationError(_("Paste at most %d people at a time.") % MAX_ROSTER_LINES)
        if sum(bool(line.strip()) for line in text.splitlines()) > 2 * MAX_ROSTER_LINES:
            raise too_many
        entries, self.skipped = read_roster(text)
        if len(entries) > MAX_ROSTER_LINES:
            raise too_many
        self.new, self.known, faults = _classify(entries, self.staff)
        if faults:
            shown, unshown = faults[:FAULTS_SHOWN], len(faults) - FAULTS_SHOWN
            if unshown > 0:
                shown.append(_("And %d more.") % unshown)
            raise ValidationError(shown)
        if not self.new:
            raise ValidationError(
                _("Everyone here has an account already.")
                if self.known
                else _("No name was found.")
            )
        return text

    def consequences(self) -> list[Any]:
        lines = [_("New members: %d. Each gets a sign-in link for you to print.") % len(self.new)]
        if self.skipped:
            lines.append(_("Taken for titles, and left out: %s") % " · ".join(self.skipped))
        if doubtful := [each.name for each in self.new if each.may_hold_more_names]:
            words = _("The notes of these look like more names. Each person needs a line: %s")
            lines.append(words % " · ".join(doubtful))
        if self.known:
            words = _(
                "These names have accounts already, and are left as they are. If one is somebody "
                "else, go back and change the name: %s"
            )
            lines.append(words % " · ".join(each.name for each in self.known))
        noted = _("%(name)s (private note: %(note)s)")
        return lines + [noted % each._asdict() if each.note else each.name for each in self.new]

    def do(self, act: OfficialAct) -> None:
        with named_lock("sign-up"):
            # Someone may have signed up since the form was checked.
            new, _known, faults = _classify(self.new, self.staff)
            if faults:
                raise NotAllowed(faults[0])
            self._make(act, create_members((each.name, each.note) for each in new))


class _Classified(NamedTuple):
    new: list[Entry]
    known: list[Entry]
    faults: list[str]


def _classify(entries: list[Entry], staff: User) -> _Classified:
    keys = [name_key(each.name) for each in entries]
    held = set(User.objects.filter(name_key__in=keys).values_list("name_key", flat=True))
    found = _Classified([], [], [])
    first_lines: dict[str, int] = {}
    for entry, key in zip(entries, keys, strict=True):
        first = min(
            first_lines.setdefault(each, entry.line) for each in (key, look_key(entry.name))
        )
        try:
            _check_entry(entry, first)
            if key not in held:
                check_new_name(entry.name, staff)
        except ValidationError as error:
            values = {"line": entry.line, "name": (entry.name or entry.note)[:40]}
            words = _("Line %(line)d, “%(name)s”: %(fault)s")
            found.faults.append(words % (values | {"fault": error.message}))
        else:
            (found.known if key in held else found.new).append(entry)
    return found


def _check_entry(entry: Entry, first_line: int) -> None:
    if not entry.name:
        raise ValidationError(_("There is no name on this line."))
    if "、" in entry.name:
        raise ValidationError(_("Put one person on each line."))
    if first_line != entry.line:
        words = _(
            "It is, or looks like, the name on line %d. Add something to tell them apart, or "
            "delete one."
        )
        raise ValidationError(words % first_line)
    if len(entry.note) > MAX_NOTE_LENGTH:
        raise ValidationError(_("A note has at most %d characters.") % MAX_NOTE_LENGTH)
