"""The page on which a superuser downloads a backup."""

from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO, Final

from django import forms
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import ConfirmPasswordForm
from common.downloads import Download
from common.forms import form_methods, post_data
from shengji.console import staff_log
from shengji.console.formatting import when
from shengji.operations.backups import automatic
from shengji.operations.backups.automatic import UPGRADE, Backup

CHUNK_BYTES: Final = 1 << 18
NEW: Final = "new"
GONE: Final = _("That backup has made way for a newer one. Choose again.")


def _choices() -> list[tuple[str, Any]]:
    stored = [(each.path.name, _describe(each)) for each in automatic.stored_backups()]
    return [(NEW, _("A new one, made now")), *stored]


def _describe(backup: Backup) -> str:
    kind = _("Before an upgrade") if backup.path.name.startswith(UPGRADE) else _("Daily")
    return f"{when(backup.at)} · {kind} · {filesizeformat(backup.size)}"


class DownloadForm(ConfirmPasswordForm):
    backup = forms.ChoiceField(
        label=_("Backup"), choices=_choices, error_messages={"invalid_choice": GONE}
    )
    field_order = ["backup"]


@form_methods
@sensitive_post_parameters()
def download_backup(request: HttpRequest, site: AdminSite) -> HttpResponseBase:
    """A backup holds every secret of the site, so a session alone is not enough."""
    if not request.user.is_superuser:
        raise PermissionDenied
    form = DownloadForm(post_data(request), user=request.user)
    if form.is_valid():
        name = form.cleaned_data["backup"]
        try:
            file = (
                automatic.open_new_backup()
                if name == NEW
                else (automatic.folder() / name).open("rb")
            )
        except automatic.FAILURES as error:
            form.add_error("backup", str(error))
        else:
            if name == NEW:
                name = f"{timezone.localtime():%Y-%m-%d-%H%M}.backup"
            staff_log.note(request.user, "download-backup", None, name)
            headers = {"Content-Disposition": f'attachment; filename="shengji-{name}"'}
            return Download(_chunks(file), content_type="application/octet-stream", headers=headers)
    context = {"title": _("Download a backup"), "form": form}
    return render(request, "console/download_backup.html", site.each_context(request) | context)


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        yield from iter(partial(file.read, CHUNK_BYTES), b"")
