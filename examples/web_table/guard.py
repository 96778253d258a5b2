"""Keep other sites' pages out. A browser would let them use the address of whoever opens them."""

import re
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

# An address, or a name that nobody can register on the internet and then point at this machine.
_LOCAL = re.compile(
    r"[\d.]+|\[[\da-f:.]+\]|[\w-]+|[\w.-]+\.(localhost|local|lan|home|home\.arpa|internal)"
)
_PORT = re.compile(r":\d+$")


def own_pages_only(app: ASGIApp, names: Collection[str]) -> ASGIApp:
    """`names` are the table's further host names, in lower case."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope), names):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            words = (
                "This table serves only its own pages. For a new host name, start it with --name."
            )
            await PlainTextResponse(words, 403)(scope, receive, send)

    return guarded


def _is_own(headers: Headers, names: Collection[str]) -> bool:
    host = headers.get("host", "").lower()
    origin = headers.get("origin", f"//{host}").lower().partition("//")[2]
    name = _PORT.sub("", host)
    is_known = name in names or _LOCAL.fullmatch(name) is not None
    return is_known and (origin == host or origin in names)
