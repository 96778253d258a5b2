"""What the web table refuses, keeps out of its log, and survives."""

import json
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import scopa
from tests.examples.web_support import WISH


def status_of(server, **headers):
    with closing(HTTPConnection(server.address)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("POST", "/rooms", json.dumps(WISH), named)
        return connection.getresponse().status


def test_only_the_tables_own_pages_get_in(serve):
    server = serve("--name", "Cards.example")
    for host in (server.address, "localhost:80", "192.168.1.5:8000", "[::1]", "pc", "pc.local:1"):
        assert status_of(server, host=host, origin=f"http://{host}") == 200
    assert status_of(server, host="cards.example", origin="https://cards.example") == 200
    assert status_of(server, origin="https://cards.example") == 200  # A proxy may change the host.
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        assert status_of(server, origin=origin) == 403
    for host in ("other.example", "127.0.0.1.other.example", "pc.local.example"):
        assert status_of(server, host=host, origin=f"http://{host}") == 403
    url = f"ws://{server.address}/rooms/{server.open()['room']}"
    with pytest.raises(InvalidStatus, match="403"):
        connect(url, proxy=None, origin="https://other.example")


@pytest.mark.parametrize(("flags", "second"), [((), 429), (("--proxy", "127.0.0.1"), 200)])
def test_only_a_named_proxy_is_believed(serve, flags, second):
    server = serve("--tables-a-minute", 1, *flags)
    assert [status_of(server, x_forwarded_for=f"192.0.2.{n}") for n in (1, 2)] == [200, second]


def test_clocks_go_on_past_a_locked_database_and_no_key_is_logged(serve, join):
    server = serve("--away", 1)
    room = server.plant(scopa.new_match(seed=1), {0: "Anna", 1: "Bea"})
    idle = server.plant(scopa.new_match(seed=1), {0: "Carlo"})
    bea = join(server, room, "Bea")
    with closing(sqlite3.connect(server.database, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        holder.execute("UPDATE rooms SET left_at = 0 WHERE key = ?", [idle])
        holder.execute("COMMIT")
        holder.execute("BEGIN IMMEDIATE")
        bea.wait_for(lambda table: table["can_play"])  # A bot has stood in for Anna.
    while server.match_at(room).move_count == 0 or len(server.sql("SELECT 1 FROM rooms")) > 1:
        bea.reply_to(type="ping")
    log = server.log.read_text()
    assert "database is locked" in log
    assert room not in log
