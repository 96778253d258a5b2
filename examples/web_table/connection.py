"""One WebSocket, from its opening to its close."""

import asyncio
import json
from contextlib import suppress

from coach import Coach
from desk import Desk
from door import NO_TABLE, TABLE_FULL, Visitor
from limits import HELLO_SECONDS, MESSAGES_A_SECOND, MESSAGES_AT_ONCE, Allowance
from messages import Message, Refused, field, read_message
from room import Room
from snapshot import snapshot
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

import scopa


async def join_room(socket: WebSocket) -> None:
    room: Room | None = socket.app.state.hall.find(socket.path_params["room"])
    with suppress(WebSocketDisconnect):
        await socket.accept()
        if room is None:
            await socket.close(*NO_TABLE)
        elif not room.door.is_full:
            await Connection(room, socket).run()
        elif hello := await _hello_of_a_player(room, socket):
            await Connection(room, socket).run(hello)
        else:
            await socket.close(*TABLE_FULL)


async def _hello_of_a_player(room: Room, socket: WebSocket) -> str | None:
    with suppress(TimeoutError, Refused):
        text = await asyncio.wait_for(_receive(socket), HELLO_SECONDS)
        if room.seats.with_token(field(read_message(text), "token", str)):
            return text
    return None


async def _receive(socket: WebSocket) -> str:
    received = await socket.receive()
    if received["type"] != "websocket.receive":
        raise WebSocketDisconnect
    return received.get("text") or ""


class Connection:
    def __init__(self, room: Room, socket: WebSocket) -> None:
        self._room, self._socket, self._visitor = room, socket, Visitor()
        self._coach = Coach(room, self._visitor)
        self._desk = Desk(room, self._visitor, self._coach)

    async def run(self, first_message: str | None = None) -> None:
        self._room.door.enter(self._visitor)
        informer = asyncio.create_task(self._keep_informed())
        try:
            if first_message:
                await self._obey(first_message)
            await self._listen()
        finally:
            informer.cancel()
            self._coach.close()
            self._room.door.exit(self._visitor)
            if self._visitor.farewell is None:
                self._room.tick()

    async def _listen(self) -> None:
        """A browser that sends too much is made to wait. It loses nothing, and slows nobody."""
        allowance = Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND)
        while True:
            while not allowance.take():
                await asyncio.sleep(1 / MESSAGES_A_SECOND)
            text = await _receive(self._socket)
            if self._visitor.farewell is None:
                await self._obey(text)

    async def _obey(self, text: str) -> None:
        with scopa.language(self._visitor.language):
            try:
                reply = self._desk.serve(read_message(text))
            except (Refused, scopa.ScopaError) as error:
                reply = {"type": "refused", "error": str(error)}
        if reply:
            await self._send(reply)

    async def _keep_informed(self) -> None:
        """Always send the latest table, so that a slow browser delays nobody and queues nothing."""
        visitor = self._visitor
        with suppress(WebSocketDisconnect):
            while await visitor.stale.wait():
                visitor.stale.clear()
                while visitor.notices:
                    await self._send(visitor.notices.pop(0))
                if visitor.farewell:
                    await self._socket.close(*visitor.farewell)
                    return
                with scopa.language(visitor.language):
                    table = snapshot(self._room, visitor)
                await self._send(table)

    async def _send(self, message: Message) -> None:
        if self._socket.application_state is not WebSocketState.CONNECTED:
            raise WebSocketDisconnect
        await self._socket.send_text(json.dumps(message))
