"""A move, and its notation."""

from __future__ import annotations

import re
from dataclasses import dataclass

from scopa._core.cards import vocabulary
from scopa._core.cards.alphabets import Notation, notation_of
from scopa._core.cards.card import DECK, Card, as_card
from scopa._core.cards.cardset import EMPTY, Cards, CardSet, as_set
from scopa._core.cards.names import Style
from scopa._core.cards.notation import normalise, read_card, read_cards, require_one_alphabet
from scopa._core.cards.spelling import canonical, short_form
from scopa._core.checks import require_int, short_repr
from scopa._core.errors import NotationError
from scopa._core.notebook import Pictured
from scopa._core.words.phrases import phrase, say

# An x, unless it ends "six", "deux", "dix" or "carreaux".
_TAKES = r"(?<!\bsi)(?<!\bdi)(?<!\bdeu)(?<!\bcarreau)x|×"
_END_MARKS = "#!*. \t\r\n"  # A full stop, or what other programs put after a scopa.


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
            raise _takes_itself(self.card, None)

    @staticmethod
    def parse(text: str, *, style: Style | None = None) -> Move:
        """Read a move: `7D` lays a card down, `7Dx3H+4S` captures, `3C@2` sets the matta to 2.

        Args:
            text: The move, with each card in any form that `Card.parse` reads.
            style: Read that deck's own letters and numbers.

        Returns:
            The move. It need not be legal anywhere.

        Raises:
            NotationError: The text is not a move.

        Examples:
            >>> scopa.Move.parse("settebello x 4♠ + 3♥")
            Move.parse('7Dx3H+4S')
        """
        return read_move(text, notation_of(style))

    def __str__(self) -> str:
        takes = "x" + "+".join(map(str, self.captures)) if self.captures else ""
        return f"{self.card}{takes}{'' if self.wild is None else f'@{self.wild}'}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        same_cards = self.captures._mask == other.captures._mask
        return same_cards and self.card.index == other.card.index and self.wild == other.wild

    def __hash__(self) -> int:
        return hash((self.card.index, self.captures._mask, self.wild or 0))


def read_move(text: str, notation: Notation) -> Move:
    played, groups, wild = split_move(text, notation)
    card = DECK[read_card(played, notation)]
    captures = [DECK[index] for index in read_cards(",".join(groups), notation)]
    require_one_alphabet([played, *groups], notation)
    if card in captures:
        raise _takes_itself(card, notation.deck)
    return Move(card, captures, wild=wild)


def split_move(text: str, notation: Notation) -> tuple[str, list[str], int | None]:
    """The words for the card played, those for the cards taken, and the matta's value."""
    rest, lays = without_lay(normalise(text, notation.deck))
    play, at, wild = rest.rstrip(_END_MARKS).partition("@")
    if at and not re.fullmatch(r"[1-9]|10", wild.strip()):
        raise NotationError(
            phrase("@ must be followed by a value from 1 to 10, not {text}", text=short_repr(wild))
        )
    played, *taken = _around_the_verb(play.rstrip(_END_MARKS))
    groups = _unbracketed(taken[0].strip()).split("+") if taken else []
    if len(taken) > 1 or not all(group.strip(" ,;\t\r\n") for group in groups):
        raise NotationError(
            phrase(
                "{text} is not a move: write it as {lay} or {take}",
                text=short_repr(text),
                lay=card_text(Card.parse("7D"), notation.own_style),
                take=move_text(Move("7D", "3H 4S"), notation.own_style),
            )
        )
    if lays and groups:
        raise NotationError(phrase("a card that is laid down takes nothing"))
    return played, groups, int(wild) if at else None


def _around_the_verb(text: str) -> list[str]:
    """The words for the card played, and then what follows each x or each verb for taking."""
    # Translators: the verb that a player types between a card and those that it takes.
    verb = say("takes")
    takes = rf"\b(?:{vocabulary.AND})?(?:{vocabulary.TAKES}|{re.escape(normalise(verb))})\b"
    if backwards := re.fullmatch(rf"\s*{takes}(.+?) (?:{vocabulary.WITH})\b(.+)", text):
        return [backwards[2], backwards[1]]
    return re.split(f"{_TAKES}|{takes}", re.sub(rf"^\s*(?:{vocabulary.PLAYS})\s", "", text))


def without_lay(text: str) -> tuple[str, bool]:
    """Take off the verb that lays a card down, in English or the language in force."""
    verb = normalise(say("lay {move}", move="")).strip()
    rest = re.sub(rf"^\s*(lay|{re.escape(verb)})\s+", "", text)
    return rest, rest != text


def _unbracketed(text: str) -> str:
    return text[1:-1] if text[:1] + text[-1:] in ("()", "[]") else text


def _takes_itself(card: Card, style: Style | None) -> NotationError:
    message = phrase(
        "{card} is named twice: a card cannot take itself", card=card_text(card, style)
    )
    return NotationError(message)


def card_text(card: Card, style: Style | None) -> str:
    """A card in a deck's short form or, with no deck, in the canonical letters."""
    return canonical(card.index) if style is None else short_form(card.index, style)


def move_text(move: Move, style: Style | None) -> str:
    """A move, with its cards as `card_text` writes them."""
    if style is None:
        return str(move)
    text = card_text(move.card, style)
    if move.captures:
        text += " × " + "+".join(card_text(card, style) for card in move.captures)
    return text if move.wild is None else f"{text} @{move.wild}"


def trusted_move(card: Card, captures: CardSet) -> Move:
    """A move from parts that need no checking."""
    move = object.__new__(Move)
    object.__setattr__(move, "card", card)
    object.__setattr__(move, "captures", captures)
    object.__setattr__(move, "wild", None)
    return move
