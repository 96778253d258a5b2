"""The messages of release 1.0.0, what each browser may see, and the server's limits."""

import json
import os
import re
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

import scopa
from scopa import records
from tests.examples.web_support import played_on, view_in

FIELDS_OF_1_0 = {"type", "seat", "started", "view", "events", "can_play", "round_over"}
FIELDS_OF_1_0 |= {"card_names", "players", "sheet", "rules"}


def test_bad_requests_are_refused_and_change_nothing(serve, join):
    server = serve()
    made = server.open()
    host, guest = join(server, **made), join(server, made["room"], "not the token")
    assert guest.ask(type="start")["error"] == "take a seat first"
    assert "not free" in guest.ask(type="sit", seat=0, name="")["error"]
    assert guest.ask(type="sit", seat=1, name="Guest")["type"] == "seated"
    assert host.table["view"]["hand"] == ""
    host.send(type="start")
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
        '{"type": "language", "language": "\\ud800"}',
        '{"type": "sheet", "round": -1}',
        '{"type": "move", "seat": 1}',
        '{"type": "hurry", "move_count": 0}',
        '{"type": "answer", "knock": 0, "admit": true}',
        '{"type": "hints"}',
        '{"type": "review"}',
        '{"type": "rematch"}',
    ):
        host.socket.send(junk)
        assert host.receive()["type"] == "refused"
    assert join(server, **made).table == before
    guest.socket.send("x" * 100_000)
    with pytest.raises(ConnectionClosed):
        guest.receive()
    assert join(server, **made).table["view"] == before["view"]
    assert server.fetch(f"/rooms/{made['room']}/record")[0] == 404


def test_each_browser_is_sent_only_its_own_view_through_a_match_with_bots(serve, join):
    server = serve()
    made = server.open(preset="cirulla", players=4)
    host, watcher = join(server, **made), join(server, made["room"])
    host.send(type="start")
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
            assert made["token"] not in public
        assert watcher.table["declaring"] is None
        moves = scopa.legal_moves(view_in(table))
        host.table = host.ask(
            type="play" if moves else "next", move=str(moves[0]) if moves else "", move_count=count
        )
    assert [player["name"] for player in table["players"]][1:3] == ["Bot 2 (easy)", "Bot 3 (hard)"]
    assert set(table) >= FIELDS_OF_1_0
    assert set(table["sheet"][0]) >= {"title", "points", "details", "tied"}

    (record,) = records.read(server.fetch(f"/rooms/{made['room']}/record")[1])
    assert (list(record.totals), record.tags["Seat0"]) == (table["view"]["totals"], "Host")
    match = server.match_at(made["room"])
    first = host.reply_to(type="sheet", round=0)
    assert first["totals"] == first["points"] == list(match.scores[0].points)


def test_a_pick_is_played_at_once_unless_it_is_to_be_confirmed(serve, join):
    server = serve("--seed", 842)
    host = join(server, **server.open(preset="cirulla", players=4))
    host.send(type="start")
    table = host.wait_for(lambda table: table["can_play"])
    assert table["declaring"] == {"points": 10, "why": "three of a kind"}
    assert table["wild_values"] == {"7H": [6]}

    selection = host.ask(type="pick", card="7H", picked="", confirm=True)
    assert [move["move"] for move in selection["moves"]] == ["7H"]
    host.table = host.ask(type="pick", card="7H", picked="", move_count=0)
    assert "three of a kind" in host.table["plays"][1]["declared"]["why"]


def test_rooms_and_requests_are_bounded(serve, join):
    server = serve("--tables-a-minute", 200)
    for changes in ({"players": 5}, {"level": "wizard"}, {"deck": 1}, {"name": "x" * 5000}):
        assert server.try_to_open(**changes)[0] == 400
    answers = [server.try_to_open() for _ in range(101)]
    assert [status for status, _ in answers] == [200] * 100 + [503]
    made = answers[0][1]
    for _ in range(24):
        join(server, made["room"])
    for room in (made["room"], "absent"):
        with pytest.raises(ConnectionClosed):
            join(server, room)

    # Neither spectators nor a player's own old connections keep the player out.
    oldest, *others = (join(server, **made) for _ in range(5))
    assert [client.table["seat"] for client in others] == [0] * 4
    with pytest.raises(ConnectionClosed, match="4409"):
        oldest.notice()

    # A full hall makes room by dropping what has been deserted for an hour.
    server.sql("UPDATE rooms SET left_at = left_at - 3700 WHERE key = ?", answers[1][1]["room"])
    assert [server.try_to_open()[0] for _ in range(2)] == [200, 503]


def test_new_tables_and_messages_have_a_rate(serve, join):
    server = serve("--tables-a-minute", 3)
    host = join(server, **server.open())
    assert [server.try_to_open()[0] for _ in range(3)] == [200, 200, 429]

    began = time.monotonic()
    for _ in range(80):
        host.send(type="ping")
    assert [host.notice()["type"] for _ in range(80)] == ["pong"] * 80
    assert time.monotonic() - began > (80 - 60 - 2) / 20


def test_idle_time_runs_from_when_the_last_player_left(serve, join):
    server = serve()
    made = server.open()
    host, watcher = join(server, **made), join(server, made["room"])
    assert server.sql("SELECT left_at FROM rooms") == [(None,)]
    leaving = time.time()
    host.socket.close()
    watcher.receive()
    assert server.sql("SELECT left_at >= ? FROM rooms", leaving) == [(1,)]

    server.sql("UPDATE rooms SET left_at = left_at - 24 * 3600")
    with pytest.raises(ConnectionClosed, match="no such table"):
        watcher.notice()
    assert server.sql("SELECT key FROM rooms") == []


def test_a_table_survives_a_kill_and_its_bots_go_on(serve, join):
    server = serve()
    made = server.open(name="Zoë \ud800<i>")
    host = join(server, **made)
    host.send(type="start")
    host.play()
    before = host.wait_for(lambda table: table["can_play"])
    server.kill()
    server.start()
    assert join(server, **made).table == before
    assert before["players"][0]["name"] == "Zoë <i>"

    room = server.plant(played_on(scopa.new_match(), 1), {0: "Anna"})
    join(server, room, "Anna").wait_for(lambda table: table["can_play"])


def test_options_and_cards(serve):
    server = serve()
    options = json.loads(server.fetch("/options")[1])
    assert options["levels"] == ["easy", "medium", "hard", "expert", "master"]
    assert options["presets"]["scopa"]["seatings"] == [2, 3, 4, 6]
    assert options["presets"]["a-perdere"]["aim"] == {"target": 21, "lowest_wins": True}
    paths = ["french/7D", "spanish/back", "french/8D", "german/7D"]
    assert [server.fetch(f"/cards/{path}.svg")[0] for path in paths] == [200, 200, 404, 404]


def test_files_keep_their_types_whatever_the_system_says(serve, tmp_path, monkeypatch):
    wrong = "import mimetypes\nfor e in ('.js', '.css'): mimetypes.add_type('text/plain', e)"
    (tmp_path / "sitecustomize.py").write_text(wrong)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    server = serve()
    for path, media_type in (("/js/main.js", "text/javascript"), ("/css/base.css", "text/css")):
        with closing(HTTPConnection(server.address)) as connection:
            connection.request("GET", path)
            assert connection.getresponse().headers.get_content_type() == media_type
