"""The built-in scoring parts, apart from the primiera and its relatives."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import attrs

from scopa._core.cards.cardset import ALL, COINS, Cards, CardSet, as_set, below_first_gap, sizes_of
from scopa._core.cards.names import Style, Suit, suit_name
from scopa._core.cards.wording import (
    cards_text,
    points_text,
    sweep_word,
    sweeps_text,
    sweeps_title,
    the_cards,
)
from scopa._core.errors import RulesError
from scopa._core.plugins.options import (
    Configurable,
    IsName,
    as_suit,
    built_in,
    category_name,
    flag,
    number,
)
from scopa._core.plugins.protocols import Category, ScoringRule, title_of
from scopa._core.words.phrases import capitalised, marked, printable, say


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


# The same few counts come up round after round, and finding a category beats building it.
@lru_cache(maxsize=1024)
def _most(name: str, counts: tuple[int, ...]) -> Category:
    return contest(name, counts, counts)


@lru_cache(maxsize=1024)
def _point_each(name: str, counts: tuple[int, ...]) -> Category:
    return Category(name=name, points=counts, counts=counts)


@built_in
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
        return _point_each(self.name, tuple(scopas))

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The number of scopas."""
        return sweeps_text(category.counts[side], style)

    def title(self, style: Style) -> str:
        """What players of the deck call their sweeps."""
        return sweeps_title(style)

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        return say("Each {sweep} scores one point.", sweep=sweep_word(style))


@built_in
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
        return _most(self.name, sizes_of(piles))

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The size of the pile."""
        return cards_text(category.counts[side])

    def title(self, style: Style) -> str:
        """The heading."""
        return say("Cards")

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        return say("The side alone with the most cards scores one point.")


class _NamedBySuit:
    """A `name` that follows the part's suit. As a property, the class itself would have none."""

    def __get__(self, part: "MostCoins | None", owner: type) -> str:
        return (Suit.COINS if part is None else part.suit).name.lower()


@built_in
@attrs.frozen(repr=False)
class MostCoins(Configurable, ScoringRule):
    """The side alone with the most coins, or of another suit, scores one point.

    Args:
        suit: A `Suit`, or its letter. The category is named after it, such as `"swords"`.

    Examples:
        >>> scopa.score_piles(["7D 7H", None]).category("coins").counts
        (1, 9)
    """

    suit: Suit = attrs.field(default=Suit.COINS, converter=as_suit, kw_only=True)
    name = _NamedBySuit()

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """A point for the most coins."""
        return _most(self.name, sizes_of([pile.of_suit(self.suit) for pile in piles]))

    def title(self, style: Style) -> str:
        """The suit, as the deck calls it."""
        return capitalised(suit_name(self.suit, style))

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The number of coins."""
        return cards_text(category.counts[side])

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        return say(
            "The side alone with the most {coins} scores one point.",
            coins=suit_name(self.suit, style),
        )


def _bonus_cards(cards: Cards) -> CardSet:
    return as_set(cards, "Bonus.cards")


@built_in
@attrs.frozen(repr=False)
class Bonus(Configurable, ScoringRule):
    """Points, or the match, for the side that captures all of some cards.

    Args:
        name: The category's name.
        cards: The cards that one side must hold.
        points: What they score. A negative number is a penalty.
        wins_match: Whether they also win the match outright.

    Raises:
        RulesError: There are no cards, or nothing is won.

    Examples:
        >>> rules = variants.SCOPA.with_scoring(parts.Bonus("rosmarino", "JS"))
        >>> scopa.score_piles(["JS AS", None], rules=rules).category("rosmarino").points
        (1, 0)
    """

    name: str = attrs.field(validator=IsName())
    cards: CardSet = attrs.field(converter=_bonus_cards)
    points: int = number(1, low=-1000, high=1000, kw_only=True)
    wins_match: bool = flag(False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not self.cards or not (self.points or self.wins_match):
            raise RulesError(f"the bonus {self.name!r} needs cards, and points or wins_match")

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """The points for whoever holds every one of the cards."""
        held = [pile & self.cards for pile in piles]
        has_all = [cards == self.cards for cards in held]
        return Category(
            name=self.name,
            points=tuple([self.points if complete else 0 for complete in has_all]),
            counts=sizes_of(held),
            cards=tuple(held),
            outright_winner=has_all.index(True) if self.wins_match and any(has_all) else None,
        )

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The cards held, or how many of them."""
        if len(self.cards) > 3:
            return say("{held} of {all}", held=category.counts[side], all=len(self.cards))
        return ScoringRule.explain(self, category, side, style)

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        cards = the_cards(self.cards, style)
        if self.cards == COINS:
            cards = say("all ten {coins}", coins=suit_name(Suit.COINS, style))
        if not self.wins_match:
            rule = marked("{title}: the side that captures {the_cards} scores {points}.")
        elif self.points:
            rule = marked(
                "{title}: the side that captures {the_cards} scores {points} "
                "and wins the match outright."
            )
        else:
            rule = marked("{title}: the side that captures {the_cards} wins the match outright.")
        return say(rule, title=self.title(style), the_cards=cards, points=points_text(self.points))

    def title(self, style: Style) -> str:
        """Its name. The settebello has other names in Spain, Brazil and Tunisia."""
        if self.name == "settebello" and self.cards == CardSet("7D"):
            if style == "spanish":
                return say("Siete de oros")
            if style == "brazilian":
                return say("Sete belo")
            if style == "tunisian":
                return say("Seven of diamonds")
        if self.name == "all coins" and self.cards == COINS:
            return capitalised(say("all ten {coins}", coins=suit_name(Suit.COINS, style)))
        return title_of(printable(self.name))


@built_in
@attrs.frozen(kw_only=True, repr=False)
class Napola(Configurable, ScoringRule):
    """An unbroken run of coins from the ace, at least three long, scores its length.

    Args:
        cap: The most that the run scores, from 3 to 10.
        name: The category's name. Cirulla calls it `"piccola"`.
        suit: A `Suit` or its letter, for a run in another suit than coins.

    Examples:
        >>> rules = variants.NAPOLA.with_scoring(parts.Napola(cap=4))
        >>> scopa.score_piles(["AD 2D 3D 4D 5D", None], rules=rules).category("napola").points
        (4, 0)
    """

    cap: int = number(10, low=3, high=10)
    name: str = category_name("napola")
    suit: Suit = attrs.field(default=Suit.COINS, converter=as_suit, kw_only=True)

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """The length of each side's run."""
        runs = tuple(below_first_gap(pile, ALL.of_suit(self.suit)) for pile in piles)
        points = tuple(min(len(run), self.cap) if len(run) >= 3 else 0 for run in runs)
        return Category(name=self.name, points=points, counts=sizes_of(runs), cards=runs)

    def explain(self, category: Category, side: int, style: Style) -> str:
        """How far the run goes."""
        run = category.cards[side]
        if not run:
            return ""
        return say(
            "a run of {n}, ending with {the_card}",
            n=len(run),
            the_card=the_cards([max(run)], style),
        )

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        rule = say(
            "{title}: an unbroken run of {coins} from the ace, at least three long, "
            "scores a point a card.",
            title=printable(self.title(style)),
            coins=suit_name(self.suit, style),
        )
        cap = say("It scores at most {points}.", points=points_text(self.cap))
        return f"{rule} {cap}" if self.cap < 10 else rule
