"""The four extension points. The built-in parts implement them too."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from scopa._cards import Card, CardSet, Style


@dataclass(frozen=True, kw_only=True)
class Category:
    """What one scoring part made of a round. Every tuple is by side.

    Attributes:
        name: The part's name, such as `"primiera"`. It is filled in for your own parts.
        points: The points awarded.
        counts: What was counted, such as cards or primiera totals. May be empty.
        cards: The cards behind each count. May be empty.
        tied: Whether nobody scored because the lead was shared.
        outright_winner: The side that wins the match, whatever the totals, if any does.

    Examples:
        >>> coins = scopa.score_piles(["AD 2D 3D 4D 5D", None]).category("coins")
        >>> coins.counts, coins.points, coins.tied
        ((5, 5), (0, 0), True)
    """

    name: str = ""
    points: tuple[int, ...]
    counts: tuple[int, ...] = ()
    cards: tuple[CardSet, ...] = ()
    tied: bool = False
    outright_winner: int | None = None


class Part(Protocol):
    """What all rule parts share."""

    def describe(self, style: Style) -> str:
        """The rule in plain words. By default, the first paragraph of the class's docstring."""
        name, paragraph = type(self).__name__, (type(self).__doc__ or "").split("\n\n")[0]
        written = paragraph and not paragraph.startswith(f"{name}(")  # Not a dataclass's own.
        return " ".join(paragraph.split()) if written else f"A house rule applies: {name}."


class CaptureRule(Part, Protocol):
    """Decides what a played card takes. Inherit from it and write `captures`.

    Answers are cached, so they must depend on the arguments alone. Read a card's `value`, not
    its `rank`, and a wild card will count as what it stands for. With another value it does not
    equal the plain card, though a `CardSet` takes it as that card.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass(frozen=True)
        ... class SameSuit(parts.CaptureRule):
        ...     def captures(self, card, table):
        ...         return [[other] for other in table if other.suit == card.suit]
        >>> scopa.captures("7D", "AD 7H", variants.SCOPA.replace(capture=SameSuit()))
        (CardSet.parse('AD'),)
    """

    @abstractmethod
    def captures(self, card: Card, table: Sequence[Card]) -> Iterable[Iterable[Card]]:
        """The groups that the card may take, in any order.

        With no group the card stays on the table. An empty group lets it stay by choice.
        """

    def is_scopa(self, card: Card, table: Sequence[Card]) -> bool:
        """Whether the card scores a scopa by taking this whole table. By default it does."""
        return True

    def objection(self, card: Card, table: Sequence[Card], taken: Sequence[Card]) -> str:
        """Why the card may not take these cards, as a clause for the player. May be empty."""
        return ""


class ScoringRule(Part, Protocol):
    """Awards one category of points. Inherit from it, set `name` and write `score`.

    Attributes:
        name (str): The category's name, unique within the rules. A class attribute will do.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass(frozen=True)
        ... class Kings(parts.ScoringRule):
        ...     name = "kings"
        ...     def score(self, piles, scopas):
        ...         return [len(pile.of_rank(10)) for pile in piles]
        >>> rules = variants.SCOPA.with_scoring(Kings())
        >>> scopa.score_piles(["KD", None], rules=rules).category("kings").points
        (1, 3)
    """

    # Type checkers need properties, to allow frozen parts. At run time, a dataclass would take a
    # property for a field's default.
    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...
    else:
        name: str

    @abstractmethod
    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category | Sequence[int]:
        """Points by side, or a `Category` to show the count or award the match outright.

        It is also asked about unfinished rounds, for running counts and by the bots.
        """

    def title(self, style: Style) -> str:
        """The category's heading on a score sheet. By default, its name."""
        return self.name[:1].upper() + self.name[1:]

    def explain(self, category: Category, side: int, style: Style) -> str:
        """What was counted for one side. By default, its cards or else its count."""
        if category.cards:
            return ", ".join(card.name(style) for card in category.cards[side])
        return str(category.counts[side]) if category.counts else ""


class DeclarationRule(Part, Protocol):
    """Scores fresh hands, which are then shown. Inherit from it and write `points`.

    Attributes:
        wild_card (Card | None): A card that is tried at every `value` from 1 to 10. By default
            there is none.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass(frozen=True)
        ... class Flush(parts.DeclarationRule):
        ...     def points(self, hand):
        ...         return 2 if len({card.suit for card in hand}) == 1 else 0
        >>> state = scopa.position(variants.SCOPA.replace(declarations=Flush()), rest="stock",
        ...                        hands=["AS 2S 3S", "KD KH KS"], table="4D 5D 6D 7D")
        >>> scopa.tally(scopa.apply(state, scopa.Move("AS"))).points
        (2, 0)
    """

    @abstractmethod
    def points(self, hand: Sequence[Card]) -> int:
        """What a fresh hand scores, or 0 if it is not declared."""

    if TYPE_CHECKING:

        @property
        def wild_card(self) -> Card | None:
            return None
    else:
        wild_card = None


class EndRule(Part, Protocol):
    """Decides when the match is won. Inherit from it and write `winner`.

    Attributes:
        lowest_wins (bool): Whether points are to be avoided. By default they are not.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass(frozen=True)
        ... class FiveClear(parts.EndRule):
        ...     def winner(self, totals):
        ...         second, first = sorted(totals)[-2:]
        ...         return totals.index(first) if first - second >= 5 else None
        >>> variants.SCOPA.replace(end=FiveClear()).winner([1, 6])
        1
    """

    @abstractmethod
    def winner(self, totals: Sequence[int]) -> int | None:
        """The side that has won at these totals, or `None` to play on."""

    if TYPE_CHECKING:

        @property
        def lowest_wins(self) -> bool:
            return False
    else:
        lowest_wins = False
