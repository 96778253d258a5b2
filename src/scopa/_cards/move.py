"""A move, and its notation."""

from __future__ import annotations

import re
from dataclasses import dataclass

from scopa._cards.card import Card, as_card
from scopa._cards.cardset import EMPTY, Cards, CardSet, as_set
from scopa._cards.names import Style
from scopa._cards.notation import normalise
from scopa._checks import require_int, short_repr
from scopa._errors import NotationError
from scopa._notebook import Pictured

_TAKES = re.compile(r"(?<!\bsi)x|×|\btakes\b")  # not the x of "six"


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Move(Pictured):
    """A card played, and the table cards that it takes.

    Args:
        card: The card from the hand.
        captures: The cards taken, in any order. None at all lays the card down.
        wild: The value chosen for Cirulla's matta. It is given only where there is a choice.

    Raises:
        NotationError: A card is named twice.

    Examples:
        >>> move = scopa.Move("7D", "4S 3H")
        >>> str(move), len(move.captures)
        ('7Dx3H+4S', 2)
    """

    card: Card
    captures: CardSet
    wild: int | None

    def __init__(
        self, card: Card | str, captures: Cards = EMPTY, *, wild: int | None = None
    ) -> None:
        object.__setattr__(self, "card", as_card(card, "card"))
        object.__setattr__(self, "captures", as_set(captures, "captures"))
        object.__setattr__(self, "wild", None if wild is None else require_int(wild, "wild", 1, 10))
        if self.card in self.captures:
            raise NotationError(f"{self.card} is named twice: a card cannot take itself")

    @staticmethod
    def parse(text: str, *, style: Style | None = None) -> Move:
        """Read a move: `7D` lays a card down, `7Dx3H+4S` captures, `3C@2` sets the matta to 2.

        Args:
            text: The move, with each card in any form that `Card.parse` reads.
            style: Read that deck's own letters and numbers.

        Raises:
            NotationError: The text is not a move.

        Examples:
            >>> scopa.Move.parse("settebello x 4♠ + 3♥")
            Move.parse('7Dx3H+4S')
        """
        play, at, wild = normalise(text).partition("@")
        if at and not re.fullmatch(r"\s*([1-9]|10)\s*", wild):
            raise NotationError(
                f"@ must be followed by a value from 1 to 10, not {short_repr(wild)}"
            )
        card, *taken = _TAKES.split(play)
        groups = taken[0].split("+") if taken else []
        if len(taken) > 1 or not all(group.strip(" ,;\t\r\n") for group in groups):
            raise NotationError(f"{short_repr(text)} is not a move: write it as 7D or 7Dx3H+4S")
        return Move(
            Card.parse(card, style=style),
            CardSet.parse(",".join(groups), style=style),
            wild=int(wild.strip()) if at else None,
        )

    def __str__(self) -> str:
        takes = "x" + "+".join(map(str, self.captures)) if self.captures else ""
        return f"{self.card}{takes}{'' if self.wild is None else f'@{self.wild}'}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def _picture_subject(self) -> object:
        return [self.card, *self.captures]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        same_cards = self.captures._mask == other.captures._mask
        return same_cards and self.card.index == other.card.index and self.wild == other.wild

    def __hash__(self) -> int:
        return hash((self.card.index, self.captures._mask, self.wild or 0))


def trusted_move(card: Card, captures: CardSet) -> Move:
    """A move from parts that need no checking."""
    move = object.__new__(Move)
    object.__setattr__(move, "card", card)
    object.__setattr__(move, "captures", captures)
    object.__setattr__(move, "wild", None)
    return move
