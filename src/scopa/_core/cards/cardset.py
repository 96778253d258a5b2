"""An immutable set of cards: one integer inside, where bit `card.index` stands for the card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import FrozenInstanceError
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import Any, TypeAlias

from scopa._core.cards.alphabets import Notation, notation_of
from scopa._core.cards.card import DECK, Card, as_card
from scopa._core.cards.names import SUIT_LETTERS, Style, Suit
from scopa._core.cards.notation import read_cards, require_one_alphabet
from scopa._core.checks import iterate, require_int, require_type, wrong_type
from scopa._core.errors import NotationError
from scopa._core.notebook import Pictured

Cards: TypeAlias = str | Iterable[Card | str]
"""What functions accept as cards: text, or any iterable of `Card`s or their text.

No card may appear twice.

Examples:
    >>> scopa.primiera("7D 7H") == scopa.primiera(scopa.DECK[24:26])
    True
"""

ALL_MASK = (1 << 40) - 1
COINS_MASK = int("0001" * 10, 2)
_MAX_GIVEN = 1_000_000  # Stops an endless iterator.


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
        return from_mask(mask_of(_each(cards, "cards", None)))

    @staticmethod
    def parse(text: str, *, style: Style | None = None) -> CardSet:
        """Read cards split by spaces, commas, semicolons or line ends.

        Args:
            text: Each card in any form that `Card.parse` reads.
            style: Read that deck's own letters and numbers.

        Returns:
            The set.

        Raises:
            NotationError: Something is not a card, or a card is named twice.

        Examples:
            >>> scopa.CardSet.parse("settebello, re di coppe; 1s")
            CardSet.parse('AS 7D KH')
        """
        return from_mask(sum(1 << index for index in read_cards(text, notation_of(style))))

    def of_suit(self, suit: Suit) -> CardSet:
        """The cards of one suit.

        Args:
            suit: The suit.

        Returns:
            Those of this set.
        """
        shift = SUIT_LETTERS.index(require_type(suit, Suit, "suit").value)
        return from_mask(self._mask & COINS_MASK << shift)

    def of_rank(self, rank: int) -> CardSet:
        """The cards of one rank.

        Args:
            rank: A `Rank`, or 1 to 10.

        Returns:
            Those of this set.
        """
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
        theirs = other._mask if type(other) is CardSet else _operand(other)
        return from_mask(self._mask | theirs)

    def __and__(self, other: Set[Card]) -> CardSet:
        theirs = other._mask if type(other) is CardSet else _operand(other)
        return from_mask(self._mask & theirs)

    def __sub__(self, other: Set[Card]) -> CardSet:
        theirs = other._mask if type(other) is CardSet else _operand(other)
        return from_mask(self._mask & ~theirs)

    def __xor__(self, other: Set[Card]) -> CardSet:  # type: ignore[override]
        theirs = other._mask if type(other) is CardSet else _operand(other)
        return from_mask(self._mask ^ theirs)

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
_get_mask = attrgetter("_mask")


EMPTY = _new(CardSet)
"""The only empty set there is, so a hot line may ask `is EMPTY` and spare a call."""
_set_mask(EMPTY, 0)


def from_mask(mask: int) -> CardSet:
    if not mask:
        return EMPTY
    cards = _new(CardSet)
    _set_mask(cards, mask)
    return cards


ALL, COINS = from_mask(ALL_MASK), from_mask(COINS_MASK)
_recurring = lru_cache(maxsize=1 << 12)(from_mask)  # Finding a hand beats building it.


def with_card(cards: CardSet, card: Card) -> CardSet:
    grown = _new(CardSet)
    _set_mask(grown, cards._mask | 1 << card.index)
    return grown


def without_card(hand: CardSet, card: Card) -> CardSet:
    return _recurring(hand._mask & ~(1 << card.index))


def capture(card: Card, taken: CardSet, table: CardSet, pile: CardSet) -> tuple[CardSet, CardSet]:
    """The table and the pile, once a card has taken some of the table."""
    won = taken._mask | 1 << card.index
    return from_mask(table._mask & ~won), from_mask(pile._mask | won)


def deal_round_robin(cards: Sequence[Card | None], hands: int, first: int) -> tuple[CardSet, ...]:
    """Share cards out one at a time from the hand numbered `first`, leaving out unknown ones."""
    masks = [0] * hands
    for turn, card in enumerate(cards, first):
        if card is not None:
            masks[turn % hands] |= 1 << card.index
    return tuple(map(from_mask, masks))


def first_of_each_suit(cards: CardSet, ranks: Iterable[int]) -> list[Card]:
    """Each suit's card whose rank comes first in an order of preference. They keep that order."""
    found: list[Card] = []
    left = cards._mask
    for rank in ranks:
        if not left:
            break
        if held := left & rank_mask(rank):
            found += cards_in(held)
            suits = held >> 4 * (rank - 1)
            left &= ~(suits * COINS_MASK)  # Multiplying repeats the four suit bits at every rank.
    return found


def below_first_gap(cards: CardSet, series: CardSet) -> CardSet:
    """The cards of a series, from its lowest up to the first that is missing from `cards`."""
    missing = series._mask & ~cards._mask
    lowest_missing = missing & -missing
    return from_mask(series._mask & (lowest_missing - 1))


def rank_mask(lowest: int, highest: int | None = None) -> int:
    """The cards of one rank, or of all from the lowest to the highest."""
    up_to_highest = (1 << 4 * (lowest if highest is None else highest)) - 1
    below_lowest = (1 << 4 * (lowest - 1)) - 1
    return up_to_highest & ~below_lowest


def mask_of(cards: Iterable[Card]) -> int:
    if type(cards) is CardSet:
        return cards._mask
    mask = 0
    for card in cards:
        mask |= 1 << card.index
    return mask


def _every_subset(cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    subsets: list[tuple[Card, ...]] = [()]
    for card in cards:
        subsets += [(*subset, card) for subset in subsets]
    return subsets


# The cards that each value of each of a mask's five bytes stands for.
_BYTES = [_every_subset(DECK[first : first + 8]) for first in range(0, 40, 8)]


def cards_in(mask: int) -> list[Card]:
    a, b, c, d, e = mask.to_bytes(5, "little")
    return [*_BYTES[0][a], *_BYTES[1][b], *_BYTES[2][c], *_BYTES[3][d], *_BYTES[4][e]]


def is_in_either(card: Card, first: CardSet, second: CardSet) -> bool:
    return (first._mask | second._mask) >> card.index & 1 == 1


def masks_of(sets: Iterable[CardSet]) -> Iterator[int]:
    return map(_get_mask, sets)


def sizes_of(sets: Iterable[CardSet]) -> tuple[int, ...]:
    return tuple([cards._mask.bit_count() for cards in sets])


def union(sets: Iterable[CardSet]) -> CardSet:
    mask = 0
    for cards in sets:
        mask |= cards._mask
    return from_mask(mask)


def as_sequence(cards: Cards, name: str, deck: Style | None = None) -> tuple[Card, ...]:
    """Accept cards from a caller, keeping their order and refusing repeats."""
    found = _each(cards, name, deck)
    if len(found) != mask_of(found).bit_count():
        twice = Counter(found).most_common(1)[0][0]
        raise NotationError(f"{twice} is named twice in {name}", field=name)
    return found


def as_set(cards: Cards, name: str, deck: Style | None = None) -> CardSet:
    """Accept cards from a caller, refusing repeats."""
    return cards if type(cards) is CardSet else from_mask(mask_of(as_sequence(cards, name, deck)))


def _each(cards: Cards, name: str, deck: Style | None) -> tuple[Card, ...]:
    if isinstance(cards, str):
        return tuple(DECK[index] for index in read_cards(cards, Notation(deck)))
    given = list(islice(iterate(cards, name, "text or an iterable of Card"), _MAX_GIVEN + 1))
    found = tuple([as_card(card, f"each of {name}", deck) for card in given])
    if len(found) > _MAX_GIVEN:
        raise NotationError(f"{name} has more than {_MAX_GIVEN} entries", field=name)
    if texts := {card: None for card in given if isinstance(card, str)}:
        require_one_alphabet(texts, Notation(deck))
    return found


def _operand(other: Set[Card]) -> int:
    if not isinstance(other, Set):
        raise wrong_type("the other operand", "a set of cards", other)
    return CardSet(other)._mask
