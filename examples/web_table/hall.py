"""All the tables. They live in SQLite, and come into memory when somebody asks for them."""

import json
import logging
import secrets
import sqlite3
import time
from dataclasses import asdict
from pathlib import Path

from game import Game
from limits import IDLE_SECONDS, IDLE_SECONDS_WHEN_FULL, MAX_ROOMS, Settings
from logbook import Entry, Logbook
from messages import Message
from room import Room
from seats import Player, Seats
from thinkers import Thinkers

import scopa

_LOCK_SECONDS = 0.1  # Every table stands still while the database is waited for.
_SET_UP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS rooms (key TEXT PRIMARY KEY, save TEXT NOT NULL, left_at REAL);
    CREATE TABLE IF NOT EXISTS matches (
        room TEXT, number INTEGER, result TEXT NOT NULL, PRIMARY KEY (room, number)
    );
"""


class Hall:
    def __init__(self, path: Path, settings: Settings) -> None:
        self.settings, self.thinkers = settings, Thinkers()
        self._rooms: dict[str, Room] = {}
        self._unsaved: set[Room] = set()
        path.touch(mode=0o600)  # It holds every hand and every token.
        self._database = sqlite3.connect(path, isolation_level=None, timeout=_LOCK_SECONDS)
        self._database.executescript(_SET_UP)
        # Whoever was playing when the server last stopped has been away since now.
        self._database.execute("UPDATE rooms SET left_at = ? WHERE left_at IS NULL", [time.time()])

    def has_space(self) -> bool:
        if self._count() >= MAX_ROOMS:
            self._drop_idle(IDLE_SECONDS_WHEN_FULL)
        return self._count() < MAX_ROOMS

    def open(self, preset: str, level: str, match: scopa.MatchState) -> Room:
        meta = {"preset": preset, "level": level, "started": False, "number": 0, "players": []}
        return self._set_up(secrets.token_urlsafe(12), match, meta, left_at=None)

    def find(self, key: str) -> Room | None:
        if key in self._rooms:
            return self._rooms[key]
        query = "SELECT save, left_at FROM rooms WHERE key = ?"
        for save, left_at in self._database.execute(query, [key]).fetchall():
            try:
                match = scopa.from_json(save, expect=scopa.MatchState)
            except scopa.LoadError as error:
                logging.error("A table cannot be loaded: %s", error)
            else:
                return self._set_up(key, match, json.loads(save)["meta"], left_at)
        return None

    def tick(self) -> None:
        for room in self._rooms.values():
            room.tick()
        for room in self._unsaved & set(self._rooms.values()):
            self._save(room)
        try:
            self._drop_idle(IDLE_SECONDS)
        except sqlite3.Error as error:
            logging.error("Idle tables were not dropped: %s", error)

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        self.thinkers.close()
        self._database.close()

    def _set_up(
        self, key: str, match: scopa.MatchState, meta: Message, left_at: float | None
    ) -> Room:
        query = "SELECT result FROM matches WHERE room = ? ORDER BY number"
        players = [Player(**saved) for saved in meta["players"]]
        self._rooms[key] = Room(
            key=key,
            preset=meta["preset"],
            level=meta["level"],
            game=Game(match),
            seats=Seats(match.rules.players, self.settings.away, players),
            logbook=Logbook(Entry(*entry) for entry in meta.get("logbook", ())),
            started=meta["started"],
            match_number=meta["number"],
            finished=[json.loads(result) for (result,) in self._database.execute(query, [key])],
            left_at=left_at,
            settings=self.settings,
            thinkers=self.thinkers,
            save=self._save,
        )
        return self._rooms[key]

    def _save(self, room: Room) -> None:
        """A table is one of the library's saves, with the seats as its `meta`."""
        meta = {
            "preset": room.preset,
            "level": room.level,
            "started": room.started,
            "number": room.match_number,
            "players": [asdict(player) for player in room.seats.players],
            "logbook": [list(entry) for entry in room.logbook.entries],
        }
        row = room.key, scopa.to_json(room.match, meta=meta), room.left_at
        try:
            self._save_new_results(room)
            self._database.execute("REPLACE INTO rooms VALUES (?, ?, ?)", row)
            self._unsaved.discard(room)
        except sqlite3.Error as error:  # Play goes on, and the next tick tries again.
            self._unsaved.add(room)
            logging.error("A table was not saved: %s", error)

    def _save_new_results(self, room: Room) -> None:
        query = "SELECT count(*) FROM matches WHERE room = ?"
        (stored,) = self._database.execute(query, [room.key]).fetchone()
        for result in room.finished[stored:]:
            row = room.key, result["number"], json.dumps(result)
            self._database.execute("INSERT INTO matches VALUES (?, ?, ?)", row)

    def _count(self) -> int:
        (count,) = self._database.execute("SELECT count(*) FROM rooms").fetchone()
        return int(count)

    def _drop_idle(self, seconds: float) -> None:
        query = "SELECT key FROM rooms WHERE left_at < ?"
        for (key,) in self._database.execute(query, [time.time() - seconds]).fetchall():
            self._database.execute("DELETE FROM matches WHERE room = ?", [key])
            self._database.execute("DELETE FROM rooms WHERE key = ?", [key])
            if room := self._rooms.pop(key, None):
                room.close()
