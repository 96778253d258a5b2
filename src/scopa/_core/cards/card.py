"""One card, and the deck of forty."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache

from scopa._core.cards.alphabets import Notation, notation_of
from scopa._core.cards.names import STYLES, SUIT_LETTERS, Rank, Style, Suit
from scopa._core.cards.notation import read_card
from scopa._core.cards.spelling import canonical, name_in_language, native_name
from scopa._core.checks import require_choice, require_int, require_type, wrong_type
from scopa._core.notebook import Pictured
from scopa._core.words.catalogue import chosen_language

_CANONICAL = [canonical(index) for index in range(40)]


@dataclass(frozen=True, slots=True, repr=False)
class Card(Pictured):
    """One of the forty cards. Cards sort by value, then by suit in the order D, H, S, C.

    Attributes:
        rank: Ace to king.
        suit: Coins, cups, swords or batons.
        value: What it captures with, from 1 to 10.
        index: Its place in `DECK`, from 0 to 39.

    Examples:
        >>> card = scopa.Card(scopa.Rank.SEVEN, scopa.Suit.COINS)
        >>> str(card), card.value, card.name("spanish")
        ('7D', 7, 'siete de oros')
    """

    rank: Rank
    suit: Suit
    value: int = field(init=False)
    index: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        value = require_int(self.rank, "rank", 1, 10)
        suit = SUIT_LETTERS.index(require_type(self.suit, Suit, "suit").value)
        object.__setattr__(self, "rank", Rank(value))
        object.__setattr__(self, "value", value)
        object.__setattr__(self, "index", 4 * (value - 1) + suit)

    @staticmethod
    def parse(text: str, *, style: Style | None = None) -> Card:
        """Read one card: `7d`, `7♦`, `seven of coins`, `sette di denari`, `siete de oros`.

        Args:
            text: The card, in any case.
            style: Read that deck's own letters and numbers. Without it, suits are D, H, S, C.

        Returns:
            The card.

        Raises:
            NotationError: The text is not exactly one card, or could mean two.

        Examples:
            >>> scopa.Card.parse("7C"), scopa.Card.parse("7C", style="italian")
            (Card.parse('7C'), Card.parse('7H'))
        """
        return DECK[read_card(text, notation_of(style))]

    def name(self, style: Style = "italian") -> str:
        """The card's full name, such as `"re di coppe"`.

        Args:
            style: The deck.

        Returns:
            The deck's own name for it or, within a `language` block, that language's.
        """
        style = require_choice(style, "style", STYLES)
        return (name_in_language if chosen_language.get() else native_name)(self.index, style)

    def __str__(self) -> str:
        return _CANONICAL[self.index]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __hash__(self) -> int:
        return self.index

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __le__(self, other: Card) -> bool:
        return self.index <= other.index if isinstance(other, Card) else NotImplemented


DECK: tuple[Card, ...] = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
"""The forty cards in order: `AD AH AS AC 2D` and so on to `KC`.

Examples:
    >>> print(*scopa.DECK[:5])
    AD AH AS AC 2D
"""


def as_card(card: Card | str, name: str, deck: Style | None = None) -> Card:
    """Accept a card or its text. A sign or a name means the card that `deck` prints so."""
    if isinstance(card, Card):
        return DECK[card.index]
    if isinstance(card, str):
        return DECK[read_card(card, Notation(deck))]
    raise wrong_type(name, "a Card or its text", card)


@lru_cache(maxsize=400)
def standing_for(card: Card, value: int) -> Card:
    """A wild card as rule parts see it: the same rank and suit, with another `value`."""
    wild = Card(card.rank, card.suit)
    object.__setattr__(wild, "value", value)
    return wild
