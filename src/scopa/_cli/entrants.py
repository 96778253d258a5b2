"""The bots, teams and programs that the arguments of `scopa arena` name."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from scopa import bots
from scopa._cli.common import import_named

T = TypeVar("T")

# One bot of a team: all up to a plus sign that is neither quoted nor doubled, as in "./c++/bot".
_MEMBER = re.compile(r"""(?:"[^"]*"|'[^']*'|\+{2,}|[^+])+""")
_GAP = re.compile(r"\s++|(?<!\+)\+(?!\+)")


class Programs(NamedTuple):
    """How to run other programs."""

    seconds: float
    start_seconds: float
    folders: Sequence[Path]  # None, one for all, or one for each.
    protocols: Sequence[int]  # Likewise.
    forgetful: bool


def find_field(texts: Sequence[str], programs: Programs) -> dict[str, bots.Bot | list[bots.Bot]]:
    """Each entrant, by a name that no other has."""
    for text in texts:
        for folder in programs.folders or [Path()]:
            _require_one_meaning(text, folder)
    teams = [_members(text) for text in texts]
    commands = sum(_is_command(name) for team in teams for name in team)
    folders = _for_each_program(programs.folders, "--cwd", commands)
    protocols = _for_each_program(programs.protocols, "--protocol", commands)

    def find(name: str) -> bots.Bot:
        if _is_command(name):
            return bots.external(
                _words(name),
                seconds=programs.seconds,
                start_seconds=programs.start_seconds,
                cwd=next(folders, None),
                name=name,
                protocol=next(protocols, 1),
                remembers=not programs.forgetful,
            )
        bot: bots.Bot = import_named(name) if ":" in name else bots.get(name)
        return bot

    field: dict[str, bots.Bot | list[bots.Bot]] = {}
    for text, team in zip(texts, teams, strict=True):
        while text in field:
            text += "'"
        field[text] = list(map(find, team)) if len(team) > 1 else find(team[0])
    return field


def _for_each_program(given: Sequence[T], option: str, programs: int) -> Iterator[T]:
    if len(given) not in (0, min(1, programs), programs):
        raise click.UsageError(
            f"give {option} once, or once for each program: there are {programs}"
        )
    return repeat(given[0]) if len(given) == 1 else iter(given)


def _members(text: str) -> list[str]:
    names = [name.strip() for name in _MEMBER.findall(text)]
    return names if len(names) > 1 else [text.strip()]


def _is_command(name: str) -> bool:
    return bool(re.search(r"[\s/\\]", name))


def _words(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # There a backslash belongs to a path.
    try:
        return list(words)
    except ValueError as error:
        raise click.UsageError(f"cannot read the command {command}: {error}") from error


def _require_one_meaning(text: str, folder: Path) -> None:
    """Refuse text in which a space or a plus sign splits what is also the name of one file."""
    gaps = list(_GAP.finditer(text))
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(text)]
    for first, start in enumerate(starts):
        for end in ends[first + 1 :]:
            name = text[start:end]
            if _is_command(name) and os.path.isfile(folder / name):
                raise click.UsageError(
                    f"{name} could be one file or several words. Say which, with quotes inside "
                    f"the argument: \"'{name}'\" for the file, "
                    f"or \"'{text[start : ends[first]]}'{text[ends[first] : end]}\" for the words"
                )
