"""`shengji demo`."""

from argparse import ArgumentParser
from typing import Any, Final

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from tqdm import tqdm

from accounts.models import User
from games.series.models import Round
from shengji.operations.demo import NoRoom, play_demo
from shengji.operations.terminal import prepare_database, speak_users_language
from shengji.settings.environment import MIN_PACE

MAX_ROUNDS: Final = 100_000


class Command(BaseCommand):
    help = "Fill an empty site with demo players, and with rounds that bots play for them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rounds", type=int, default=100, help="how many (default: 100)")

    def handle(self, *args: Any, **options: Any) -> None:
        speak_users_language()
        rounds = options["rounds"]
        if not 1 <= rounds <= MAX_ROUNDS:
            raise CommandError(_("Choose from 1 to 100,000 rounds."))
        prepare_database()
        if Round.objects.exists():
            raise CommandError(_("This site has rounds already. Try another SHENGJI_DATA_DIR."))
        if User.objects.filter(is_guest=False, is_staff=False).exists():
            raise CommandError(_("This site has members already. Try another SHENGJI_DATA_DIR."))
        settings.PACE = MIN_PACE
        try:
            for _round in tqdm(play_demo(rounds), total=rounds, unit=_("round"), disable=None):
                pass
        except NoRoom:
            raise CommandError(_("No open room admits the demo players.")) from None
        self.stdout.write(_("Demo rounds played: %d. Run `shengji serve` to see them.") % rounds)
