"""`shengji audit`."""

from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from economy.models import Transfer
from shengji.operations.audit import audit
from shengji.operations.terminal import require_migrated, speak_users_language


class Command(BaseCommand):
    help = "Prove that no coin or rating has gone astray. With findings, list them and exit with 1."

    def handle(self, *args: Any, **options: Any) -> None:
        speak_users_language()
        try:
            require_migrated()
            findings = audit()
        except CommandError as error:
            raise CommandError(str(error), returncode=2) from None
        except (DatabaseError, OSError) as error:
            where = f"{connection.settings_dict['NAME']}: {error}"
            raise CommandError(_("Cannot open the database: %s") % where, returncode=2) from error
        for finding in findings:
            self.stdout.write(finding)
        if findings:
            raise CommandError(_("The books are wrong. Findings: %d.") % len(findings))
        self.stdout.write(_("The books are sound. Transfers: %d.") % Transfer.objects.count())
