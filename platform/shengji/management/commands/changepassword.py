"""`shengji changepassword NAME`."""

from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.auth.api_tokens import revoke_all_tokens
from accounts.models import User


class Command(changepassword.Command):
    help = "Reset a player's password. They are signed out, and their API tokens are revoked."

    def handle(self, *args: Any, **options: Any) -> Any:
        done = super().handle(*args, **options)
        revoke_all_tokens(User.objects.get(username=options["username"] or getuser()))
        return done
