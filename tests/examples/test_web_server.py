import asyncio
import json
import re
import threading
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import scopa
from examples.web_table import room as room_module

WISH = {"preset": "scopa", "players": 2, "deck": "italian", "level": "easy", "name": "Host"}


def open_room(server, **changes):
    connection = HTTPConnection(server)
    connection.request("POST", "/rooms", json.dumps(WISH | changes))
    response = connection.getresponse()
    return response.status, json.load(response)


class Client:
    def __init__(self, socket, token):
        self.socket = socket
        self.table = self.ask(type="hello", token=token)

    def receive(self):
        return json.loads(self.socket.recv(timeout=30))

    def ask(self, **message):
        self.socket.send(json.dumps(message))
        return self.receive()

    def wait_for(self, wanted):
        while not wanted(self.table):
            self.table = self.receive()
        return self.table


@pytest.fixture
def join(server):
    with ExitStack() as stack:

        def join(room, token=""):
            return Client(
                stack.enter_context(connect(f"ws://{server}/rooms/{room}", proxy=None)), token
            )

        yield join


def view_in(table):
    return scopa.from_dict({"format": "scopa", "version": 1, "kind": "view", "data": table["view"]})


def test_bad_requests_are_refused_and_change_nothing(server, join):
    _, made = open_room(server)
    host, guest = join(**made), join(made["room"], "not the token")
    assert guest.ask(type="start")["error"] == "take a seat first"
    assert "not free" in guest.ask(type="sit", seat=0, name="")["error"]
    assert guest.ask(type="sit", seat=1, name="Guest")["type"] == "seated"
    assert host.table["view"]["hand"] == ""
    host.socket.send('{"type": "start"}')
    before = host.wait_for(lambda table: table["started"])
    guest.wait_for(lambda table: table["started"])
    move = str(scopa.legal_moves(view_in(before))[0])

    assert "not your turn" in guest.ask(type="play", move=move, move_count=0)["error"]
    assert "meant for move 5" in host.ask(type="play", move=move, move_count=5)["error"]
    assert "still being played" in host.ask(type="next", move_count=0)["error"]
    for junk in (
        "[]",
        "{",
        b"\x00",
        "[" * 1000,
        '{"type": "play", "move": 7}',
        '{"type": "pick", "card": "8D", "picked": ""}',
        '{"type": "play", "move": "\\ud800", "move_count": 0}',
    ):
        host.socket.send(junk)
        assert host.receive()["type"] == "refused"
    guest.socket.send("x" * 100_000)
    with pytest.raises(ConnectionClosed):
        guest.receive()
    assert join(**made).table == before


def test_each_browser_is_sent_only_its_own_view_through_a_match_with_bots(server, join):
    _, made = open_room(server, preset="cirulla", players=4)
    host, watcher = join(**made), join(made["room"])
    host.socket.send('{"type": "start"}')
    while (
        view_in(table := host.wait_for(lambda t: t["can_play"] or t["round_over"])).winner is None
    ):
        count = table["view"]["move_count"]
        for seen in (
            table,
            watcher.wait_for(lambda t, count=count: t["view"]["move_count"] >= count),
        ):
            public = json.dumps({**seen, "view": {**seen["view"], "rules": None}})
            assert not set(re.findall(r"[A2-7JQK][DHSC]", public)) & set(
                map(str, view_in(seen).unseen)
            )
        moves = scopa.legal_moves(view_in(table))
        host.table = host.ask(
            type="play" if moves else "next", move=str(moves[0]) if moves else "", move_count=count
        )
    assert [player["name"] for player in table["players"]][1:3] == ["Bot 2 (easy)", "Bot 3 (hard)"]


def test_rooms_and_requests_are_bounded(server, join):
    for changes in ({"players": 5}, {"level": "master"}, {"deck": 1}, {"name": "x" * 5000}):
        assert open_room(server, **changes)[0] == 400
    answers = [open_room(server) for _ in range(101)]
    assert [status for status, _ in answers] == [200] * 100 + [503]
    for _ in range(24):
        join(answers[0][1]["room"])
    for room in (answers[0][1]["room"], "absent"):
        with pytest.raises(ConnectionClosed):
            join(room)


def test_a_thinking_bot_does_not_stall_another_table(monkeypatch):
    thinking, release = threading.Event(), threading.Event()

    def ponderer(view, rng):
        thinking.set()
        release.wait(30)
        return scopa.legal_moves(view)[0]

    real = room_module.bots.get
    monkeypatch.setattr(
        room_module.bots, "get", lambda name: ponderer if name == "expert" else real(name)
    )

    async def scenario():
        slow, quick = (
            room_module.Room(scopa.variants.SCOPA, level, 0) for level in ("expert", "easy")
        )
        slow.start()
        await asyncio.to_thread(thinking.wait, 30)
        quick.start()
        await asyncio.wait_for(quick._bots_at_work, 30)
        counts = slow.match.move_count, quick.match.move_count
        release.set()
        return counts

    assert asyncio.run(scenario()) == (0, 36)
