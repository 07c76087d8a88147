"""`shengji serve`: the whole site in one Daphne process."""

import asyncio
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import twisted_loop
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils.translation import gettext as _

from games.bots import master
from shengji.console.views.first_run import first_run_path
from shengji.operations import home_network
from shengji.operations.server.web_server import WebServer
from shengji.operations.session_keys import has_signed_sessions
from shengji.operations.terminal import prepare_database, speak_users_language

EVERY_ADDRESS: Final = ("0.0.0.0", "::")  # noqa: S104


class Command(BaseCommand):
    help = "Run the site. Stop it with Ctrl-C; rounds under way go on at the next start."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            help="the address to listen on; 0.0.0.0 lets other devices in (default: 127.0.0.1)",
        )
        parser.add_argument("--port", type=int, default=8000, help="0 for any (default: 8000)")

    def handle(self, *args: Any, **options: Any) -> None:
        speak_users_language()
        host, port = options["host"] or "127.0.0.1", options["port"]
        if not 0 <= port <= 65535:
            raise CommandError(_("The port must be from 0 to 65535."))
        if options["host"] and settings.SENDS_MAIL and not settings.EXACT_HOSTS:
            raise CommandError(
                _("With EMAIL_URL and --host, put the site's own name in SHENGJI_ALLOWED_HOSTS.")
            )
        if options["host"] and not settings.NAMED_HOSTS:
            # Friends come by whatever name or address their network gives this machine.
            settings.ALLOWED_HOSTS = ["*"]
        prepare_database()
        self._first_run = first_run_path()
        if has_signed_sessions(settings.SECRET_KEY) is False:
            words = _("The secret key has changed, so everyone is signed out until it is put back.")
            self.stderr.write(words)
        connection.close()
        self._serve(host, port)

    def _serve(self, host: str, port: int) -> None:
        from shengji.asgi import application, background

        (endpoint,) = build_endpoint_description_strings(host=host, port=port)

        def on_listening(bound: int) -> None:
            self._announce(host, bound)
            twisted_loop.call_soon(background.start)

        server = WebServer(application, endpoint, on_listening)
        # Daphne makes its loop the current one only once it listens, and never closes it.
        with asyncio.Runner(loop_factory=lambda: twisted_loop) as runner:
            server.run()
            runner.run(background.stop())
        if server.failure:
            raise CommandError(
                _("Cannot listen on %(host)s:%(port)s (%(cause)s). Try another --port or --host.")
                % {"host": host, "port": port, "cause": server.failure}
            )

    def _announce(self, host: str, port: int) -> None:
        name = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        address = settings.SITE_URL or f"http://{name}:{port}"
        lines = [_("Shengji is at %s") % f"{address}/"]
        if self._first_run:
            lines.append(_("To create the first staff account, open this link, which works once:"))
            lines.append(f"  {address}{self._first_run}")
        if not master.IS_AVAILABLE:
            lines.append(
                _(
                    "`master` is off, because numba is not available for this computer. "
                    "`club` plays in its place, and there is no coach."
                )
            )
        lines.append(_("Its data is in %s. Press Ctrl-C to stop.") % settings.DATA_DIR)
        self.stdout.write("\n".join(lines))
        if host in EVERY_ADDRESS and not settings.SITE_URL:
            self._invite_phones(port)
        self.stdout.flush()

    def _invite_phones(self, port: int) -> None:
        names = settings.EXACT_HOSTS or [home_network.own_address() or socket.gethostname()]
        settings.HOME_NETWORK_URL = f"http://{names[0]}:{port}"
        url = f"{settings.HOME_NETWORK_URL}/"
        self.stdout.write(_("On a phone on the same network, open %s or scan this:") % url)
        # A terminal that cannot draw the blocks still has the address.
        with suppress(UnicodeEncodeError):
            self.stdout.write(home_network.qr_code_as_text(url))
