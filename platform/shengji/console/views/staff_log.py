"""The staff log's pages."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names.spelling import name_key
from shengji.console.formatting import NOTHING, link, number_in, player_link, url_of
from shengji.console.models import StaffAction
from shengji.console.views.base import TimedAdmin, action_name


class StaffLogAdmin(TimedAdmin):
    list_display = ("time", "who", "what", "about", "more", "reason")
    search_help_text = _("The whole name of a member of staff, or part of a reason.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[StaffAction]:
        return StaffAction.objects.select_related("staff")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listed = super().get_changelist_instance(request)
        _name_players(listed.result_list)
        return listed

    def matching(self, text: str) -> Q:
        return Q(staff__name_key=name_key(text)) | Q(reason__icontains=text)

    @admin.display(description=_("Staff"))
    def who(self, action: StaffAction) -> str:
        return player_link(action.staff)

    @admin.display(description=_("Action"))
    def what(self, action: StaffAction) -> Any:
        return action_name(action.action)

    @admin.display(description=_("Subject"))
    def about(self, action: StaffAction) -> str:
        label, _colon, pk = action.subject.partition(":")
        if not label:
            return NOTHING
        if player := vars(action).get("player"):
            return player_link(player)
        model = apps.get_model(label)
        return link(url_of(model, pk), f"{model._meta.verbose_name} #{pk}")

    @admin.display(description=_("Details"))
    def more(self, action: StaffAction) -> str:
        return action.shown_details

    def facts(self, request: HttpRequest, subject: StaffAction) -> list[tuple[Any, Any]]:
        _name_players([subject])
        columns = self.columns(subject, "time", "who", "what", "about", "more")
        return [*columns, (_("Reason"), subject.reason)]


def _name_players(actions: Iterable[StaffAction]) -> None:
    """Give each action the player that it is about, if any, in one query."""
    ids = {each: number_in(each.subject.removeprefix("accounts.user:")) for each in actions}
    players = User.objects.in_bulk([0, *ids.values()])
    for action, user_id in ids.items():
        vars(action)["player"] = players.get(user_id)
