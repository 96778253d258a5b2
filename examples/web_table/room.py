"""One table: its match, who sits where, and what each seat is told."""

import asyncio
import secrets
import time
from random import Random
from typing import Any

import scopa
from scopa import bots

LEVELS = ("easy", "medium", "hard", "expert")
PARTNER_LEVEL = "hard"
MAX_NAME = 20


class Refused(Exception):
    """A request is turned down, in words for whoever sent it."""


class Room:
    def __init__(self, rules: scopa.Rules, level: str, pause: float) -> None:
        self.match = scopa.new_match(rules)
        self.level, self.pause, self.started = level, pause, False
        self.seats: dict[str, int] = {}  # By secret token.
        self.names: dict[int, str] = {}  # The seats that people hold.
        self.events = scopa.events(None, self.match, seat=None)
        self.listeners: set[asyncio.Event] = set()
        self.last_active = time.monotonic()
        self._bots_at_work: asyncio.Task[None] | None = None

    def sit(self, seat: int, name: str) -> str:
        """Take a seat that is empty or that a bot is keeping warm, and get its token."""
        if not 0 <= seat < self.match.rules.players or seat in self.names:
            raise Refused("that seat is not free")
        token = secrets.token_urlsafe(24)
        self.seats[token] = seat
        name = "".join(filter(str.isprintable, name)).strip()[:MAX_NAME]
        self.names[seat] = name or f"Player {seat + 1}"
        self._changed()
        return token

    def start(self) -> None:
        self.started = True
        self._changed()

    def play(self, seat: int, move: scopa.Move, move_count: int) -> None:
        if not self.started:
            raise Refused("the game has not started")
        self._advance(scopa.apply(self.match, move, seat=seat, move_count=move_count))

    def next_round(self, move_count: int) -> None:
        if move_count != self.match.move_count:
            raise Refused("that round has already been dealt")
        self._advance(scopa.next_round(self.match))

    def view(self, seat: int | None) -> scopa.View:
        """Nobody sees a hand before the start, so that seats cannot be chosen by their cards."""
        return scopa.observe(self.match, seat if self.started else None)

    def close(self) -> None:
        if self._bots_at_work:
            self._bots_at_work.cancel()

    def snapshot(self, seat: int | None) -> dict[str, Any]:
        """All that one browser is sent. It is built from the seat's view and public facts."""
        view, rules = self.view(seat), self.match.rules
        lines = scopa.tally(view).lines() if view.is_over else ()
        return {
            "type": "table",
            "seat": seat,
            "started": self.started,
            "view": scopa.to_dict(view)["data"],
            "events": scopa.to_dict(self.events)["data"],
            "can_play": bool(scopa.legal_moves(view)),
            "round_over": view.is_over,
            "card_names": {
                str(card): card.name(rules.style) for card in {*scopa.DECK} - view.unseen
            },
            "players": [
                {
                    "name": self.names.get(s, f"Bot {s + 1} ({self._level(s)})"),
                    "free": s not in self.names,
                    "side": rules.side_of(s),
                }
                for s in range(rules.players)
            ],
            "sheet": [
                {
                    "title": line.title,
                    "points": line.category.points,
                    "details": line.details,
                    "tied": line.category.tied,
                }
                for line in lines
            ],
            "rules": rules.describe(),
        }

    def _level(self, seat: int) -> str:
        side_of = self.match.rules.side_of
        has_human_partner = any(side_of(person) == side_of(seat) for person in self.names)
        return PARTNER_LEVEL if has_human_partner else self.level

    def _advance(self, match: scopa.MatchState) -> None:
        self.events = scopa.events(self.match, match, seat=None)
        self.match = match
        self._changed()

    def _changed(self) -> None:
        self.last_active = time.monotonic()
        for listener in self.listeners:
            listener.set()
        if self.started and (self._bots_at_work is None or self._bots_at_work.done()):
            self._bots_at_work = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        while not self.match.round.is_over and (seat := self.match.round.turn) not in self.names:
            view, bot = self.view(seat), bots.get(self._level(seat))
            # In a thread, so that other tables are served while this bot thinks.
            move, _ = await asyncio.gather(
                asyncio.to_thread(bot, view, Random()), asyncio.sleep(self.pause)
            )
            if seat not in self.names:  # Nobody has taken the seat meanwhile.
                self.play(seat, move, view.move_count)
