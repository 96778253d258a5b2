"""The letters and digits printed on cards, as pen strokes, so that a card needs no font."""

from scopa.render._art_svg import outlined, placed

# Each stands in a box 7 wide and 11 high, whose top left corner is the origin.
_STROKES = {
    "0": "M3.5 0C.8 0 0 2.5 0 5.5S.8 11 3.5 11 7 8.5 7 5.5 6.2 0 3.5 0Z",
    "1": "M0 2.2 2.8 0V11",
    "2": "M.3 2.6C.8-.9 6.7-.9 6.7 3 6.7 5.8 1.5 7.8.2 11H7",
    "3": "M.4 1.8C2-.9 6.4-.3 6.4 2.7 6.4 4.4 5 5.2 3 5.2 5.5 5.2 7 6.2 7 8 7 11.5 1.6 12 0 9",
    "4": "M5.4 11V0L0 7.8H7.4",
    "5": "M6.4 0H1.2L.6 5C3 3.3 7 4 7 7.4 7 11.4 1.8 12 0 9.2",
    "6": "M6 .7C2.6-1.2 0 1.8 0 6.6 0 12.4 7 12 7 7.6 7 3.4 1.2 3.2 0 7",
    "7": "M0 0H7C4.6 3.4 3 7 2.6 11",
    "8": "M3.5 5C-.6 5-.6 0 3.5 0S7.6 5 3.5 5C-1.2 5-1.2 11 3.5 11S8.2 5 3.5 5Z",
    "9": "M1 10.3C4.4 12.2 7 9.2 7 4.4 7-1.4 0-1 0 3.4 0 7.6 5.8 7.8 7 4",
    "A": "M-.2 11 3.7 0 7.6 11M1.2 7.6H6.2",
    "C": "M7.2 1.8C4.6-1.6 0 0 0 5.5S4.6 12.6 7.2 9.2",
    "F": "M.4 11V0H6.8M.4 5.3H5.6",
    "J": "M5.4 0V7.6C5.4 12 .2 12 0 8.2",
    "K": "M.4 0V11M6.8 0 .4 6.8M2.8 4.6 7.2 11",
    "Q": "M3.8 0C-1.3 0-1.3 11 3.8 11S8.9 0 3.8 0ZM4.4 8 8 11.8",
    "R": "M.4 11V0H3.4C7.8 0 7.8 5.8 3.4 5.8H.4M3.6 5.8 7 11",
    "=": "M1 4H6M1 7.6H6",
}
_ADVANCE, _ADVANCE_OF_ONE = 9.6, 6.0


def _advance(character: str) -> float:
    return _ADVANCE_OF_ONE if character == "1" else _ADVANCE


def lettering_width(text: str) -> float:
    return sum(map(_advance, text))


def lettering(text: str, ink: str) -> str:
    """Draw a few characters from the origin rightwards."""
    strokes = [
        placed(f'<path d="{_STROKES[character]}" fill="none"/>', lettering_width(text[:place]), 0)
        for place, character in enumerate(text)
    ]
    return outlined(*strokes, ink=ink, width=1.9)
