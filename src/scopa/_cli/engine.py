"""`scopa engine`."""

import json
import sys
from random import Random
from typing import Any

import click

import scopa
from scopa import bots

_PROTOCOL_VERSION = 1
_MAX_LINE_BYTES = 16 * 1024 * 1024


@click.command()
@click.argument("level")
def engine(level: str) -> None:
    """Play as an external bot, on the standard streams.

    LEVEL is random, easy, medium, hard, expert or master. It reads one JSON object a line, and
    answers each whose type is "move" with a line that holds its move.
    """
    bot = bots.get(level)
    if sys.stdin is None:
        raise click.ClickException("there is no standard input to read requests from")
    lines = iter(lambda: sys.stdin.buffer.readline(_MAX_LINE_BYTES + 1), b"")
    for number, line in enumerate(lines, start=1):
        if line.isspace():
            continue
        try:
            message = _read_message(line)
            if message["type"] == "hello":
                _check_greeting(message)
            elif message["type"] == "move":
                click.echo(_choose(bot, message))
        except scopa.ScopaError as error:
            raise click.ClickException(f"line {number}: {error}") from error


def _read_message(line: bytes) -> dict[str, Any]:
    if len(line) > _MAX_LINE_BYTES:
        raise scopa.ScopaError(f"a line holds at most {_MAX_LINE_BYTES >> 20} MiB")
    try:
        message = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise scopa.ScopaError(f"this is not JSON: {error}") from error
    if not isinstance(message, dict) or "type" not in message:
        raise scopa.ScopaError('a message must be a JSON object with a "type"')
    return message


def _check_greeting(greeting: dict[str, Any]) -> None:
    if greeting.get("version", _PROTOCOL_VERSION) != _PROTOCOL_VERSION:
        raise scopa.ScopaError(f"this engine speaks only version {_PROTOCOL_VERSION}")


def _choose(bot: bots.Bot, request: dict[str, Any]) -> scopa.Move:
    if "view" not in request:
        raise scopa.ScopaError('a request for a move needs a "view"')
    seed = request.get("seed")
    if seed is not None and type(seed) is not int:
        raise scopa.ScopaError('"seed" must be a whole number')
    return bot(scopa.from_dict(request["view"], expect=scopa.View), Random(seed))
