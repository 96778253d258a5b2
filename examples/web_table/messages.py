"""Read what a browser sends, trusting none of it."""

import json
from contextlib import suppress
from typing import Any, TypeVar

from limits import MAX_MESSAGE

Message = dict[str, Any]
T = TypeVar("T")


class Refused(Exception):
    """A request is turned down, in words for a player. The page has them in each language."""


class Malformed(Refused):
    """A request that the page would never send, so its words are for a programmer."""


def read_message(text: str | bytes) -> Message:
    with suppress(ValueError, RecursionError):
        if len(text) <= MAX_MESSAGE and isinstance(message := json.loads(text), dict):
            return message
    raise Malformed(f"a message is a JSON object of at most {MAX_MESSAGE} bytes")


def field(message: Message, name: str, kind: type[T], default: T | None = None) -> T:
    value = message.get(name, default)
    if type(value) is not kind:
        raise Malformed(f"the message needs {name}, as {kind.__name__}")
    return value
