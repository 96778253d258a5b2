"""Read and write the user's files."""

import json
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import click

import scopa
from scopa import records
from scopa._cli.terminal import report_failure
from scopa._core.game import is_followed, is_known, round_of, was_dealt
from scopa._core.words import say

SEAT_TAG = "FollowedBy"  # The seat of the person whose file it is.
_MAX_MEBIBYTES = 64
# A record may start with a {comment}, and a pasted save with a stray line.
_START_OF_A_SAVE = re.compile(r'(.*\n)?\s*+\{\s*+"\w+"\s*+:')
_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def read_text(file: IO[bytes], name: object) -> str:
    """UTF-8, or the UTF-16 that Windows calls Unicode."""
    data = file.read((_MAX_MEBIBYTES << 20) + 1)
    if len(data) > _MAX_MEBIBYTES << 20:
        raise click.ClickException(
            say("{file} is larger than {size} MiB", file=name, size=_MAX_MEBIBYTES)
        )
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise click.ClickException(
            say("{file} is not UTF-8 text (at line {line}): save it as UTF-8", file=name, line=line)
        ) from error


def load_save(path: Path, expect: Any, parts: Sequence[type] = ()) -> tuple[Any, Any]:
    """A saved value, and the `meta` beside it."""
    with path.open("rb") as file:
        text = read_text(file, path)
    return _saved_value(path, text, expect, parts), json.loads(text).get("meta")


def numbered_games(
    path: Path, parts: Sequence[type], only: int | None
) -> Iterator[tuple[int, records.Record]]:
    """The games of a file, counted from 1, or only the one asked for.

    A bad game keeps its number. It is reported in its turn, and the command fails at the end.
    """
    number, has_failed = 0, False

    def report(error: records.RecordError) -> None:
        nonlocal number, has_failed
        number += 1
        if only == number:
            raise _unreadable(path, error) from error
        if only is None:
            report_failure(_unreadable(path, error).format_message())
            has_failed = True

    for record in _games(path, parts, report):
        number += 1
        if only in (None, number):
            yield number, record
        if only == number:
            return
    if number == 0:
        raise click.ClickException(say("{file} holds no game", file=path))
    if only is not None:
        raise click.ClickException(say("{file} has no game {number}", file=path, number=only))
    if has_failed:
        raise click.exceptions.Exit(1)


def seat_in(tags: Mapping[str, str]) -> int:
    seat = tags.get(SEAT_TAG, "0")
    return int(seat) if seat in list("012345") else 0


def _games(
    path: Path, parts: Sequence[type], on_error: Callable[[records.RecordError], None]
) -> Iterable[records.Record]:
    """Each game of a file of records, or a save's game as a record."""
    with path.open("rb") as file:
        text = read_text(file, path)
    if not _START_OF_A_SAVE.match(text):
        return records.read(text, parts=parts, on_error=on_error)
    game = _saved_value(path, text, scopa.MatchState | scopa.RoundState, parts)
    meta = json.loads(text).get("meta")
    tags = {SEAT_TAG: str(meta["seat"])} if isinstance(meta, dict) and "seat" in meta else {}
    current, view = round_of(game), None
    is_set_up = is_followed(current) or not was_dealt(current)
    if is_set_up and is_known(current, current.turn) and scopa.legal_moves(game):
        view = scopa.observe(game, current.turn)
    return [records.Record(game=game, tags=tags, comments={}, view=view)]


def _saved_value(path: Path, text: str, expect: Any, parts: Sequence[type]) -> Any:
    try:
        return scopa.from_json(text, expect=expect, parts=parts)
    except scopa.LoadError as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: scopa.ScopaError) -> click.ClickException:
    if "part" not in error.facts:
        return click.ClickException(f"{path}: {error}")
    return click.ClickException(
        say(
            "{file} needs your own rule part {part}: name the rules that hold it, "
            "with --rules module:NAME",
            file=path,
            part=repr(error.facts["part"][:60]),
        )
    )


def require_new(path: Path) -> None:
    if os.path.exists(path):
        raise click.ClickException(say("{file} already exists: choose another name", file=path))


def save(path: Path, value: object, meta: object = None) -> None:
    write_text(path, saved_text(path, value, meta))


def saved_text(path: Path, value: object, meta: object) -> str:
    try:
        return scopa.to_json(value, indent=1, meta=meta) + "\n"
    except scopa.ScopaError as error:
        raise _unsaved(path, error) from error


class KeptFile:
    """A file that is kept up to date, but left alone once something else has changed it."""

    def __init__(self, path: Path) -> None:
        self.path, self._written = path, ""
        self._seen = self._contents()

    def write(self, text: str) -> None:
        found = self._contents()
        if text == self._written and found is not None:
            return
        if found not in (None, self._seen, text.encode()):
            raise _unsaved(self.path, OSError(say("something else has changed it")))
        write_text(self.path, text)
        self._written, self._seen = text, text.encode()

    def _contents(self) -> bytes | None:
        if not os.path.isfile(self.path):
            return None
        with self.path.open("rb") as file:
            return file.read(_MAX_MEBIBYTES << 20)


def write_text(path: Path, text: str) -> None:
    """Write beside the file and then rename, so that a crash never leaves half of it."""
    try:
        target = Path(os.path.realpath(path))
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".scopa-") as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                _require_writable(target)
                shutil.copymode(target, draft)
            draft.replace(target)
    except (OSError, ValueError) as error:
        raise _unsaved(path, error) from error


def _unsaved(path: Path, error: Exception) -> click.ClickException:
    cause = getattr(error, "strerror", None) or error
    return click.ClickException(say("cannot save to {file}: {cause}", file=path, cause=cause))


def _require_writable(target: Path) -> None:
    """A rename would replace a file that its owner has protected, or a device."""
    if not target.is_file():
        raise OSError(say("it is not an ordinary file"))
    if not (target.stat().st_mode & _ANY_WRITER and os.access(target, os.W_OK)):
        raise OSError(say("it is read-only"))
