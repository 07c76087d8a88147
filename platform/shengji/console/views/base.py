"""What the console's lists and read-only pages share. Only staff actions change those records."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.services.officials import may_decide
from games.tournaments.models import Ruling
from shengji.console import staff_log
from shengji.console.actions.base import StaffActionForm, staff_action_view
from shengji.console.formatting import Section, number_in, player_link, url_of, when
from shengji.console.models import StaffAction

ROWS_SHOWN = 15
SEEN_WITH = {
    "sanction": "accounts.view_sanction",
    **dict.fromkeys(
        ["adjust-coins", "reverse", "reverse-penalty", "reverse-rounds"], "economy.view_transfer"
    ),
    **dict.fromkeys(["admit", "remove-member", "note", "sign-in-link"], "console.manage_members"),
    **dict.fromkeys(["roles", "password", "erase", "watch"], "console.view_staffaction"),
}


class ConsoleAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    when_empty: ClassVar[Any] = ""
    """What the list says while it has no rows."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        context = {"title": title, "links": self.list_links(request), "when_empty": self.when_empty}
        return super().changelist_view(request, context)

    def list_links(self, request: HttpRequest) -> list[tuple[Any, str]]:
        """Return the buttons above the list."""
        return []


class ReadOnlyAdmin(ConsoleAdmin):
    """A list, and for each row a page that lists what may be seen. No form shows the model."""

    staff_actions: ClassVar[Sequence[type[StaffActionForm[Any]]]] = ()
    filters: ClassVar[Sequence[str]] = ()
    """Lookups by which other pages link to the list."""
    view_on_site = False
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    sortable_by: ClassVar[tuple[str, ...]] = ()
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def heading(self, subject: Any) -> str:
        return f"{str(self.opts.verbose_name).capitalize()} #{subject.pk}"

    def facts(self, request: HttpRequest, subject: Any) -> list[tuple[Any, Any]]:
        raise NotImplementedError

    def columns(self, subject: Any, *names: Any) -> list[tuple[Any, Any]]:
        """The list's own columns, as facts."""
        columns = [getattr(self, name) for name in names]
        return [(column.short_description, column(subject)) for column in columns]

    def sections(self, request: HttpRequest, subject: Any) -> list[Section]:
        return []

    def links(self, request: HttpRequest, subject: Any) -> list[tuple[Any, str]]:
        return []

    def matching(self, text: str) -> Q:
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Allow only named filters.

        Django would filter on any column, which would give a secret away letter by letter.
        """
        own = [getattr(each, "parameter_name", f"{each}__exact") for each in self.list_filter]
        return lookup in own or (lookup in self.filters and number_in(value) > 0)

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["pk"] if self.search_help_text else []

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        text = search_term.strip()[:200] if self.search_help_text else ""
        return queryset.filter(self.matching(text)) if text else queryset, False

    def get_urls(self) -> list[URLPattern]:
        name, staff_only = (
            f"{self.opts.app_label}_{self.opts.model_name}",
            self.admin_site.admin_view,
        )
        return [
            path("", staff_only(self.changelist_view), name=f"{name}_changelist"),
            path("<int:pk>/", staff_only(self.page), name=f"{name}_change"),
            *(
                path(f"<int:pk>/{form.slug}/", staff_only(self.act), {"form": form})
                for form in self.staff_actions
            ),
        ]

    def find(self, request: HttpRequest, pk: int) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (subject := self.get_queryset(request).filter(pk=pk).first()) is None:
            raise Http404
        return subject

    def page(self, request: HttpRequest, pk: int) -> HttpResponse:
        subject = self.find(request, pk)
        context = {
            "title": self.heading(subject),
            "opts": self.opts,
            "links": [
                *available_actions(request, self.staff_actions, subject),
                *self.links(request, subject),
            ],
            "facts": self.facts(request, subject),
            "sections": [*self.sections(request, subject), *history_of(request, subject)],
        }
        return render(
            request, "console/record.html", self.admin_site.each_context(request) | context
        )

    @method_decorator(sensitive_post_parameters("password"))
    def act(self, request: HttpRequest, pk: int, form: type[StaffActionForm[Any]]) -> HttpResponse:
        subject = self.find(request, pk)
        came_from = self.heading(subject), url_of(self.model, pk)
        return staff_action_view(request, self.admin_site, form, subject, came_from)


def available_actions(
    request: HttpRequest, staff_actions: Sequence[type[StaffActionForm[Any]]], subject: Any
) -> list[tuple[Any, str]]:
    """Return the title and address of each action that this member of staff could do now."""
    staff: Any = request.user
    base = url_of(type(subject), subject.pk) if subject else reverse("admin:index")
    forms = (form_class(None, subject, staff) for form_class in staff_actions)
    return [
        (form.title, f"{base}{form.slug}/")
        for form in forms
        if form.is_permitted() and form.applies() and may_decide(staff, form.interested_ids())
    ]


def action_name(action: str) -> Any:
    def kinds(of: type[Any]) -> list[type[Any]]:
        return [each for child in of.__subclasses__() for each in (child, *kinds(child))]

    names = {form.slug: form.title for form in kinds(StaffActionForm) if hasattr(form, "slug")}
    names |= dict(Ruling.Kind.choices) | {
        "add": _("Added"),
        "change": _("Changed"),
        "delete": _("Deleted"),
        "audit": _("Run the audit now"),
        "watch": _("Watch"),
        "cancel": _("Cancel the tournament"),
        "paste": _("Paste a list"),
        "enter": _("Entered the tournament"),
        "download-backup": _("Download a backup"),
        "export-players": _("Download as CSV"),
        "first-run": _("Create the first staff account"),
    }
    return names.get(action, action)


def history_of(request: HttpRequest, subject: Any) -> list[Section]:
    hidden = [action for action, needed in SEEN_WITH.items() if not request.user.has_perm(needed)]
    done = StaffAction.objects.filter(subject=staff_log.subject_key(subject)).select_related(
        "staff"
    )
    done = done.exclude(action__in=hidden)
    rows = [
        (
            when(each.at),
            player_link(each.staff),
            action_name(each.action),
            each.shown_details,
            each.reason,
        )
        for each in done.order_by("-pk")[:ROWS_SHOWN]
    ]
    headings = (_("Time"), _("Staff"), _("Action"), _("Details"), _("Reason"))
    return [Section(_("What staff have done"), headings, rows)] if rows else []


class StatusFilter(admin.SimpleListFilter):
    """A filter whose first choice is its default, in place of everything."""

    parameter_name = "status"
    title = _("Status")

    def choices(self, changelist: Any) -> Any:
        _all, first, *rest = super().choices(changelist)
        return [{**first, "selected": first["selected"] or not self.value()}, *rest]


class TimedAdmin(ReadOnlyAdmin):
    @admin.display(description=_("Time"))
    def time(self, row: Any) -> str:
        return when(row.at)
