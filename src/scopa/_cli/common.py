"""Options, output and files that the commands share."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from rich.console import Console
from rich.text import Text

import scopa

F = TypeVar("F", bound=Callable[..., Any])

_RULES_OPTIONS = (
    click.option(
        "--rules", "preset", metavar="NAME", help="A preset; see `scopa rules`. [default: scopa]"
    ),
    click.option("--players", type=int, help="Two, three, four or six."),
    click.option("--sides", type=int, help="How many sides the players form."),
    click.option("--target", type=int, help="The points that end the match."),
)
deck_option = click.option(
    "--deck",
    type=click.Choice(get_args(scopa.Style)),
    help="The deck's style. [default: the preset's]",
)


def rules_options(command: F) -> F:
    for option in reversed(_RULES_OPTIONS):
        command = option(command)
    return command


def build_rules(preset: str | None, deck: str | None = None, **changes: int | None) -> scopa.Rules:
    given = {name: value for name, value in {**changes, "style": deck}.items() if value is not None}
    return scopa.variants.get(preset or "scopa").replace(**given)


def plain(text: str) -> str:
    """One line, without anything that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(text.split()))


def say(text: str = "", style: str = "") -> None:
    """Print text as it is, colouring only on a terminal and unless NO_COLOR is set."""
    line = Text(text, style=style)
    for suits, colour in (("♦♥c", "red"), ("do", "yellow"), ("se", "bright_blue"), ("b", "green")):
        line.highlight_regex(rf"(?<!\w)(1[0-2]|[1-7AJQKFCR])[{suits}](?!\w)", f"bold {colour}")
    Console(soft_wrap=True, color_system=None if os.environ.get("NO_COLOR") else "auto").print(line)


def load(path: Path, expect: Any) -> Any:
    try:
        return scopa.from_json(path.read_bytes(), expect=expect)
    except scopa.LoadError as error:
        raise click.ClickException(f"{path}: {error}") from error


def save(path: Path, value: object) -> None:
    """Write beside the file and then rename, so that a crash never leaves half a save."""
    text = scopa.to_json(value, indent=1)
    try:
        target = Path(os.path.realpath(path))
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".scopa-") as folder:
            draft = Path(folder, "save")
            with draft.open("w", encoding="utf-8") as file:
                file.write(text + "\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise click.ClickException(f"cannot save to {path}: {cause}") from error
