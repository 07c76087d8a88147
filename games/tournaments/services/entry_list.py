"""Naming players in a tournament. The same checks serve an invitation and a pasted list."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.blocks import blocked_with
from games.tournaments.models import Competitor, Pair, Refusal, Tournament


def why_full(tournament: Tournament) -> str:
    if tournament.format_rules.is_individual:
        return _("The tournament is full: it takes %d players.") % tournament.most_players
    return _("The tournament is full: it takes %d pairs.") % tournament.most_pairs


class EntryList:
    """A tournament's competitors, with those whom one inviter is about to add."""

    def __init__(self, tournament: Tournament, inviter: User, as_official: bool = False) -> None:
        self._tournament, self._inviter = tournament, inviter
        self._competitors = {each.user_id: each for each in tournament.competitors.all()}
        self._added: list[Sequence[User]] = []
        self._user_ids = set(self._competitors)
        self._pair_keys: dict[int, object] = {
            user_id: each.pair_id for user_id, each in self._competitors.items() if each.pair_id
        }
        officials = tournament.officials.filter(is_superuser=False).values_list("pk", flat=True)
        self._official_ids = set(officials) if tournament.has_stakes else set()
        if as_official and tournament.has_stakes and not inviter.is_superuser:
            self._official_ids.add(inviter.pk)
        # With stakes an invitation keeps no place, or a rival could fill the field with them.
        keeps_places = as_official or not tournament.has_stakes
        self._holders = {
            user_id
            for user_id, each in self._competitors.items()
            if keeps_places or each.has_entered
        }
        self._refused: dict[int, set[int]] = defaultdict(set)
        refusals = Refusal.objects.filter(
            Q(tournament=tournament) | Q(tournament=None, inviter=inviter)
        )
        for user_id, inviter_id in refusals.values_list("user", "inviter"):
            self._refused[user_id].add(inviter_id)
        for user_id in blocked_with(inviter.pk):
            self._refused[user_id].add(inviter.pk)

    @property
    def has_additions(self) -> bool:
        return bool(self._added)

    def why_not_invite(self, user: User) -> str:
        """Say why the user cannot be invited, if they cannot.

        A refusal binds everyone until the player enters, and from then only its inviter.
        """
        if user.pk in self._official_ids:
            return _("%s is an official of this tournament, and cannot play in it.") % user
        competitor, refused = self._competitors.get(user.pk), self._refused[user.pk]
        has_entered = competitor is not None and competitor.has_entered
        is_refused = self._inviter.pk in refused if has_entered else bool(refused)
        if is_refused and user != self._inviter:
            return _("%s has declined an invitation, and can only enter by themselves.") % user
        return ""

    def add(self, users: Sequence[User]) -> str:
        """Add one player alone, or two as a pair. It gives the reason if they cannot be added."""
        if len(users) > self._tournament.pair_size:
            return _("Players enter this tournament alone, so name one at a time.")
        return self._add(users)

    def _add(self, users: Sequence[User]) -> str:
        user_ids = {user.pk for user in users}
        if len(user_ids) < len(users):
            return _("A pair needs two different players.")
        pairs = {self._pair_keys.get(each) for each in user_ids}
        if user_ids <= self._user_ids and (len(users) == 1 or (len(pairs) == 1 and all(pairs))):
            return ""
        for user in users:
            if user.pk in self._pair_keys:
                return _("%s already has a partner in this tournament.") % user
            if fault := self.why_not_invite(user):
                return fault
        if len(self._holders | user_ids) > self._tournament.most_players:
            return why_full(self._tournament)
        self._user_ids |= user_ids
        self._holders |= user_ids
        self._added.append(users)
        if len(users) == 2:
            self._pair_keys |= dict.fromkeys(user_ids, frozenset(user_ids))
        return ""

    def save(self) -> None:
        """Store the additions.

        The tournament's lock must have been held since the list was read.
        """
        tournament = self._tournament
        wanted = sum(len(users) == 2 for users in self._added)
        pairs = iter(Pair.objects.bulk_create(Pair(tournament=tournament) for _ in range(wanted)))
        named = {}
        for users in self._added:
            pair = next(pairs) if len(users) == 2 else None
            for user in users:
                named[user.pk] = Competitor(
                    tournament=tournament, user=user, pair=pair, named_by=self._inviter
                )
        Competitor.objects.bulk_create(
            named.values(),
            update_conflicts=True,
            unique_fields=["tournament", "user"],
            update_fields=["pair", "named_by", "has_accepted_pair"],
        )
