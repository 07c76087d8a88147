"""A visitor without a browser: pages over HTTP, and a seat over a real socket."""

import json
import time
from contextlib import ExitStack
from http.cookiejar import CookieJar
from itertools import count
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.harness.servers import PATIENCE_SECONDS

REPLIES = ("done", "hints", "refused")

_ids = count()


class Visitor(ExitStack):
    def __init__(self, url, trust=None):
        super().__init__()
        self.url = url
        self.code, self._trust = None, trust
        self.jar = CookieJar()
        self._opener = build_opener(
            ProxyHandler({}), HTTPSHandler(context=trust), HTTPCookieProcessor(self.jar)
        )

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def get(self, path, **headers):
        with self._open(Request(self.url + path, headers=headers)) as response:
            return response.read().decode()

    def _open(self, request):
        """It follows a busy page's `Refresh`, as a browser does."""
        try:
            return self._opener.open(request)
        except HTTPError as error:
            if "Refresh" not in error.headers:
                raise
            time.sleep(int(error.headers["Refresh"]))
            return self._open(error.url)

    def post(self, path, **form):
        """Submit a form that leads to a table, and remember its code. Gives the page."""
        self.get("/")
        return self.submit(path, **form)

    def submit(self, path, **form):
        """From a page that is open already."""
        data = urlencode(form | {"csrfmiddlewaretoken": self.cookies["shengji_csrf"]}).encode()
        with self._open(Request(self.url + path, data, {"Origin": self.url})) as response:
            self.code = response.url.split("/")[-2]
            return response.read().decode()

    def status(self, path, **headers):
        try:
            self.get(path, **headers)
        except HTTPError as error:
            return error.code
        return 200

    def connect(self, code=None, url=None, **options):
        return self.open_socket(f"/ws/v1/tables/{code or self.code}/", url, **options)

    def open_socket(self, path, url=None, **options):
        url = url or self.url
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        address = f"{url.replace('http', 'ws')}{path}"
        options = {"origin": url, "proxy": None, "ssl": self._trust, "max_queue": None} | options
        return Socket(
            self.enter_context(connect(address, additional_headers={"Cookie": cookie}, **options))
        )


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.views = []
        self.bytes_received = 0

    @property
    def view(self):
        return self.views[-1]

    def receive(self):
        text = self.connection.recv(PATIENCE_SECONDS)
        self.bytes_received += len(text.encode())
        message = json.loads(text)
        if message["type"] == "view":
            self.views.append(message)
        return message

    def until(self, condition):
        while not (self.views and condition(self.view)):
            self.receive()
        return self.view

    def send(self, frame):
        """The reply to a frame, whatever other messages come first, known or not."""
        self.connection.send(frame)
        while (message := self.receive())["type"] not in REPLIES:
            pass
        return message

    def ask(self, kind, **fields):
        return self.send(json.dumps({"type": kind, "id": f"c{next(_ids)}"} | fields))

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda _view: False)
        return closed.value.rcvd.code if closed.value.rcvd else 1006

    def hinted_move(self):
        turn = self.view["turn"]
        kind = "bury" if self.view["round"]["phase"] == "burying" else "play"
        return {"kind": kind, "turn": turn, "cards": self.ask("hint", turn=turn)["plays"][0]}

    def play_round(self):
        while not is_over(self.until(lambda view: is_my_turn(view) or is_over(view))):
            assert self.ask(**self.hinted_move())["type"] == "done"


def is_my_turn(view):
    return view.get("round", {}).get("to_move") == view["seat"]


def is_over(view):
    return "result" in view.get("round", {})


def seat_friends(friends, **terms):
    """The first opens a private table, and the others take the seats after."""
    terms = {"decks": 2, "plan": "rounds", "rounds": 2, "clock": "off"} | terms
    friends[0].post("/tables/new/", name="Friend 0", **terms)
    for seat, friend in enumerate(friends[1:], 1):
        friend.post(f"/t/{friends[0].code}/", name=f"Friend {seat}", seat=seat)
