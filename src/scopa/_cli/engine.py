"""`scopa engine`."""

import json
import sys
from contextlib import redirect_stdout
from random import Random
from typing import Any

import click

import scopa
from scopa import bots
from scopa._cli.common import import_named
from scopa._hosting import NEWEST_PROTOCOL, PLAY_ON, ask_for_card, first_answer, require_bot

_MAX_LINE_BYTES = 16 * 1024 * 1024


@click.command()
@click.argument("level")
def engine(level: str) -> None:
    """Play as an external bot, on the standard streams.

    LEVEL is random, easy, medium, hard, expert or master, or module:name for a bot of your own. It
    reads one JSON object a line, and answers each whose type is "move" or "choose" with one line.
    """
    with redirect_stdout(sys.stderr):  # What a bot prints must not be taken for its answer.
        bot = require_bot(import_named(level), level) if ":" in level else bots.get(level)
    if sys.stdin is None:
        raise click.ClickException("there is no standard input to read requests from")
    lines = iter(lambda: sys.stdin.buffer.readline(_MAX_LINE_BYTES + 1), b"")
    for number, line in enumerate(lines, start=1):
        if line.isspace():
            continue
        try:
            message = _read_message(line)
            with redirect_stdout(sys.stderr):
                answer = _answer(bot, level, message)
            if answer is not None:
                click.echo(answer)
        except scopa.ScopaError as error:
            raise click.ClickException(f"line {number}: {error}") from error


def _answer(bot: bots.Bot, name: str, message: dict[str, Any]) -> str | None:
    if message["type"] == "move":
        return str(_move(bot, name, *_view_and_seed(message)))
    if message["type"] == "choose":
        answer = first_answer(bot, name, *_view_and_seed(message))
        return str(answer) if isinstance(answer, scopa.Choice) else PLAY_ON
    if message["type"] == "hello":
        _check_greeting(message)
    elif message["type"] == "result" and hasattr(bot, "on_round_end"):
        bot.on_round_end(_view_and_seed(message)[0])
    return None


def _move(bot: bots.Bot, name: str, view: scopa.View, seed: int) -> scopa.Move:
    answer = ask_for_card(bot, name, view, seed)
    if isinstance(answer, scopa.Choice):
        raise scopa.ScopaError(
            f"{name} chose {answer} when asked for a move: only protocol 2 asks about choices"
        )
    return answer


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
    if greeting.get("version", 1) not in range(1, NEWEST_PROTOCOL + 1):
        raise scopa.ScopaError(f"this engine speaks only versions 1 to {NEWEST_PROTOCOL}")


def _view_and_seed(request: dict[str, Any]) -> tuple[scopa.View, int]:
    if "view" not in request:
        raise scopa.ScopaError('a request for a move needs a "view"')
    seed = request.get("seed")
    if seed is not None and type(seed) is not int:
        raise scopa.ScopaError('"seed" must be a whole number')
    view = scopa.from_dict(request["view"], expect=scopa.View)
    return view, Random().getrandbits(53) if seed is None else seed
