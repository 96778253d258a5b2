"""A multiplayer Scopa table. Run this file, and open the address that it prints."""

import argparse
import asyncio
import json
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import uvicorn
from room import LEVELS, Refused, Room
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import scopa
from scopa import render

MAX_ROOMS, MAX_BROWSERS, MAX_MESSAGE, IDLE_SECONDS = 100, 24, 1024, 3600


def read_message(text: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if len(text) <= MAX_MESSAGE and isinstance(message := json.loads(text), dict):
            return message
    raise Refused(f"a message is a JSON object of at most {MAX_MESSAGE} bytes")


def field(message: dict[str, Any], name: str, kind: type) -> Any:
    if type(message.get(name)) is not kind:
        raise Refused(f"the message needs {name}, as {kind.__name__}")
    return message[name]


async def options(request: Request) -> Response:
    presets = {}
    for name in scopa.variants.names():
        rules, seatings = scopa.variants.get(name), []
        for players in (2, 3, 4, 6):
            with suppress(scopa.RulesError):
                seatings.append(rules.replace(players=players).players)
        presets[name] = {"players": rules.players, "seatings": seatings, "deck": rules.style}
    return JSONResponse({"presets": presets, "decks": get_args(scopa.Style), "levels": LEVELS})


async def card_picture(request: Request) -> Response:
    try:
        card = scopa.Card.parse(request.path_params["card"])
        picture = render.svg(card, style=request.path_params["style"])
    except scopa.ScopaError:
        return Response(status_code=404)
    return Response(picture, media_type="image/svg+xml", headers={"cache-control": "max-age=86400"})


async def create_room(request: Request) -> Response:
    rooms, body = request.app.state.rooms, b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_MESSAGE:
            break
    for key, room in list(rooms.items()):
        if not room.listeners and time.monotonic() - room.last_active > IDLE_SECONDS:
            rooms.pop(key).close()
    if len(rooms) >= MAX_ROOMS:
        return JSONResponse({"error": "every table is taken: try again later"}, 503)
    try:
        wish = read_message(body)
        rules = scopa.variants.get(field(wish, "preset", str))
        rules = rules.replace(players=field(wish, "players", int), style=field(wish, "deck", str))
        if field(wish, "level", str) not in LEVELS:
            raise Refused(f"the level is one of {', '.join(LEVELS)}")
        room = Room(rules, wish["level"], request.app.state.pause)
        token = room.sit(0, field(wish, "name", str))
    except (Refused, scopa.ScopaError) as error:
        return JSONResponse({"error": str(error)}, 400)
    rooms[key := secrets.token_urlsafe(12)] = room
    return JSONResponse({"room": key, "token": token})


class Browser:
    """One connection. It is a spectator until it shows a seat's token or takes a free seat."""

    def __init__(self, room: Room, socket: WebSocket) -> None:
        self.room, self.socket, self.stale = room, socket, asyncio.Event()
        self.seat: int | None = None

    async def keep_informed(self) -> None:
        """Always send the latest table, so that a slow browser delays nobody and queues nothing."""
        with suppress(WebSocketDisconnect):
            while await self.stale.wait():
                self.stale.clear()
                await self.socket.send_json(self.room.snapshot(self.seat))

    async def listen(self) -> None:
        while (received := await self.socket.receive())["type"] == "websocket.receive":
            try:
                reply = self.obey(read_message(received.get("text") or ""))
            except (Refused, scopa.ScopaError) as error:
                reply = {"type": "refused", "error": str(error)}
            if reply:
                await self.socket.send_json(reply)

    def obey(self, message: dict[str, Any]) -> dict[str, Any] | None:
        match field(message, "type", str), self.seat:
            case "hello", None:
                self.seat = self.room.seats.get(field(message, "token", str))
                self.stale.set()
            case "sit", None:
                token = self.room.sit(field(message, "seat", int), field(message, "name", str))
                self.seat = self.room.seats[token]
                return {"type": "seated", "token": token}
            case _, None:
                raise Refused("take a seat first")
            case "start", _:
                self.room.start()
            case "pick", seat:
                return self.pick(seat, message)
            case "play", seat:
                move = scopa.Move.parse(field(message, "move", str))
                self.room.play(seat, move, field(message, "move_count", int))
            case "next", _:
                self.room.next_round(field(message, "move_count", int))
            case _:
                raise Refused("there is no such request")
        return None

    def pick(self, seat: int, message: dict[str, Any]) -> dict[str, Any] | None:
        """Play the move as soon as the picks allow only one; else say what may be added."""
        card, picked = field(message, "card", str), field(message, "picked", str)
        selection = scopa.select(self.room.view(seat), card, picked)
        if len(selection.moves) == 1 and not selection.addable:
            self.room.play(seat, selection.moves[0], field(message, "move_count", int))
            return None
        return {
            "type": "selection",
            "card": card,
            "picked": picked,
            "addable": str(selection.addable),
            "moves": [{"move": str(move), "wild": move.wild} for move in selection.moves],
        }


async def join_room(socket: WebSocket) -> None:
    room = socket.app.state.rooms.get(socket.path_params["room"])
    await socket.accept()
    if room is None or len(room.listeners) >= MAX_BROWSERS:
        await socket.close(4404, "This table is full." if room else "There is no such table.")
        return
    browser = Browser(room, socket)
    room.listeners.add(browser.stale)
    informer = asyncio.create_task(browser.keep_informed())
    try:
        with suppress(WebSocketDisconnect):
            await browser.listen()
    finally:
        informer.cancel()
        room.listeners.discard(browser.stale)


def create_app(pause: float) -> Starlette:
    app = Starlette(
        routes=[
            Route("/options", options),
            Route("/cards/{style}/{card}.svg", card_picture),
            Route("/rooms", create_room, methods=["POST"]),
            WebSocketRoute("/rooms/{room}", join_room),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
    )
    app.state.rooms, app.state.pause = {}, pause
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--pause", type=float, default=1.0, help="seconds before a bot's move")
    args = parser.parse_args()
    uvicorn.run(
        create_app(args.pause),
        host=args.host,
        port=args.port,
        ws_max_size=4 * MAX_MESSAGE,
        access_log=False,
    )
