"""One table: its match from the start to the rematch, and the bots that keep it going."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from door import NO_TABLE, Door
from game import Game
from limits import MAX_MATCHES, MAX_MISSED_RESULTS, Settings
from logbook import Deed, Entry, Logbook
from messages import Message, Refused
from results import result_of, without_record
from seats import Player, Seats
from thinkers import Thinkers

import scopa

PARTNER_LEVEL = "hard"


@dataclass(eq=False, kw_only=True)
class Room:
    """Whoever changes a room calls `changed`, which saves it and tells everyone."""

    key: str
    preset: str
    level: str
    game: Game
    seats: Seats
    logbook: Logbook = field(default_factory=Logbook)
    started: bool = False
    match_number: int = 0
    finished: list[Message] = field(default_factory=list)  # Each match's result and record.
    left_at: float | None = None  # When the last player left, by the wall clock.

    settings: Settings
    thinkers: Thinkers
    save: Callable[["Room"], None]
    reviewing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def __post_init__(self) -> None:
        self.door = Door(self.seats)
        self._hurried: scopa.MatchState | None = None
        self._bots_at_work: asyncio.Task[None] | None = None
        self._last_told: object = None
        self._seated, self._remaining = list(self.seats.players), self.seats.remaining()
        self._keep_result()

    @property
    def match(self) -> scopa.MatchState:
        return self.game.match

    def view(self, seat: int | None) -> scopa.View:
        """Nobody sees a hand before the start, so that seats cannot be chosen by their cards."""
        return scopa.observe(self.match, seat if self.started else None)

    def names_at(self, step: int) -> tuple[str, ...]:
        if result := self.result():
            return self.logbook.before(self.game.steps).names_at(step, result["names"])
        return self.logbook.names_at(step, self.seats.names())

    def result(self) -> Message | None:
        """How the present match ended, if it has."""
        is_present = self.finished and self.finished[-1]["number"] == self.match_number
        return without_record(self.finished[-1]) if is_present else None

    def _keep_result(self) -> None:
        if self.match.is_over and self.result() is None:
            result = result_of(self.game, self.logbook, self.seats.names())
            self.finished.append(result | {"number": self.match_number})

    def level_of(self, seat: int) -> str:
        side = self.match.rules.side_of(seat)
        return PARTNER_LEVEL if side in self._sides_with_people() else self.level

    @property
    def gives_hints(self) -> bool:
        """Only while every opponent is a bot."""
        return len(self._sides_with_people()) == 1

    @property
    def is_nearly_held_up(self) -> bool:
        return self._time_kept_waiting() > self.settings.patience - self.settings.away

    @property
    def is_held_up(self) -> bool:
        """Whether someone has kept other people waiting for too long."""
        return self._time_kept_waiting() > self.settings.patience

    def start(self) -> None:
        if not self.started:
            self.started, self.game.waiting_since = True, time.monotonic()

    def play(self, player: Player, action: scopa.Move | scopa.Choice, move_count: int) -> None:
        self._require_started()
        self.game.advance(scopa.apply(self.match, action, seat=player.seat, move_count=move_count))
        player.news_from = self.game.steps

    def next_round(self, move_count: int) -> None:
        if move_count != self.match.move_count:
            raise Refused("that round has already been dealt")
        self.game.advance(scopa.next_round(self.match))

    def dismiss_sheets(self, player: Player, sheets: int, deal: bool) -> None:
        """Put away one player's score sheets. The others keep theirs, even through a deal."""
        finished = len(self.match.scores)
        player.sheets_read = max(player.sheets_read, min(sheets, finished))
        if deal and sheets == finished and self.game.awaits_deal:
            self.game.advance(scopa.next_round(self.match))

    def hurry(self, move_count: int) -> None:
        """Have a bot make this one move."""
        if move_count != self.match.move_count or not self.is_held_up:
            raise Refused("that player still has time")
        self._hurried = self.match

    def resign(self, player: Player) -> None:
        self._require_started()
        self.game.advance(scopa.concede(self.match, self.match.rules.side_of(player.seat)))
        self._log("resigned", player)

    def ask_for_rematch(self, player: Player) -> None:
        if not self.match.is_over:
            raise Refused("the match is not over")
        if len(self.finished) >= MAX_MATCHES:
            raise Refused("this table has no room for more matches: open a new one")
        player.wants_rematch = True

    def changed(self) -> None:
        self._log_seat_changes()
        self._keep_result()
        self._rematch_if_agreed()
        self.left_at = None if self.seats.anyone_connected else (self.left_at or time.time())
        self._last_told = self._attendance()
        self.save(self)
        for visitor in self.door.visitors:
            visitor.stale.set()
        if self._is_bots_turn() and (self._bots_at_work is None or self._bots_at_work.done()):
            self._bots_at_work = asyncio.create_task(self._run_bots())

    def tick(self) -> None:
        """Notice what has changed through comings and goings, or just with time."""
        if not self._is_anyone_kept_waiting():
            self.game.waiting_since = time.monotonic()
        if self._attendance() != self._last_told:
            self.changed()

    def close(self) -> None:
        if self._bots_at_work:
            self._bots_at_work.cancel()
        for visitor in list(self.door.visitors):
            self.door.send_away(visitor, NO_TABLE)

    def _attendance(self) -> object:
        presences = [self.seats.presence(player) for player in self.seats.players]
        delay = self.is_nearly_held_up, self.is_held_up
        return presences, self.seats.anyone_connected, self.door.knocks(), delay

    def _is_anyone_kept_waiting(self) -> bool:
        """By a player who is there. One who is away has a clock of their own."""
        here = [each.seat for each in self.seats.players if self.seats.presence(each) == "here"]
        is_on = self.started and self.game.awaits_move
        return is_on and self.match.round.turn in here and len(here) > 1

    def _time_kept_waiting(self) -> float:
        is_running = self._is_anyone_kept_waiting() and not self._is_bots_turn()
        return time.monotonic() - self.game.waiting_since if is_running else 0

    def _log(self, deed: Deed, player: Player) -> None:
        self.logbook.write(Entry(self.game.steps, deed, player.seat, player.name))

    def _log_seat_changes(self) -> None:
        before, self._seated = self._seated, list(self.seats.players)
        if not self.started:
            return
        for player in before:
            if player not in self._seated:
                self._log("left", player)
        for player in self._seated:
            if player not in before:
                self._log("joined", player)
                player.sheets_read, player.news_from = len(self.match.scores), self.game.steps + 1

    def _sides_with_people(self) -> set[int]:
        return {self.match.rules.side_of(player.seat) for player in self.seats.players}

    def _require_started(self) -> None:
        if not self.started:
            raise Refused("the game has not started")

    def _rematch_if_agreed(self) -> None:
        """It waits for everyone who is still there, as it clears the table and the review."""
        remaining, result = self.seats.remaining(), self.result()
        if set(self._remaining) - set(remaining):  # Nobody has agreed to play without them.
            for player in self.seats.players:
                player.wants_rematch = False
        self._remaining = remaining
        if result and remaining and all(player.wants_rematch for player in remaining):
            for player in self.seats.players:
                if not player.wants_rematch and len(player.missed_results) < MAX_MISSED_RESULTS:
                    player.missed_results.append(result)
                player.sheets_read, player.news_from, player.wants_rematch = 0, 0, False
            self.game, self.logbook = Game(scopa.new_match(self.match.rules)), Logbook()
            self.match_number += 1

    def _is_bots_turn(self) -> bool:
        if not (self.started and self.game.awaits_move):
            return False
        player = self.seats.at(self.match.round.turn)
        if player is None or self._hurried is self.match:
            return True
        # A bot stands in for the sake of the others. With nobody waiting, the game just pauses.
        return self.seats.presence(player) == "gone" and self.seats.anyone_connected

    async def _run_bots(self) -> None:
        while self._is_bots_turn():
            match, seat = self.match, self.match.round.turn
            thinking = self.thinkers.move(self.level_of(seat), self.view(seat))
            move, _ = await asyncio.gather(thinking, asyncio.sleep(self.settings.pause))
            # Meanwhile someone may have come back, taken the seat or resigned.
            if self.match is match and self._is_bots_turn():
                self.game.advance(scopa.apply(match, move))
                if self._hurried is match and isinstance(move, scopa.Choice):
                    self._hurried = self.match  # The card is still to be played.
                if absent := self.seats.at(seat):
                    self._log("bot played", absent)
                self.changed()
