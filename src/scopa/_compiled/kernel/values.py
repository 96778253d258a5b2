"""What cards count for in captures, with the matta at whatever value it has."""

from typing import NamedTuple

from scopa._compiled.jit import inner, lowest


class Matta(NamedTuple):
    """The wild card, where it stands for a value."""

    card: int  # As a mask.
    value: int


NO_MATTA = Matta(0, 0)
"""Every card counts at face value. Being a constant, it costs nothing once compiled."""


@inner
def face_value(card: int) -> int:
    return (card >> 2) + 1


@inner
def of_rank(rank: int) -> int:
    """The four cards of a rank from 1 to 10."""
    return 0b1111 << 4 * (rank - 1)


@inner
def value_of(card: int, matta: Matta) -> int:
    return matta.value if 1 << card & matta.card else face_value(card)


@inner
def of_value(value: int, matta: Matta) -> int:
    """The cards that count for this value."""
    others = of_rank(value) & ~matta.card
    return others | matta.card if matta.value == value else others


@inner
def under_value(value: int, matta: Matta) -> int:
    """The cards that count for less than this value."""
    others = ((1 << 4 * (value - 1)) - 1) & ~matta.card
    return others | matta.card if matta.value < value else others


@inner
def without_lowest(cards: int) -> int:
    return cards & (cards - 1)


@inner
def only_lowest(cards: int) -> int:
    return cards & -cards


@inner
def total_of(cards: int) -> int:
    """The sum of the face values."""
    total = 0
    while cards:
        total += face_value(lowest(cards))
        cards = without_lowest(cards)
    return total


@inner
def total_with(cards: int, matta: Matta) -> int:
    others = total_of(cards & ~matta.card)
    return others + matta.value if cards & matta.card else others
