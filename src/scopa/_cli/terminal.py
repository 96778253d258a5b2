"""Write to the player, and read their answers."""

import os
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import click
from rich.console import Console
from rich.text import Text

from scopa import ScopaError, render
from scopa._compiled.listeners import compile_listeners
from scopa._core.cards import normalise
from scopa._core.words import capitalised, printable, say

_NARROWEST = 20
_OTHER_SPELLINGS = {"": "help", "?": "help", "h": "hint", "u": "undo", "q": "quit", "exit": "quit"}
_RANK = "[1-7AJQKFSCR]"
_SUIT_COLOURS = {"♦|♥|co": "red", "de|or": "yellow", "sp|es": "bright_blue", "ba": "green"}


def one_line(text: object) -> str:
    """Users' text on one line, without anything that a terminal would obey."""
    return printable(" ".join(str(text).split()))


def show(text: str = "", style: str = "") -> None:
    """Print text as text, colouring only on a terminal and unless NO_COLOR is set."""
    lines = Text("\n".join(map(printable, text.split("\n"))), style=style)
    for suits, colour in _SUIT_COLOURS.items():
        lines.highlight_regex(rf"(?<!\w){_RANK}({suits})(?!\w)", f"bold {colour}")
    Console(soft_wrap=True, color_system=None if os.environ.get("NO_COLOR") else "auto").print(
        lines
    )


def show_wrapped(text: str, style: str = "", indent: str = "") -> None:
    """Print sentences. On a terminal, long ones break between words."""
    for line in text.split("\n"):
        if sys.stdout.isatty():
            width = max(Console().width - 1, _NARROWEST)
            show(textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent), style)
        else:
            show(indent + line, style)


def show_error(error: ScopaError | click.ClickException) -> None:
    """Tell of a fault that the player can mend by typing again."""
    if isinstance(error, click.ClickException):
        message = error.format_message()  # It may start with a file's name.
    else:
        message = capitalised(render.text(error))
    show_wrapped(one_line(message).removesuffix(".") + ".")


def has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(prompt: str) -> str:
    """One line of input. It raises `EOFError` when there is no more."""
    if sys.stdin is None:
        raise EOFError
    return input(printable(prompt)).strip()


def command_named(word: str, commands: Sequence[str]) -> str | None:
    """The English for a command, whatever its language, its case and its accents."""
    spellings = {normalise(say(command)): command for command in commands}
    spellings |= {command.lower(): command for command in commands} | _OTHER_SPELLINGS
    return spellings.get(normalise(word))


def report_failure(message: str) -> None:
    click.echo(f"scopa: {one_line(message)}", err=True)


@contextmanager
def notice_of_compiling() -> Iterator[None]:
    """On a terminal, explain the wait when the first function is compiled."""
    is_terminal = sys.stderr.isatty()  # Asked now, as a progress bar puts a proxy in its place.

    @cache
    def explain() -> None:
        if is_terminal:
            notice = say("The first time that master is used, it takes a while to start.")
            print(notice, file=sys.stderr, flush=True)

    compile_listeners.append(explain)
    try:
        yield
    finally:
        compile_listeners.remove(explain)
