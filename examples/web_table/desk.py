"""What each message from a browser does."""

import telling
from coach import Coach
from door import Visitor
from messages import Malformed, Message, Refused, field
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
            case "language", _:
                self._speak(field(message, "language", str))
            case "hello", None:
                self._hello(message)
            case "sit", None:
                self._sit(field(message, "seat", int), field(message, "name", str))
            case _, None:
                raise Refused("take a seat first")
            case "pick", Player(seat=seat):
                return self._pick(seat, message)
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
            case "rename":
                room.seats.rename(player, field(message, "name", str))
            case "start":
                self._require_host()
                room.start()
            case "answer":
                self._require_host()
                room.door.answer(field(message, "knock", int), field(message, "admit", bool))
            case "play":
                move = scopa.Move.parse(field(message, "move", str))
                room.play(player.seat, move, field(message, "move_count", int))
            case "next":
                room.next_round(field(message, "move_count", int))
                room.dismiss_sheets(player, len(room.match.scores), deal=False)
            case "dismiss":
                sheets, deal = field(message, "sheets", int), field(message, "deal", bool)
                room.dismiss_sheets(player, sheets, deal)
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
        if room.started and room.seats.host:
            room.door.knock(self._visitor, seat, name)
        else:
            room.door.seat(self._visitor, seat, name)
        room.changed()

    def _pick(self, seat: int, message: Message) -> Message | None:
        """Say what may be added to the picks, and which moves they make.

        Once they allow only one move it is played, unless the browser wants to `confirm` it.
        """
        view = self._room.view(seat)
        card = scopa.Card.parse(field(message, "card", str))
        picked = scopa.CardSet.parse(field(message, "picked", str))
        selection = scopa.select(view, card, picked)
        if field(message, "confirm", bool, False):
            picked = _completed(view, card, picked)
            selection = scopa.select(view, card, picked)
        elif len(selection.moves) == 1 and not selection.addable:
            self._room.play(seat, selection.moves[0], field(message, "move_count", int))
            self._room.changed()
            return None
        return {
            "type": "selection",
            "card": str(card),
            "picked": str(picked),
            "addable": str(selection.addable),
            "takeable": str(scopa.select(view, card).addable),
            "moves": [telling.move_told(move, view.rules) for move in selection.moves],
        }


def _completed(view: scopa.View, card: scopa.Card, picked: scopa.CardSet) -> scopa.CardSet:
    """Save the player some taps, when just one capture holds the cards picked."""
    captures = {
        move.captures
        for move in scopa.legal_moves(view)
        if move.card == card and picked <= move.captures
    }
    return captures.pop() if len(captures) == 1 else picked
