"""Bots, hints and reviews, and that no table holds up another."""

import asyncio
import os
import threading
from functools import partial
from importlib import import_module

import pytest

import scopa
from scopa import bots
from tests.examples.web_support import TABLE, view_in


@pytest.fixture
def thinkers(monkeypatch):
    monkeypatch.syspath_prepend(TABLE)
    made = import_module("thinkers").Thinkers()
    yield made
    made.close()


def started_room(thinkers, level, names=()):
    room = import_module("room").Room(
        key=level,
        preset="scopa",
        level=level,
        game=import_module("game").Game(scopa.new_match()),
        seats=import_module("seats").Seats(2, away_seconds=0),
        settings=import_module("limits").Settings(pause=0),
        thinkers=thinkers,
        save=lambda room: None,
    )
    for seat, name in enumerate(names):
        room.seats.add(seat, name)
    room.start()
    room.changed()
    return room


def think_for_ever():
    threading.Event().wait()


def test_a_crowd_of_thinking_bots_does_not_stall_another_table(thinkers):
    async def scenario():
        blocking = [asyncio.ensure_future(thinkers.run("expert", think_for_ever)) for _ in range(4)]
        slow = [started_room(thinkers, "expert") for _ in range(40)]
        quick = started_room(thinkers, "easy")
        await asyncio.wait_for(quick._bots_at_work, 30)
        assert not any(work.done() for work in blocking)
        return {room.match.move_count for room in slow}, quick.match.move_count

    assert asyncio.run(scenario()) == ({0}, 36)


def test_a_bot_stands_in_only_while_somebody_waits(thinkers):
    async def scenario():
        room = started_room(thinkers, "easy", ["Anna", "Bea"])
        assert room._bots_at_work is None
        room.seats.set_connected(room.seats.at(1), True)
        room.tick()
        await room._bots_at_work
        return room.match.move_count

    assert asyncio.run(scenario()) == 1


def test_play_goes_on_when_a_worker_dies(thinkers, monkeypatch, caplog):
    view, run = scopa.observe(scopa.new_match(seed=7), 0), thinkers.run
    monkeypatch.setattr(thinkers, "run", lambda queue, work: run(queue, partial(os._exit, 1)))

    async def scenario():
        return await thinkers.move("expert", view), await run("expert", os.getpid)

    move, next_worker = asyncio.run(scenario())
    assert move in scopa.legal_moves(view)
    assert "the hard bot plays this move" in caplog.text
    assert next_worker != os.getpid()


def test_hints_and_the_review_come_in_the_players_language(serve, join):
    server = serve("--seed", 7)
    host = join(server, **server.open(level="expert"), language="it")
    host.send(type="start")
    view = view_in(host.wait_for(lambda table: table["can_play"]))
    hints = host.reply_to(type="hints")["hints"]
    with scopa.language("it"):
        expected = bots.hints(view)
    assert [hint["move"] for hint in hints] == [str(hint.move) for hint in expected]
    assert hints[0]["reasons"] == list(expected[0].reasons) != []

    host.play()
    host.wait_for(lambda table: table["can_play"])
    host.send(type="resign")
    review = host.reply_to(type="review")
    assert (review["decisions"], review["chart"][:4]) == (1, "<svg")
