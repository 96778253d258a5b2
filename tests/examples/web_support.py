"""A running web table, and a client for its messages."""

import json
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import scopa
from tests.support import ROOT

TABLE = ROOT / "examples" / "web_table"
WISH = {"preset": "scopa", "players": 2, "deck": "italian", "level": "easy", "name": "Host"}


class Server:
    def __init__(self, folder, flags):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.database, self.log = folder / f"{self.port}.sqlite3", folder / f"{self.port}.log"
        self._flags = ["--port", self.port, "--database", self.database, "--pause", 0, *flags]

    def start(self):
        command = [sys.executable, TABLE / "server.py", *map(str, self._flags)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stderr=log)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.05)
        raise AssertionError(self.log.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()

    def finish(self):
        self.process.terminate()
        self.process.wait(30)
        assert "Traceback" not in self.log.read_text()

    def fetch(self, path, body=None):
        with closing(HTTPConnection(self.address)) as connection:
            connection.request("GET" if body is None else "POST", path, body)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def try_to_open(self, **changes):
        status, text = self.fetch("/rooms", json.dumps(WISH | changes))
        return status, json.loads(text)

    def open(self, **changes):
        status, made = self.try_to_open(**changes)
        assert status == 200, made
        return made

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def match_at(self, room):
        ((save,),) = self.sql("SELECT save FROM rooms WHERE key = ?", room)
        return scopa.from_json(save)

    def plant(self, match, names, preset="scopa"):
        """Store a table in mid-game, with people at some seats. Each one's token is their name."""
        players = [{"seat": seat, "name": name, "token": name} for seat, name in names.items()]
        for player in players:
            player["sheets_read"] = len(match.scores)
        meta = {"preset": preset, "level": "easy", "started": True, "number": 0, "players": players}
        room = f"planted{time.monotonic_ns()}"
        save = scopa.to_json(match, meta=meta)
        self.sql("INSERT INTO rooms VALUES (?, ?, ?)", room, save, time.time())
        return room


class Client:
    def __init__(self, socket, token, **hello):
        self.socket = socket
        self.table = self.ask(type="hello", token=token, **hello)

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        return json.loads(self.socket.recv(timeout=60))

    def ask(self, **message):
        """The very next message after this one."""
        self.send(**message)
        return self.receive()

    def reply_to(self, **message):
        self.send(**message)
        return self.notice()

    def notice(self):
        """The next message that is not a table."""
        while (message := self.receive())["type"] == "table":
            self.table = message
        return message

    def wait_for(self, wanted):
        while not wanted(self.table):
            self.table = self.receive()
            assert self.table["type"] == "table", self.table
        return self.table

    def play(self):
        """Wait for the turn, and make the first legal move."""
        view = view_in(self.wait_for(lambda table: table["can_play"]))
        self.send(type="play", move=str(scopa.legal_moves(view)[0]), move_count=view.move_count)
        return self.wait_for(lambda table: table["view"]["move_count"] > view.move_count)


def view_in(table):
    document = {"format": "scopa", "version": 4, "kind": "view", "data": table["view"]}
    return scopa.from_dict(document)


def played_on(match, plays):
    for _ in range(plays):
        match = scopa.apply(match, scopa.legal_moves(match)[0])
    return match
