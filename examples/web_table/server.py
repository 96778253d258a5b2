"""A multiplayer Scopa table. Run this file, and open the address that it prints."""

import argparse
import asyncio
import logging
import mimetypes
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import routes
import uvicorn
from connection import join_room
from guard import own_pages_only
from hall import Hall
from limits import MAX_MESSAGE, PING_SECONDS, Settings
from starlette.applications import Starlette
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

HERE = Path(__file__).parent
TICK_SECONDS = 0.5
# Browsers refuse these files under any other type, and on Windows the registry may give another.
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


def create_app(hall: Hall) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with closing(hall):
            app.state.hall, app.state.allowances = hall, {}
            clock = asyncio.create_task(keep_time(hall))
            yield
            clock.cancel()

    for extension, media_type in STATIC_TYPES.items():
        mimetypes.add_type(media_type, extension)
    return Starlette(
        lifespan=lifespan,
        routes=[
            Route("/options", routes.options),
            Route("/cards/{style}/{card}.svg", routes.card_picture),
            Route("/rooms", routes.create_room, methods=["POST"]),
            Route("/rooms/{room}/record", routes.record),
            WebSocketRoute("/rooms/{room}", join_room),
            Mount("/", StaticFiles(directory=HERE / "static", html=True)),
        ],
    )


async def keep_time(hall: Hall) -> None:
    while True:
        try:
            hall.tick()
        except Exception:  # Whatever went wrong, the clocks must go on.
            logging.exception("A tick of the clock failed")
        await asyncio.sleep(TICK_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    flag, usual = parser.add_argument, Settings()
    flag("--host", default="127.0.0.1", help="the address to listen on")
    flag("--port", type=int, default=8000)
    flag("--name", action="append", default=[], type=str.lower, help="a public host name")
    flag("--proxy", help="the address of a proxy, whose X-Forwarded-For is to be trusted")
    flag("--pause", type=float, default=usual.pause, help="seconds before a bot's move")
    flag("--away", type=float, default=usual.away, help="seconds before a bot stands in")
    flag("--tables-a-minute", type=int, default=usual.tables_a_minute, help="for each address")
    flag("--database", type=Path, help="by default tables-PORT.sqlite3, beside this file")
    flag("--seed", type=int, help="deal every new table the same cards, to try something out")
    args = parser.parse_args()
    settings = Settings(
        pause=args.pause, away=args.away, tables_a_minute=args.tables_a_minute, seed=args.seed
    )
    database = args.database or HERE / f"tables-{args.port}.sqlite3"
    try:
        hall = Hall(database, settings)
    except (OSError, sqlite3.Error) as error:
        parser.error(f"the tables cannot be kept in {database}: {error}")
    # The path of a socket holds its table's key.
    logging.getLogger("uvicorn.error").addFilter(lambda line: "/rooms/" not in line.getMessage())
    uvicorn.run(
        own_pages_only(create_app(hall), args.name),
        proxy_headers=args.proxy is not None,
        forwarded_allow_ips=args.proxy,
        host=args.host,
        port=args.port,
        ws_max_size=4 * MAX_MESSAGE,
        ws_ping_interval=PING_SECONDS,  # These pings find a connection that died in silence.
        ws_ping_timeout=PING_SECONDS,
        timeout_graceful_shutdown=PING_SECONDS,
        access_log=False,
    )


if __name__ == "__main__":
    main()
