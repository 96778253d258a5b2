"""The colours and the few SVG elements that every picture is made of.

Cards keep to paths, plain shapes and transforms, which even pygame's small loader draws.
"""

import unicodedata
from html import escape
from typing import Literal

from scopa._core.words import printable, reads_right_to_left

INK, PAPER, WHITE = "#2a2118", "#fffdf6", "#ffffff"
RED, BLACK, BLUE, GREEN = "#c0242c", "#1d1d22", "#2a5caa", "#2e7236"
GOLD, PALE_GOLD, BRONZE = "#eab021", "#fbe08a", "#8f5a00"
STEEL, WOOD, SKIN, HAIR = "#b9d3ee", "#a9652a", "#f6d7b0", "#6b4423"
FELT = "#1f5c3d"

_SMALLEST = 0.75  # Words that do not fit shrink to this share of their size, and are then cut.


def shape(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def line(course: str, ink: str = INK, width: float = 0.5) -> str:
    return f'<path d="{course}" fill="none" stroke="{ink}" stroke-width="{width:g}"/>'


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'


def box(x: float, y: float, width: float, height: float, *, radius: float, fill: str) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
        f'rx="{radius:g}" fill="{fill}"/>'
    )


def image(source: str, width: float, height: float) -> str:
    return f'<image href="{escape(printable(source))}" width="{width:g}" height="{height:g}"/>'


def outlined(*art: str, ink: str = INK, width: float = 0.5) -> str:
    """Shapes with a line round each, like a woodcut."""
    return (
        f'<g stroke="{ink}" stroke-width="{width:g}" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(art)}</g>'
    )


def placed(art: str, x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    turn = f" rotate({degrees:g})" if degrees else ""
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.3g}){turn}">{art}</g>'


def area(name: str, *art: str) -> str:
    """One region of a table, named so that whoever reads the document can find it."""
    return f'<g data-area="{name}">{"".join(art)}</g>'


def _ems(character: str) -> float:
    """A generous guess at a character's width, since the reader's font is not known."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.bidirectional(character) == "AL":
        return 0.56
    if character in "mwMW%@…" or unicodedata.east_asian_width(character) in ("W", "F"):
        return 1.05
    if character in " fijlrtI.,:;'’!()":
        return 0.42
    return 0.66 if character.islower() or character.isdigit() else 0.82


def text_width(words: str, size: float, *, bold: bool = False) -> float:
    width = size * sum(map(_ems, words))
    return width * 1.08 if bold else width


def label(
    words: str,
    x: float,
    y: float,
    *,
    size: float,
    room: float,
    ink: str,
    anchor: Literal["start", "middle"] = "start",
    bold: bool = False,
    within: float | None = None,
) -> str:
    """A line of text no wider than `room`. Text enters only here, so it is always escaped.

    For a language that runs from right to left, its place is mirrored `within` that width.
    """
    if not text_width(words, 1):
        return ""
    shown = words[: int(room)]  # More than can fit.
    size = max(size * _SMALLEST, min(size, room / (text_width(shown, 1, bold=bold) or 1)))
    while len(shown) > 1 and round(text_width(shown, size, bold=bold)) > room:
        shown = shown[:-2] + "…"
    weight = ' font-weight="bold"' if bold else ""
    edge = str(anchor)
    if reads_right_to_left():
        # resvg ignores the attribute `direction`, so marks in the text give its order.
        shown = f"\N{RIGHT-TO-LEFT EMBEDDING}{shown}\N{POP DIRECTIONAL FORMATTING}"
        if within is not None:
            x, edge = within - x, "end" if anchor == "start" else anchor
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" fill="{ink}" '
        f'text-anchor="{edge}"{weight}>{escape(shown)}</text>'
    )


def document(art: str, width: float, height: float, title: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:.0f}" '
        f'height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif" '
        'direction="ltr">'  # Or a page that runs the other way would turn each anchor round.
        f"<title>{escape(title)}</title>{art}</svg>"
    )
