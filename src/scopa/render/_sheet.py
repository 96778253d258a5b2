"""Lay out a score sheet."""

from collections.abc import Sequence
from functools import partial
from textwrap import wrap
from typing import NamedTuple

from scopa import RoundScore, ScoreLine
from scopa._core.words import printable, say
from scopa.render._art_svg import (
    FELT,
    INK,
    PAPER,
    box,
    document,
    label,
    line,
    outlined,
    placed,
    text_width,
)
from scopa.render._labels import side_names

_RULED, _FADED = "#cfc8b0", "#77715e"
_HEADINGS_WIDTH, _COLUMN_WIDTH, _LINE_HEIGHT, _HEADING_HEIGHT = 160, 260, 15, 17


class _SheetRow(NamedTuple):
    heading: str
    note: str
    points: Sequence[int]
    details: Sequence[str]


def score_picture(score: RoundScore, names: Sequence[str] | None) -> str:
    sides = side_names(score.rules, names)
    width, top = _HEADINGS_WIDTH + _COLUMN_WIDTH * len(sides), 42
    art = [
        label(
            name,
            _column(side),
            28,
            size=15,
            room=_COLUMN_WIDTH - 14,
            ink=INK,
            bold=True,
            within=width,
        )
        for side, name in enumerate(sides)
    ]
    total = _SheetRow(say("Total"), "", score.points, [""] * len(sides))
    rows = [*map(_sheet_row, score.lines()), total]
    indent = 14 + max(text_width(str(n), 16, bold=True) for row in rows for n in row.points)
    for row in rows:
        row_art, height = _draw_sheet_row(row, indent, width)
        art.append(placed(line(f"M12 0H{width - 12}", _RULED, 1) + row_art, 0, top))
        top += height
    paper = outlined(box(0.5, 0.5, width - 1, top + 3, radius=10, fill=PAPER), ink=_RULED, width=1)
    return document(paper + "".join(art), width, top + 4, say("The score of the round"))


def _column(side: int) -> int:
    return _HEADINGS_WIDTH + _COLUMN_WIDTH * side


def _sheet_row(score_line: ScoreLine) -> _SheetRow:
    category, details = score_line.category, list(score_line.details)
    if (winner := category.outright_winner) is not None:
        details[winner] = say("{detail}: wins the match", detail=details[winner])
    return _SheetRow(
        score_line.title, say("tied") if category.tied else "", category.points, details
    )


def _draw_sheet_row(row: _SheetRow, indent: float, width: float) -> tuple[str, int]:
    """The row's art, hanging from the origin, and its height."""
    room, write = _HEADINGS_WIDTH - 26, partial(label, within=width)
    heading = wrap(printable(row.heading), 16, max_lines=3, placeholder="…")
    art = [
        write(words, 16, 21 + _HEADING_HEIGHT * i, size=14, room=room, ink=INK, bold=True)
        for i, words in enumerate(heading)
    ]
    art.append(
        write(row.note, 16, 20 + _HEADING_HEIGHT * len(heading), size=11, room=room, ink=INK)
    )
    lines, room = len(heading) + bool(row.note), int(_COLUMN_WIDTH - indent - 10)
    for side, (points, detail) in enumerate(zip(row.points, row.details, strict=True)):
        x, ink = _column(side), FELT if points else _FADED
        art.append(write(str(points), x, 22, size=16, room=indent, ink=ink, bold=True))
        wrapped = wrap(printable(detail), 30, max_lines=12, placeholder="…")
        art += [
            write(words, x + indent, 21 + _LINE_HEIGHT * i, size=12, room=room, ink=INK)
            for i, words in enumerate(wrapped)
        ]
        lines = max(lines, len(wrapped))
    return "".join(art), 18 + _LINE_HEIGHT * lines
