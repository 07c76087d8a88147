"""`shengji restore FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils.translation import gettext as _

from shengji.operations.backups.restoring import restore
from shengji.operations.terminal import explaining_failures, speak_users_language


class Command(BaseCommand):
    help = "Fill an empty, stopped site from a backup, and audit it. PostgreSQL takes SQLite's too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        speak_users_language()
        with explaining_failures():
            advice = restore(options["file"])
        if advice:
            self.stdout.write(_("The data is restored, but one step is left."))
            self.stdout.write(advice)
        else:
            self.stdout.write(_("The site is restored."))
        call_command("audit")
