"""Who is connected to a table, and how they come by a seat."""

import asyncio
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from limits import MAX_CONNECTIONS_A_SEAT, MAX_SPECTATORS
from messages import Message, Refused
from seats import Player, Seats, new_token


class Farewell(NamedTuple):
    """A WebSocket's closing code and reason. The page does not reconnect by itself after one."""

    code: int
    reason: str


NO_TABLE = Farewell(4404, "There is no such table.")
TABLE_FULL = Farewell(4404, "This table is full.")
OPEN_ELSEWHERE = Farewell(4409, "Your seat is open in too many other windows.")


class Knock(NamedTuple):
    """A request to the host: for a bot's seat in mid-game, or for that of someone who is away."""

    number: int
    seat: int
    name: str
    is_return: bool  # Of the seat's own holder, in another browser.


@dataclass(eq=False)
class Visitor:
    """One connection. It is a spectator until it shows a seat's token or is given a seat."""

    player: Player | None = None
    browser: str = ""  # A secret that the tabs of one browser share.
    language: str = "en"
    known_by: Literal["token", "link", "nothing"] | None = None  # None until it says hello.
    knock: Knock | None = None
    notices: list[Message] = field(default_factory=list)  # Sent before the next table.
    farewell: Farewell | None = None
    stale: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def seat(self) -> int | None:
        return self.player.seat if self.player else None

    def tell(self, notice: Message) -> None:
        self.notices.append(notice)
        self.stale.set()


class Door:
    def __init__(self, seats: Seats) -> None:
        self._seats, self._knock_numbers = seats, count()
        self.visitors: list[Visitor] = []

    @property
    def is_full(self) -> bool:
        """Only spectators count, so they never keep a seated player out."""
        return len(self._visitors_of(None)) >= MAX_SPECTATORS

    def knocks(self) -> list[Knock]:
        return [visitor.knock for visitor in self.visitors if visitor.knock]

    def enter(self, visitor: Visitor) -> None:
        self.visitors.append(visitor)

    def exit(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
        if visitor.player and not self._visitors_of(visitor.player):
            self._seats.set_connected(visitor.player, False)

    def send_away(self, visitor: Visitor, farewell: Farewell) -> None:
        self.exit(visitor)
        visitor.player, visitor.farewell = None, farewell
        visitor.stale.set()

    def recognise(self, visitor: Visitor, player: Player) -> None:
        """The newest connection always gets in, since the older ones may be dead."""
        others = self._visitors_of(player)
        if len(others) >= MAX_CONNECTIONS_A_SEAT:
            self.send_away(others[0], OPEN_ELSEWHERE)
        visitor.player, visitor.knock = player, None
        self._seats.set_connected(player, True)
        self.turn_down_requests_for(player.seat)

    def turn_down_requests_for(self, *seats: int) -> None:
        for visitor in self.visitors:
            if visitor.knock and visitor.knock.seat in seats:
                _turn_down(visitor, Refused("that seat is not free"))

    def seat(self, visitor: Visitor, player: Player) -> None:
        """Give the seat to every tab of the visitor's browser, so that none takes a second."""
        self.withdraw(visitor)
        for tab in self._tabs_of(visitor):
            self.recognise(tab, player)
            tab.tell({"type": "seated", "token": player.token})

    def knock(self, visitor: Visitor, seat: int, name: str) -> None:
        if self._seats.at(seat) or not 0 <= seat < self._seats.count:
            self._seats.require_absent(seat)
        self.withdraw(visitor)
        is_return = self._seats.is_return(seat, name)
        name = self._seats.names()[seat] if is_return else self._seats.distinct_name(name, seat)
        visitor.knock = Knock(next(self._knock_numbers), seat, name, is_return)

    def withdraw(self, visitor: Visitor) -> None:
        for tab in self._tabs_of(visitor):
            tab.knock = None

    def answer(self, number: int, admit: bool) -> None:
        for visitor in self.visitors:
            if visitor.knock and visitor.knock.number == number:
                if admit:
                    self.seat(visitor, self._admitted(visitor.knock))
                else:
                    _turn_down(visitor, Refused("the host did not admit you"))
                return
        raise Refused("that person is no longer waiting")

    def _admitted(self, knock: Knock) -> Player:
        if self._seats.at(knock.seat):
            holder = self._seats.require_absent(knock.seat)
            if knock.is_return:
                holder.token = new_token()  # Whoever has the old one may be someone else.
                return holder
            self._seats.remove(holder)
        return self._seats.add(knock.seat, knock.name)

    def unseat(self, player: Player) -> None:
        for visitor in self._visitors_of(player):
            visitor.player = None
        self._seats.remove(player)
        if not self._seats.players and (knocks := self.knocks()):
            self.answer(knocks[0].number, admit=True)  # There is no host left to ask.

    def _tabs_of(self, spectator: Visitor) -> list[Visitor]:
        return [
            other
            for other in self._visitors_of(None)
            if other is spectator or (spectator.browser and other.browser == spectator.browser)
        ]

    def _visitors_of(self, player: Player | None) -> list[Visitor]:
        return [visitor for visitor in self.visitors if visitor.player is player]


def _turn_down(visitor: Visitor, refusal: Refused) -> None:
    visitor.knock = None
    visitor.tell({"type": "refused", "error": str(refusal)})
