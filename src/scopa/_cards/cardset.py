"""An immutable set of cards: one integer inside, where bit `card.index` stands for the card."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import FrozenInstanceError
from typing import Any, TypeAlias

from scopa._cards.card import DECK, Card, as_card
from scopa._cards.names import Style, Suit
from scopa._cards.notation import read_cards
from scopa._checks import require_int, require_type, wrong_type
from scopa._errors import NotationError
from scopa._notebook import Pictured

Cards: TypeAlias = str | Iterable[Card | str]
"""What functions accept as cards: text, or any iterable of `Card`s or their text.

No card may appear twice.

Examples:
    >>> scopa.primiera("7D 7H") == scopa.primiera(scopa.DECK[24:26])
    True
"""

ALL_MASK = (1 << 40) - 1
COINS_MASK = ALL_MASK // 15


class CardSet(Pictured, Set[Card]):
    """An immutable set of cards, iterated in the order of `DECK`.

    It has the operators of a `frozenset`, and equals and hashes like one with the same cards.

    Args:
        cards: Text, or any iterable of `Card`.

    Examples:
        >>> pile = scopa.CardSet.parse("KS 7D AD")
        >>> print(pile - scopa.CardSet("KS"), len(pile), "7D" in pile)
        AD 7D 3 True
    """

    __slots__ = ("_mask",)
    _mask: int

    def __new__(cls, cards: Cards = ()) -> CardSet:
        return from_mask(mask_of(_each(cards, "cards")))

    @staticmethod
    def parse(text: str, *, style: Style | None = None) -> CardSet:
        """Read cards split by spaces, commas, semicolons or line ends.

        Args:
            text: Each card in any form that `Card.parse` reads.
            style: Read that deck's own letters and numbers.

        Raises:
            NotationError: Something is not a card, or a card is named twice.

        Examples:
            >>> scopa.CardSet.parse("settebello, re di coppe; 1s")
            CardSet.parse('AS 7D KH')
        """
        return from_mask(sum(1 << index for index in read_cards(text, style)))

    def of_suit(self, suit: Suit) -> CardSet:
        """The cards of one suit."""
        shift = "DHSC".index(require_type(suit, Suit, "suit").value)
        return from_mask(self._mask & COINS_MASK << shift)

    def of_rank(self, rank: int) -> CardSet:
        """The cards of one rank, given as a `Rank` or as 1 to 10."""
        return from_mask(self._mask & rank_mask(require_int(rank, "rank", 1, 10)))

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self._mask))

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __bool__(self) -> bool:
        return self._mask != 0

    def __contains__(self, card: object) -> bool:
        if isinstance(card, str):  # Or `"7D" in pile` would be quietly false.
            card = Card.parse(card)
        return isinstance(card, Card) and self._mask >> card.index & 1 == 1

    def __or__(self, other: Set[Card]) -> CardSet:  # type: ignore[override]
        return from_mask(self._mask | _operand(other))

    def __and__(self, other: Set[Card]) -> CardSet:
        return from_mask(self._mask & _operand(other))

    def __sub__(self, other: Set[Card]) -> CardSet:
        return from_mask(self._mask & ~_operand(other))

    def __xor__(self, other: Set[Card]) -> CardSet:  # type: ignore[override]
        return from_mask(self._mask ^ _operand(other))

    def __le__(self, other: Set[Any]) -> bool:
        return not self._mask & ~other._mask if type(other) is CardSet else super().__le__(other)

    def __eq__(self, other: object) -> bool:
        return self._mask == other._mask if type(other) is CardSet else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(cards_in(self._mask)))

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"CardSet.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return from_mask, (self._mask,)

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError("a CardSet cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError("a CardSet cannot be changed")


_new, _set_mask = object.__new__, vars(CardSet)["_mask"].__set__


def from_mask(mask: int) -> CardSet:
    cards = _new(CardSet)
    _set_mask(cards, mask)
    return cards


EMPTY, ALL = from_mask(0), from_mask(ALL_MASK)


def rank_mask(rank: int) -> int:
    return 15 << 4 * (rank - 1)


def mask_of(cards: Iterable[Card]) -> int:
    if type(cards) is CardSet:
        return cards._mask
    mask = 0
    for card in cards:
        mask |= 1 << card.index
    return mask


def cards_in(mask: int) -> list[Card]:
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(DECK[lowest.bit_length() - 1])
        mask ^= lowest
    return cards


def union(sets: Iterable[CardSet]) -> CardSet:
    mask = 0
    for cards in sets:
        mask |= cards._mask
    return from_mask(mask)


def as_sequence(cards: Cards, name: str) -> tuple[Card, ...]:
    """Accept cards from a caller, keeping their order and refusing repeats."""
    found = _each(cards, name)
    if len(found) != mask_of(found).bit_count():
        twice = next(card for card in found if found.count(card) > 1)
        raise NotationError(f"{twice} is named twice in {name}")
    return found


def as_set(cards: Cards, name: str) -> CardSet:
    """Accept cards from a caller, refusing repeats."""
    return cards if type(cards) is CardSet else from_mask(mask_of(as_sequence(cards, name)))


def _each(cards: Cards, name: str) -> tuple[Card, ...]:
    if isinstance(cards, str):
        return tuple(DECK[index] for index in read_cards(cards, None))
    if not isinstance(cards, Iterable):
        raise wrong_type(name, "text or an iterable of Card", cards)
    return tuple(as_card(card, f"each of {name}") for card in cards)


def _operand(other: Set[Card]) -> int:
    if type(other) is CardSet:
        return other._mask
    if not isinstance(other, Set):
        raise wrong_type("the other operand", "a set of cards", other)
    return CardSet(other)._mask
