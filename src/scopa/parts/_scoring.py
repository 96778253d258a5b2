"""The built-in scoring parts, apart from the primiera and its relatives."""

from collections.abc import Sequence
from typing import Any

import attrs

from scopa._cards import COINS_MASK, Cards, CardSet, Style, Suit, as_set, from_mask
from scopa._checks import count_of, join_words
from scopa._errors import RulesError
from scopa._plugins import Category, Configurable, ScoringRule, between, flag, named


def contest(
    name: str, keys: Sequence[Any], counts: Sequence[int], cards: Sequence[CardSet] = ()
) -> Category:
    """One point for the side alone with the best key. A side with a false key is not in it."""
    best, points = max(keys), [0] * len(keys)
    tied = keys.count(best) > 1
    if best and not tied:
        points[keys.index(best)] = 1
    return Category(
        name=name,
        points=tuple(points),
        counts=tuple(counts),
        cards=tuple(cards),
        tied=tied and bool(best),
    )


@attrs.frozen(repr=False)
class Scopas(Configurable, ScoringRule):
    """Each scopa scores one point.

    Examples:
        >>> scopa.score_piles(["7D 7H 2D 2H", None], scopas=[2, 1]).category("scopas").points
        (2, 1)
    """

    name = "scopas"

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """A point for each scopa."""
        return Category(name=self.name, points=tuple(scopas), counts=tuple(scopas))

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The number of scopas."""
        return count_of(category.counts[side], "scopa")


@attrs.frozen(repr=False)
class MostCards(Configurable, ScoringRule):
    """The side alone with the most cards scores one point.

    Examples:
        >>> scopa.score_piles(["7D 7H", None]).category("cards").counts
        (2, 38)
    """

    name = "cards"

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """A point for the largest pile."""
        counts = [len(pile) for pile in piles]
        return contest(self.name, counts, counts)

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The size of the pile."""
        return count_of(category.counts[side], "card")


@attrs.frozen(repr=False)
class MostCoins(Configurable, ScoringRule):
    """The side alone with the most coins scores one point.

    Examples:
        >>> scopa.score_piles(["7D 7H", None]).category("coins").counts
        (1, 9)
    """

    name = "coins"

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """A point for the most coins."""
        counts = [(pile._mask & COINS_MASK).bit_count() for pile in piles]
        return contest(self.name, counts, counts)

    def title(self, style: Style) -> str:
        """The suit, as the deck calls it."""
        return Suit.COINS.label(style).capitalize()

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The number of coins."""
        return count_of(category.counts[side], "card")

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        return f"The side alone with the most {Suit.COINS.label(style)} scores one point."


def _bonus_cards(cards: Cards) -> CardSet:
    return as_set(cards, "Bonus.cards")


@attrs.frozen(repr=False)
class Bonus(Configurable, ScoringRule):
    """Points, or the match, for the side that captures all of some cards.

    Args:
        name: The category's name.
        cards: The cards that one side must hold.
        points: What they score.
        wins_match: Whether they also win the match outright.

    Raises:
        RulesError: There are no cards, or nothing is won.

    Examples:
        >>> rules = variants.SCOPA.with_scoring(parts.Bonus("rosmarino", "JS"))
        >>> scopa.score_piles(["JS AS", None], rules=rules).category("rosmarino").points
        (1, 0)
    """

    name: str = attrs.field(validator=named)
    cards: CardSet = attrs.field(converter=_bonus_cards)
    points: int = attrs.field(default=1, kw_only=True, validator=between(0, 1000))
    wins_match: bool = attrs.field(default=False, kw_only=True, validator=flag)

    def __attrs_post_init__(self) -> None:
        if not self.cards or not (self.points or self.wins_match):
            raise RulesError(f"the bonus {self.name!r} needs cards, and points or wins_match")

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """The points for whoever holds every one of the cards."""
        held = [pile & self.cards for pile in piles]
        has_all = [cards._mask == self.cards._mask for cards in held]
        return Category(
            name=self.name,
            points=tuple([self.points * complete for complete in has_all]),
            counts=tuple(map(len, held)),
            cards=tuple(held),
            outright_winner=has_all.index(True) if self.wins_match and any(has_all) else None,
        )

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The cards held, or how many of them."""
        if len(self.cards) > 3:
            return f"{category.counts[side]} of {len(self.cards)}"
        return ScoringRule.explain(self, category, side, style)

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        cards = join_words(f"the {card.name(style)}" for card in self.cards)
        if self.cards._mask == COINS_MASK:
            cards = f"all ten {Suit.COINS.label(style)}"
        prizes = [f"scores {count_of(self.points, 'point')}"] * bool(self.points)
        prizes += ["wins the match outright"] * self.wins_match
        return f"{self.title(style)}: the side that captures {cards} {join_words(prizes)}."


@attrs.frozen(kw_only=True, repr=False)
class Napola(Configurable, ScoringRule):
    """An unbroken run of coins from the ace, at least three long, scores its length.

    Args:
        cap: The most that the run scores, from 3 to 10.
        name: The category's name. Cirulla calls it `"piccola"`.

    Examples:
        >>> rules = variants.NAPOLA.with_scoring(parts.Napola(cap=4))
        >>> scopa.score_piles(["AD 2D 3D 4D 5D", None], rules=rules).category("napola").points
        (4, 0)
    """

    cap: int = attrs.field(default=10, validator=between(3, 10))
    name: str = attrs.field(default="napola", validator=named)

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """The length of each side's run."""
        gaps = [COINS_MASK & ~pile._mask for pile in piles]
        runs = tuple(from_mask(COINS_MASK & (gap & -gap) - 1) for gap in gaps)
        points = tuple(min(len(run), self.cap) if len(run) >= 3 else 0 for run in runs)
        return Category(name=self.name, points=points, counts=tuple(map(len, runs)), cards=runs)

    def explain(self, category: Category, side: int, style: Style) -> str:
        """How far the run goes."""
        run = category.cards[side]
        return f"a run of {len(run)}, to the {max(run).name(style)}" if run else ""

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        return (
            f"{self.title(style)}: an unbroken run of {Suit.COINS.label(style)} from the ace, at "
            f"least three long, scores a point a card{f', up to {self.cap}' * (self.cap < 10)}."
        )
