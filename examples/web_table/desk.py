"""What each message from a browser does."""

import picking
import telling
from coach import Coach
from door import Visitor
from messages import Malformed, Message, Refused, field
from results import without_record
from room import Room
from seats import Player

import scopa


class Desk:
    """Serves one visitor. A request either gets a reply, or changes the table for everyone."""

    def __init__(self, room: Room, visitor: Visitor, coach: Coach) -> None:
        self._room, self._visitor = room, visitor
        self._coach = coach

    def serve(self, message: Message) -> Message | None:
        room, player = self._room, self._visitor.player
        match field(message, "type", str), player:
            case "ping", _:
                return {"type": "pong"}
            case "sheet", _:
                return telling.sheet(room, field(message, "round", int))
            case "matches", _:
                return {"type": "matches", "results": list(map(without_record, room.finished))}
            case "language", _:
                self._speak(field(message, "language", str))
            case "hello", None:
                self._hello(message)
            case "sit", None:
                self._sit(field(message, "seat", int), field(message, "name", str))
            case "withdraw", None:
                room.door.withdraw(self._visitor)
                room.changed()
            case _, None:
                raise Refused("take a seat first")
            case "sit", Player(seat=seat) if seat == field(message, "seat", int):
                self._visitor.stale.set()  # It was asked for twice.
            case "pick", Player() as seated:
                return picking.pick(room, seated, message)
            case "takers", Player(seat=seat):
                return picking.takers(room.view(seat), message)
            case "hints", Player(seat=seat):
                self._coach.ask_for_hints(seat)
            case "review", Player(seat=seat):
                self._coach.ask_for_review(seat)
            case kind, Player() as seated:
                self._change(kind, seated, message)
                room.changed()
        return None

    def _change(self, kind: str, player: Player, message: Message) -> None:
        room = self._room
        match kind:
            case "move":
                if room.started:
                    raise Refused("seats cannot be changed after the start")
                room.seats.move(player, field(message, "seat", int))
                room.door.turn_down_requests_for(player.seat)
            case "rename":
                room.seats.rename(player, field(message, "name", str))
            case "start":
                self._require_host()
                room.start()
            case "answer":
                if player is not room.seats.doorkeeper:
                    raise Refused("only the host can do that")
                room.door.answer(field(message, "knock", int), field(message, "admit", bool))
            case "free":
                self._require_host()
                room.door.unseat(room.seats.require_absent(field(message, "seat", int)))
            case "play":
                move = scopa.Move.parse(field(message, "move", str))
                room.play(player, move, field(message, "move_count", int))
            case "choose":
                choice = scopa.Choice(field(message, "choice", str))
                room.play(player, choice, field(message, "move_count", int))
            case "next":
                room.next_round(field(message, "move_count", int))
                room.dismiss_sheets(player, len(room.match.scores), deal=False)
            case "dismiss":
                sheets, deal = field(message, "sheets", int), field(message, "deal", bool)
                room.dismiss_sheets(player, sheets, deal)
            case "caught up":
                player.missed_results.clear()
            case "hurry":
                room.hurry(field(message, "move_count", int))
            case "resign":
                room.resign(player)
            case "rematch":
                room.ask_for_rematch(player)
            case "leave":
                room.door.unseat(player)
            case _:
                raise Malformed("there is no such request")

    def _require_host(self) -> None:
        if self._visitor.player is not self._room.seats.host:
            raise Refused("only the host can do that")

    def _speak(self, language: str) -> None:
        with scopa.language(language):
            self._visitor.language = scopa.current_language()
        self._visitor.stale.set()

    def _hello(self, message: Message) -> None:
        """A browser's own token comes before one from a link, so that it never loses its seat."""
        seats, visitor = self._room.seats, self._visitor
        own = seats.with_token(field(message, "token", str))
        linked = seats.with_token(field(message, "link", str, ""))
        visitor.browser = field(message, "browser", str, "")
        self._speak(field(message, "language", str, "en"))
        visitor.known_by = "nothing"
        if player := own or linked:
            visitor.known_by = "token" if own else "link"
            self._room.door.recognise(visitor, player)
        self._room.tick()

    def _sit(self, seat: int, name: str) -> None:
        room = self._room
        if room.seats.at(seat) or (room.started and room.seats.host):
            room.door.knock(self._visitor, seat, name)
        else:
            room.door.seat(self._visitor, room.seats.add(seat, name))
        room.changed()
