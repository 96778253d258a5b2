"""The extension points for play and scoring. The built-in parts implement them too.

A method that may ask for `facts` ends in `*more: Any, **named: Any`, which tells type checkers
that an override is free to add a parameter.
"""

import dataclasses
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

import attrs

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.names import Style
from scopa._core.cards.wording import card_name
from scopa._core.plugins.wrapping import wrapped_by
from scopa._core.words.phrases import capitalised, comma_list, marked, say

# The game's own words, which a language may spell in its own way.
_TITLES = (
    marked("Settebello"),
    marked("Primiera"),
    marked("Setenta"),
    marked("Barmila"),
    marked("Napola"),
    marked("Re bello"),
    marked("Grande"),
    marked("Piccola"),
    marked("Cappotto"),
)


def title_of(name: str) -> str:
    title = capitalised(name)
    return say(title) if title in _TITLES else title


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
        """The rule in plain words, for `Rules.describe`.

        Args:
            style: The deck. `scopa.current_language()` gives the reader's language.

        Returns:
            A paragraph. By default, the first of the class's docstring.
        """
        name, paragraph = type(self).__name__, (type(self).__doc__ or "").split("\n\n")[0]
        written = paragraph and not paragraph.startswith(f"{name}(")  # Not a dataclass's own.
        if not written:
            return say("A house rule applies: {name}.", name=name)
        return " ".join(paragraph.split())

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed.

        Args:
            **changes: New values, by name.

        Returns:
            The copy.
        """
        part: Any = self
        copy: Any = attrs.evolve if attrs.has(type(part)) else dataclasses.replace
        changed: Self = copy(part, **changes)
        return changed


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
    def captures(
        self, card: Card, table: Sequence[Card], *more: Any, **named: Any
    ) -> Iterable[Iterable[Card]]:
        """The groups that the card may take.

        Args:
            card: The card played.
            table: The cards on the table.
            *more: Nothing, unless your method adds the parameter `facts`.
            **named: Likewise.

        Returns:
            The groups, in any order. With none the card stays on the table. An empty group lets
            it stay by choice. On an empty table, the group `[card]` sends it to the pile alone.
        """

    def is_scopa(self, card: Card, table: Sequence[Card], *more: Any, **named: Any) -> bool:
        """Whether the card scores a scopa by taking the whole table.

        Args:
            card: The card played.
            table: The cards that it takes.
            *more: Nothing, unless your method adds the parameter `facts`.
            **named: Likewise.

        Returns:
            By default `True`, unless a part that this one wraps says not. `LastPlay` still decides
                about the round's last play.
        """
        return all(inner.is_scopa(card, table) for inner in wrapped_by(self, CaptureRule))

    def objection(
        self, card: Card, table: Sequence[Card], taken: Sequence[Card], *more: Any, **named: Any
    ) -> str:
        """Why a move was refused.

        Args:
            card: The card played.
            table: The cards on the table.
            taken: Those that the player tried to take.
            *more: Nothing, unless your method adds the parameter `facts`.
            **named: Likewise.

        Returns:
            A clause for the player. By default it is empty.
        """
        return ""


class ScoringRule(Part, Protocol):
    """Awards one category of points. Inherit from it, set `name` and write `score`.

    Attributes:
        name (str): The category's name, unique within the rules. A class attribute will do.
        scores_in_play (bool): Whether `events` reports each change in its points as `Scored`. If
            you do not set it, that is so when `score` asks for `facts`.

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

    name: Any  # Text. Only `Any` lets type checkers take a class attribute, field or property.

    @abstractmethod
    def score(
        self, piles: Sequence[CardSet], scopas: Sequence[int], *more: Any, **named: Any
    ) -> Category | Sequence[int]:
        """Award the points. Running counts and bots ask about unfinished rounds too.

        Args:
            piles: The captured cards, by side.
            scopas: The number of scopas, by side.
            *more: Nothing, unless your method adds the parameter `facts`.
            **named: Likewise.

        Returns:
            Points by side, or a `Category` to show the count or award the match outright.
        """

    def title(self, style: Style) -> str:
        """The category's heading on a score sheet.

        Args:
            style: The deck.

        Returns:
            By default, its name.
        """
        return title_of(self.name)

    def explain(self, category: Category, side: int, style: Style) -> str:
        """What was counted for one side.

        Args:
            category: What `score` gave.
            side: The side.
            style: The deck.

        Returns:
            A few words. By default, the side's cards or else its count.
        """
        if category.cards:
            return comma_list(card_name(card, style) for card in category.cards[side])
        return str(category.counts[side]) if category.counts else ""


class DeclarationRule(Part, Protocol):
    """Scores fresh hands, which are then shown. Inherit from it and write `points`.

    Attributes:
        wild_card (Card | None): A card that is tried at every `value` from 1 to 10. By default
            there is none.
        optional (bool): Whether a hand scores only if its player chooses to `"declare"` it. By
            default it is declared with its first card.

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

    wild_card: Any = None
    optional: Any = False

    @abstractmethod
    def points(self, hand: Sequence[Card], *more: Any, **named: Any) -> int:
        """What a fresh hand scores.

        Args:
            hand: The cards, with any wild card at the value being tried.
            *more: Nothing, unless your method adds the parameter `facts`.
            **named: Likewise.

        Returns:
            The points, or 0 if it is not declared.
        """

    def why_declared(self, hand: Sequence[Card]) -> str:
        """Why a declared hand scores.

        Args:
            hand: The cards, with any wild card at its value.

        Returns:
            A few words for the players, such as "three of a kind". By default, none.
        """
        return ""


class EndRule(Part, Protocol):
    """Decides when the match is won. Inherit from it and write `winner`.

    Attributes:
        lowest_wins (bool): Whether points are to be avoided. By default they are not.
        claim (bool): Whether the seat to play may end the match by the choice `"claim"`. Its side
            wins if `claim_holds`, and otherwise loses. By default it may not.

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

    lowest_wins: Any = False
    claim: Any = False

    @abstractmethod
    def winner(self, totals: Sequence[int], *more: Any, **named: Any) -> int | None:
        """Who has won the match. It is asked after each round.

        Args:
            totals: The match totals, by side.
            *more: Nothing, unless your method adds the parameter `facts`.
            **named: Likewise.

        Returns:
            The side, or `None` to play on.
        """

    def claim_holds(self, totals: Sequence[int], side: int) -> bool:
        """Whether a side that claims the match wins it.

        Args:
            totals: The match totals, with the `certain_points` of that side alone added.
            side: The side that claims.

        Returns:
            By default, whether it is the `winner` at these totals.
        """
        return self.winner(totals) == side
