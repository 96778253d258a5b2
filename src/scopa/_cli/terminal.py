"""Write to the player, and read their answers."""

import os
import sys

import click
from rich.console import Console
from rich.text import Text

from scopa._words import printable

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
    colours = None if os.environ.get("NO_COLOR") else "auto"
    Console(soft_wrap=True, color_system=colours).print(lines)  # type: ignore[arg-type]


def show_wrapped(text: str, style: str = "") -> None:
    """Print prose, breaking long lines between words."""
    width = min(Console().width, 100)
    show("\n".join(click.wrap_text(line, width) for line in text.split("\n")), style)


def has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(prompt: str) -> str:
    """One line of input. It raises `EOFError` when there is no more."""
    if sys.stdin is None:
        raise EOFError
    return input(printable(prompt)).strip()
