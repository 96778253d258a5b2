"""The words and marks that text and pictures share."""

import unicodedata
from collections.abc import Sequence

from scopa import Card, Rules, Style, View
from scopa._checks import count_of, require_list

_FACES = {
    "italian": ("F", "C", "R"),
    "french": "JQK",
    "spanish": ("10", "11", "12"),
    "tunisian": "QJK",
}
_SUITS = {"italian": "dcsb", "french": "♦♥♠♣", "spanish": "oceb", "tunisian": "♦♥♠♣"}


def rank_mark(card: Card, style: Style) -> str:
    """What the deck prints in the card's corner."""
    if card.rank > 7:
        return _FACES[style][card.rank - 8]
    return "A" if card.rank == 1 and style != "spanish" else str(int(card.rank))


def short_name(card: Card, style: Style) -> str:
    """A few characters that `Card.parse` reads back, given the same style."""
    return rank_mark(card, style) + _SUITS[style][card.index % 4]


def printable(text: object) -> str:
    """Users' text, without the control characters that a terminal obeys or XML forbids."""
    unsafe = ("Cc", "Cs", "Cn", "Zl", "Zp")
    return "".join("\ufffd" if unicodedata.category(c) in unsafe else c for c in str(text))


def seat_names(rules: Rules, names: Sequence[str] | None) -> list[str]:
    if names is None:
        return [f"Seat {seat}" for seat in range(rules.players)]
    return [printable(name) for name in require_list(names, "names", rules.players)]


def side_names(rules: Rules, names: Sequence[str] | None) -> list[str]:
    if names is None:
        return [f"Side {side}" for side in range(rules.sides)]
    return [
        " & ".join(seat_names(rules, names)[side :: rules.sides]) for side in range(rules.sides)
    ]


def side_summary(view: View, side: int) -> str:
    pile = f"{count_of(len(view.piles[side]), 'card')}, {count_of(view.scopas[side], 'scopa')}"
    return pile if view.totals is None else f"{pile}, match {view.totals[side]}"


def seat_roles(view: View, seat: int) -> str:
    roles = {"dealer": seat == view.dealer, "to play": seat == view.turn and not view.is_over}
    return ", ".join(role for role, holds in roles.items() if holds)


def stock_note(view: View, style: Style) -> str:
    note = f"Stock: {view.stock_size}"
    matta = view.rules.declarations.wild_card if view.rules.declarations else None
    if matta and view.wild and not any(matta in pile for pile in view.piles):
        note += f"; {short_name(matta, style)} counts as {view.wild}"
    return note
