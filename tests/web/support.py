"""A real server on loopback, and clients that talk to it as a browser does."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from threading import Thread

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardtable.cards import PACK
from cardtable.hearts import Match, Rules
from cardtable.store import Store
from cardtable.table import Table
from cardtable.web.context import Context
from cardtable.web.hosting import server as hosting
from cardtable.web.hosting.server import configure, listen
from cardtable.web.settings import Settings
from cardtable.web.site import make_app
from cardtable.web.wire.messages import PONG
from tests.store.playing import play_in_order
from tests.support import COMMAND

PATIENCE = 60
A_SUIT_EACH = [PACK[first : first + 13] for first in range(0, 52, 13)]
"""Seat 0 holds the clubs, so with no pass it takes every trick."""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def goodbye(client):
    """The code and the reason with which the server closes a client's socket."""
    with pytest.raises(ConnectionClosed) as closed:
        client.read_until(lambda message: False)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def folder_bytes():
    """Every file of the data folder. Another process reads them: closing one here would drop
    SQLite's locks on it."""
    program = "import sys, pathlib\nfor it in pathlib.Path(sys.argv[1]).rglob('*.*'):"
    program += " sys.stdout.buffer.write(it.read_bytes())"
    return subprocess.check_output([sys.executable, "-S", "-c", program, Store().path.parent])


def save_match(match=None, *, moves=0, level="easy"):
    """Save a solo match as the terminal would, `moves` cards into it, and return its id."""
    match = match or Match(Rules.preset("standard"), seed=1)
    table = Table.start(match, ["human"] + [level] * (match.players - 1), Store())
    return play_in_order(table, moves).saved.id


class Server:
    """A site that runs on a thread, so that a test can look inside it."""

    def __init__(self, **settings):
        settings = Settings(**{"port": 0, **settings})
        listener = listen(settings)
        self.port = listener.getsockname()[1]
        self.context = Context(replace(settings, port=self.port))
        self.url = f"http://127.0.0.1:{self.port}"
        self.host_link = f"{self.url}/host/{self.context.devices.host_key}"
        self.clients = ExitStack()
        self._server = hosting.Server(
            configure(make_app(self.context), self.context.settings), self.context.stop
        )
        self._thread = Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def visitor(self):
        return Client(self)

    def host(self):
        client = Client(self)
        client.http.get(self.host_link)
        return client

    def table(self, path):
        return self.context.registry.rooms[path.removeprefix("/t/")].session.table

    def restarted(self, serve):
        """Another server at this port, from `serve`. The clients keep their cookies."""
        self._halt()
        successor = serve(port=self.port)
        successor.clients.push(self.clients)
        return successor

    def stop(self):
        self.clients.close()
        self._halt()

    def _halt(self):
        self._server.should_exit = True
        self._thread.join()


@contextmanager
def serve_command(*flags, browser=False):
    """The real command, and the host's link that it prints. It ends by being killed."""
    command = [*COMMAND, "serve", *["--no-browser"] * (not browser), *map(str, flags)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            yield run, run.stdout.readline().split()[-1]
        finally:
            run.kill()


def scene_of(update, table):
    """An update made whole, as the page makes it."""
    kind = {"type": "lobby" if table["in_lobby"] else "scene", "turn": update["turn"]}
    return update.get("position", {}) | update.get("flow", {}) | table | kind


class Client:
    """One browser's cookies and socket. `scene` is the last scene or lobby that it has read."""

    def __init__(self, server, url=None):
        self.server = server
        self.url = url or server.url
        http = httpx.Client(
            base_url=self.url,
            headers={"origin": self.url},
            timeout=PATIENCE,
            verify=False,  # There is no TLS here, and loading certificates is slow.
            trust_env=False,
        )
        self.http = server.clients.enter_context(http)
        self.http.get("/api/house")  # As a page does, which gets the browser its cookie.
        self.heard = []

    def post(self, path, **form):
        return self.http.post(path, json=form)

    def enter(self, path, **form):
        """Post a form that gives a seat, and go to the table."""
        self.path = self.post(path, **form).raise_for_status().json()["table"]
        return self.connect().read_scene()

    def start(self, **form):
        return self.enter("/api/tables", **{"level": "easy", **form})

    def resume(self, match_id):
        """Go on with a match from the history."""
        (code,) = (each["code"] for each in self.get("/api/history") if each["id"] == match_id)
        return self.connect(f"/t/{code}").read_scene()

    @property
    def address(self):
        """That of the match in the last scene."""
        return f"/m/{self.scene['address']}"

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def add_device(self, device=None, **form):
        """Make another browser this person."""
        code = self.post("/api/devices").json()["url"].rpartition("/")[2]
        device = device or self.server.visitor()
        device.post(f"/api/devices/{code}", **form).raise_for_status()
        return device

    def connect(self, path=None, **headers):
        self.path = path or self.path
        cookies = self.http.build_request("GET", f"{self.path}/socket").headers.get("cookie", "")
        headers = {"origin": self.url, "cookie": cookies} | headers
        address = f"ws{self.url.removeprefix('http')}{self.path}/socket"
        headers = {name: value for name, value in headers.items() if value}
        socket = connect(address, additional_headers=headers, proxy=None, max_queue=None)
        self.socket = self.server.clients.enter_context(socket)
        return self

    def read(self):
        while (message := json.loads(text := self.socket.recv(PATIENCE)))["type"] == "ping":
            with suppress(ConnectionClosed):
                self.socket.send(PONG)
        self.heard.append(text)
        if message["type"] == "update":
            self.table = message.get("table") or self.table
            self.scene = message = scene_of(message, self.table)
        return message

    def read_until(self, condition):
        while not condition(message := self.read()):
            pass
        return message

    def read_scene(self, condition=lambda scene: True):
        self.read_until(lambda message: "seats" in message and condition(message))
        return self

    def read_notice(self, words):
        return self.read_until(lambda message: words in message.get("text", ""))

    def send(self, kind, wait=0.055, **fields):
        time.sleep(wait)  # Stay under the limit on messages.
        self.socket.send(json.dumps({"type": kind, "turn": self.scene["turn"], **fields}))

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.read()

    def refusal(self, kind, **fields):
        self.send(kind, **fields)
        return self.read_until(lambda message: message["type"] == "refused")["reason"]

    def move(self):
        """Make the first legal move, and read on until it shows."""
        legal = self.scene["legal"]
        if self.scene["ask"] == "pass":
            self.send("pass", cards=legal[: self.scene["rules"]["pass_size"]])
        else:
            self.send("play", card=legal[0])
        return self.read_scene(lambda scene: legal[0] not in scene["hand"])
