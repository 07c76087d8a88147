"""`shengji backup FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db.backends.signals import connection_created
from django.utils.translation import gettext as _

from shengji.operations.backups.saving import back_up
from shengji.operations.session_keys import has_signed_sessions
from shengji.operations.terminal import explaining_failures, speak_users_language
from shengji.operations.versions import refuse_later_database


class Command(BaseCommand):
    help = "Write the whole site to a new file. It is safe while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        speak_users_language()
        # Copying a later version's data does it no harm.
        connection_created.disconnect(refuse_later_database)
        with explaining_failures():
            back_up(options["file"])
        self.stdout.write(_("The site is backed up in %s.") % options["file"])
        # The server may have the variable though this shell has not.
        if settings.HAS_KEY_IN_ENVIRONMENT or has_signed_sessions(settings.SECRET_KEY) is False:
            self.stdout.write(_("Keep SHENGJI_SECRET_KEY too: the backup does not hold it."))
