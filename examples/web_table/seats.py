"""Who holds which seat. A bot plays every seat that nobody holds."""

import secrets
import time
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from limits import MAX_NAME, RELOAD_SECONDS
from messages import Message, Refused

Presence = Literal["here", "away", "gone"]


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(eq=False, kw_only=True)
class Player:
    """A person with a seat. Whoever shows the token is that person, on any device."""

    seat: int
    name: str = ""
    token: str = field(default_factory=new_token)
    sheets_read: int = 0
    news_from: int = 0  # They have acted since whatever happened before this many steps.
    wants_rematch: bool = False
    missed_results: list[Message] = field(default_factory=list)


class Seats:
    def __init__(self, count: int, away_seconds: float, players: Iterable[Player] = ()) -> None:
        self.count, self._away_seconds = count, away_seconds
        self.players = list(players)  # In order of arrival.
        self._away_since = dict.fromkeys(self.players, time.monotonic())

    def at(self, seat: int) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def with_token(self, token: str) -> Player | None:
        return {player.token: player for player in self.players}.get(token)

    def names(self) -> tuple[str, ...]:
        held = {player.seat: player.name for player in self.players}
        return tuple(held.get(seat, bot_name(seat)) for seat in range(self.count))

    def require_free(self, seat: int) -> None:
        if not 0 <= seat < self.count or self.at(seat):
            raise Refused("that seat is not free")

    def require_absent(self, seat: int) -> Player:
        player = self.at(seat)
        if player is None or player not in self._away_since:
            raise Refused("that seat is not free")
        return player

    def add(self, seat: int, name: str) -> Player:
        self.require_free(seat)
        player = Player(seat=seat)
        self.rename(player, name)
        self.players.append(player)
        self.set_connected(player, False)
        return player

    def is_return(self, seat: int, name: str) -> bool:
        """Whether someone who asks for a seat by this name says that they are its holder."""
        holder = self.at(seat)
        return holder is not None and _look(name.strip()) in ("", _look(holder.name))

    def remove(self, player: Player) -> None:
        self.players.remove(player)
        self._away_since.pop(player, None)

    def move(self, player: Player, seat: int) -> None:
        """Anyone can move to a free seat, and the host can change places with anyone."""
        other = self.at(seat)
        if other and player in (self.host, other):
            other.seat = player.seat
        else:
            self.require_free(seat)
        player.seat = seat

    def rename(self, player: Player, name: str) -> None:
        player.name = self.distinct_name(name, player.seat)

    def distinct_name(self, name: str, seat: int) -> str:
        """A name fit to show at a seat. One that is in use gets a number."""
        taken = {_look(other.name) for other in self.players if other.seat != seat}
        taken |= {_look(bot_name(other)) for other in range(self.count)}
        words = "".join(filter(str.isprintable, name)).split()
        wanted = " ".join(words)[:MAX_NAME].strip() or f"Player {seat + 1}"
        name, number = wanted, 1
        while _look(name) in taken:
            number += 1
            name = f"{wanted[: MAX_NAME - 4]} ({number})"
        return name

    def set_connected(self, player: Player, connected: bool) -> None:
        if connected:
            if all(self.presence(other) != "here" for other in self.players):
                self._restart_clocks()
            self._away_since.pop(player, None)
        else:
            self._away_since.setdefault(player, time.monotonic())

    def _restart_clocks(self) -> None:
        """Nobody is kept waiting at an empty table. Whoever was gone before it emptied still is."""
        emptied = max(self._away_since.values())
        for player, since in self._away_since.items():
            if emptied - since < self._away_seconds:
                self._away_since[player] = time.monotonic() - RELOAD_SECONDS

    @property
    def anyone_connected(self) -> bool:
        return any(player not in self._away_since for player in self.players)

    def presence(self, player: Player) -> Presence:
        """The others wait for a player who is away, and not for one who is gone."""
        if player not in self._away_since:
            return "here"
        absence = time.monotonic() - self._away_since[player]
        if absence >= self._away_seconds:
            return "gone"
        return "away" if absence >= RELOAD_SECONDS else "here"

    def seconds_until_gone(self, player: Player) -> float:
        return self._away_since[player] + self._away_seconds - time.monotonic()

    def remaining(self) -> list[Player]:
        return [player for player in self.players if self.presence(player) != "gone"]

    @property
    def doorkeeper(self) -> Player | None:
        """Who answers a request for a seat: the host or, if the host is away, the next to come."""
        return next((player for player in self.players if self.presence(player) == "here"), None)

    @property
    def host(self) -> Player | None:
        """The first to have arrived, of those who are not gone."""
        return next(iter(self.remaining() or self.players), None)


def bot_name(seat: int) -> str:
    return f"Bot {seat + 1}"


def _look(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
