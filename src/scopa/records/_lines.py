"""The numbered lines of a text, of its bytes or of a file."""

import io
import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, TextIO

from scopa._core.checks import wrong_type
from scopa.records._syntax import MAX_LINE, Fault

_LINE = re.compile(r"[^\r\n]*+(?:\r\n|\r|\n)|[^\r\n]++")
_LONGEST_READ = MAX_LINE + len("\r\n")


class Line(NamedTuple):
    number: int
    text: str  # Without its line end.
    fault: Fault | None = None


def lines_of(text: str | bytes | TextIO) -> Iterator[Line]:
    if isinstance(text, str):
        return map(_checked, count(1), (found[0] for found in _LINE.finditer(text)))
    if isinstance(text, bytes):
        return map(_decoded, count(1), text.splitlines())
    if isinstance(text, io.RawIOBase | io.BufferedIOBase) or not hasattr(text, "readline"):
        raise wrong_type("text", "text, bytes or a file that is open as text", text)
    return _lines_of_file(text)


def _checked(number: int, text: str) -> Line:
    text = text.rstrip("\r\n")
    if len(text) > MAX_LINE:
        return Line(number, text, Fault(f"a line holds at most {MAX_LINE} characters", "limit"))
    if "\0" in text:
        problem = "this is not plain text, as it holds a null character: save it as UTF-8"
        return Line(number, text, Fault(problem))
    return Line(number, text)


def _decoded(number: int, data: bytes) -> Line:
    try:
        return _checked(number, data.decode())
    except UnicodeDecodeError:
        fault = Fault("this line is not UTF-8: save the file as UTF-8")
        return Line(number, data.decode(errors="replace"), fault)


def _lines_of_file(file: TextIO) -> Iterator[Line]:
    number = 1
    try:
        while text := file.readline(_LONGEST_READ):
            yield _checked(number, text)
            while len(text) == _LONGEST_READ and not text.endswith(("\r", "\n")):
                text = file.readline(_LONGEST_READ)  # The rest of a line that is too long.
            number += 1
    except UnicodeDecodeError as error:  # A file cannot be read on from there.
        problem = f"the text from here on is not {error.encoding.upper()}: save it as UTF-8"
        yield Line(number, "", Fault(problem))
