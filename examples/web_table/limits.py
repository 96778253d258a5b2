"""How much a server takes on, and how long it waits."""

import time
from dataclasses import dataclass

MAX_ROOMS = 100
MAX_SPECTATORS = 24
MAX_CONNECTIONS_A_SEAT = 4
MAX_MESSAGE = 1024
MAX_NAME = 20
MAX_MISSED_RESULTS = 10
MAX_MATCHES = 100
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 60

IDLE_SECONDS = 24 * 3600
IDLE_SECONDS_WHEN_FULL = 3600
RELOAD_SECONDS = 2  # An absence this short is not shown.
HELLO_SECONDS = 5  # To show a seat's token, at a table that has no room for spectators.
PING_SECONDS = 5


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What the server's flags choose."""

    pause: float = 1.0
    away: float = 30.0
    tables_a_minute: int = 20
    seed: int | None = None

    @property
    def patience(self) -> float:
        """How long a player who is present may think, before the others can call in a bot."""
        return 3 * self.away


class Allowance:
    """A token bucket: so many actions at once, and then so many a second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._left, self._counted_at = float(at_once), time.monotonic()

    def is_unused(self) -> bool:
        return self._refill() == self._at_once

    def take(self) -> bool:
        """Use up one action, if there is one left."""
        if self._refill() < 1:
            return False
        self._left -= 1
        return True

    def _refill(self) -> float:
        now = time.monotonic()
        self._left = min(self._at_once, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        return self._left
