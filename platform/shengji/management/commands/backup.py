"""`shengji backup FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from shengji.operations.backups.saving import back_up
from shengji.operations.terminal import explaining_failures, speak_users_language


class Command(BaseCommand):
    help = "Write the whole site to a new file. It is safe while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        speak_users_language()
        with explaining_failures():
            back_up(options["file"])
        self.stdout.write(_("The site is backed up in %s.") % options["file"])
        if settings.HAS_KEY_IN_ENVIRONMENT:
            self.stdout.write(_("Keep SHENGJI_SECRET_KEY too: the backup does not hold it."))
