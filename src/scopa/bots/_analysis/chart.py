"""Draw a review as a line through the game."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from scopa._core.words import (
    isolated,
    number_text,
    percent_text,
    printable,
    reads_right_to_left,
    say,
)

_HEIGHT, _LEFT, _RIGHT_MARGIN, _TOP, _BOTTOM = 260, 52, 16, 40, 204
_INK, _GRID, _LINE = "#26231b", "#cfcabb", "#1f5c3d"
_TITLE_LETTER, _ROUND_NAME, _ROUND_NUMBER = 8.1, 80, 23  # The width that each needs.


class Point(NamedTuple):
    height: float
    round_index: int
    mark: str | None


class _Dot(NamedTuple):
    """Marks differ in size as well as in colour, for readers who cannot tell the colours apart."""

    colour: str
    radius: float


_DOTS = {
    None: _Dot(_LINE, 2),
    "inaccuracy": _Dot("#d9a400", 3.5),
    "mistake": _Dot("#e06c00", 5),
    "blunder": _Dot("#b3122b", 7),
}


def mark_names() -> dict[str, str]:
    """What the player calls each mark, mildest first."""
    return {"inaccuracy": say("Inaccuracy"), "mistake": say("Mistake"), "blunder": say("Blunder")}


def chart(points: Sequence[Point], title: str, *, is_chance: bool, width: int) -> str:
    """Heights are chances from 0 to 1, or else margins around zero."""
    reach = max(ceil(max((abs(point.height) for point in points), default=0)), 1)
    low, high = (0, 1) if is_chance else (-reach, reach)
    right = width - _RIGHT_MARGIN
    step = (right - _LEFT) / max(len(points), 1)

    def y_of(height: float) -> float:
        return _BOTTOM - (height - low) / (high - low) * (_BOTTOM - _TOP)

    art = [f'<rect width="{width}" height="{_HEIGHT}" fill="#fffdf6"/>']
    letters = int((right - _LEFT) / _TITLE_LETTER)
    heading = title if len(title) <= letters else title[: letters - 1] + "…"
    art.append(_text(heading, _LEFT, 24, size=15))
    for level in (low, (low + high) / 2, high):
        art.append(_line(_LEFT, y_of(level), right, y_of(level)))
        words = percent_text(level) if is_chance else number_text(level, "g")
        art.append(_text(words, _LEFT - 6, y_of(level) + 4, anchor="end"))
    art += _rounds(points, step)

    spots = [(_LEFT + (n + 0.5) * step, y_of(point.height)) for n, point in enumerate(points)]
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)
    art.append(f'<polyline points="{path}" fill="none" stroke="{_LINE}" stroke-width="2"/>')
    art += [_dot(x, y, point.mark) for (x, y), point in zip(spots, points, strict=True)]
    for place, (mark, name) in enumerate(mark_names().items()):
        x = 16 + min(150, width // 3 - 6) * place
        art += [_dot(x, _HEIGHT - 18, mark), _text(name, x + 12, _HEIGHT - 14)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{_HEIGHT}" '
        f'viewBox="0 0 {width} {_HEIGHT}" font-family="sans-serif" direction="ltr">'
        f"<title>{escape(printable(title))}</title>{''.join(art)}</svg>"
    )


def _rounds(points: Sequence[Point], step: float) -> Iterator[str]:
    """A line where each round starts, with its number while there is room."""
    starts: dict[int, float] = {}
    for n, point in enumerate(points):
        starts.setdefault(point.round_index, _LEFT + n * step)
    for round_index, x in starts.items():
        room = step * len(points) / len(starts)
        yield _line(x, _TOP, x, _BOTTOM)
        if room >= _ROUND_NAME:
            yield _text(say("Round {number}", number=round_index + 1), x + 2, _BOTTOM + 16)
        elif room >= _ROUND_NUMBER:
            yield _text(str(round_index + 1), x + 2, _BOTTOM + 16)


def _line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{_GRID}"/>'


def _dot(x: float, y: float, mark: str | None) -> str:
    colour, radius = _DOTS[mark]
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>'


def _text(words: str, x: float, y: float, size: int = 12, anchor: str = "start") -> str:
    """The only way that text gets into the drawing, so it is always escaped."""
    shown = isolated(printable(words))
    if reads_right_to_left():  # resvg ignores the attribute `direction`, but not these marks.
        shown = f"\N{RIGHT-TO-LEFT EMBEDDING}{shown}\N{POP DIRECTIONAL FORMATTING}"
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{_INK}" text-anchor="{anchor}"'
        f">{escape(shown)}</text>"
    )
