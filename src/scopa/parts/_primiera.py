"""The primiera, and the contests that replace it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

import attrs

from scopa._cards import (
    COINS_MASK,
    RANK_NAMES,
    Card,
    Cards,
    CardSet,
    Style,
    as_set,
    cards_in,
    from_mask,
    mask_of,
)
from scopa._checks import require_int, require_list
from scopa._errors import RulesError
from scopa._plugins import Category, Configurable, ScoringRule, among, flag, named
from scopa.parts._scoring import contest

_CLASSIC = (16, 12, 13, 14, 15, 18, 21, 10, 10, 10)


def _scale(values: Iterable[int]) -> tuple[int, ...]:
    entries = require_list(values, "Primiera.scale", 10, RulesError)
    scale = tuple(
        require_int(value, "each of Primiera.scale", 0, 1000, RulesError) for value in entries
    )
    if not any(scale):
        raise RulesError("Primiera.scale must give some card a value")
    return scale


@lru_cache(maxsize=8192)
def _best_of_suit(suit_mask: int, scale: tuple[int, ...]) -> Card:
    return max(cards_in(suit_mask), key=lambda card: scale[card.value - 1])


def _best_cards(pile: CardSet, scale: tuple[int, ...]) -> list[Card]:
    mask = pile._mask
    return [_best_of_suit(held, scale) for suit in range(4) if (held := mask & COINS_MASK << suit)]


def primiera(cards: Cards) -> int:
    """The classic primiera total: the best card of each suit, added up.

    A 7 is worth 21, a 6 18, an ace 16, a 5 15, a 4 14, a 3 13, a 2 12 and a face 10. A missing
    suit adds nothing.

    Args:
        cards: A side's pile.

    Raises:
        NotationError: Something is not a card, or a card is named twice.

    Examples:
        >>> scopa.primiera("7H 7D 6C AS")
        76
    """
    return sum(_CLASSIC[card.value - 1] for card in _best_cards(as_set(cards, "cards"), _CLASSIC))


@attrs.frozen(kw_only=True, repr=False)
class Primiera(Configurable, ScoringRule):
    """One point for the best set of cards, one from each suit.

    Args:
        scale: What each rank is worth, from the ace to the king.
        four_suits: Whether a side that lacks a suit is out of the contest.
        compare: By the `"total"`, or `"best-first"`, where each side lists its cards from best
            to worst and the first difference decides.
        name: The category's name. Escoba calls it `"setenta"`.

    Examples:
        >>> strict = variants.SCOPA.with_scoring(parts.Primiera(four_suits=True))
        >>> scopa.score_piles(["7D 7H 7S 7C", None], rules=strict).category("primiera").counts
        (84, 72)
    """

    scale: tuple[int, ...] = attrs.field(default=_CLASSIC, converter=_scale)
    four_suits: bool = attrs.field(default=False, validator=flag)
    compare: Literal["total", "best-first"] = attrs.field(
        default="total", validator=among("total", "best-first")
    )
    name: str = attrs.field(default="primiera", validator=named)

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """A point for the side alone with the best set."""
        keys, totals, chosen = [], [], []
        for pile in piles:
            best = _best_cards(pile, self.scale)
            worths = [self.scale[card.value - 1] for card in best]
            key = [sum(worths)] if self.compare == "total" else sorted(worths, reverse=True)
            keys.append(key if any(key) and (len(best) == 4 or not self.four_suits) else [])
            totals.append(sum(worths))
            chosen.append(from_mask(mask_of(best)))
        return contest(self.name, keys, totals, chosen)

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The cards chosen, with the arithmetic."""
        cards = sorted(category.cards[side], key=lambda card: -self.scale[card.value - 1])
        if self.compare == "total":
            terms = " + ".join(f"{c.name(style)} {self.scale[c.value - 1]}" for c in cards)
            text = f"{terms} = {category.counts[side]}" if cards else ""
        else:
            text = ", ".join(card.name(style) for card in cards)
        return f"{text} (lacks a suit)" if self.four_suits and 0 < len(cards) < 4 else text

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        ranks = sorted(zip(self.scale, RANK_NAMES[style], strict=True), key=lambda pair: -pair[0])
        worths = ", ".join(f"{rank} {worth}" for worth, rank in ranks)
        verdict = (
            "The highest total scores one point."
            if self.compare == "total"
            else "Compared from best to worst, the first difference decides one point."
        )
        missing = "rules a side out" if self.four_suits else "adds nothing"
        return (
            f"{self.title(style)}: each side picks its best card of each suit ({worths}). "
            f"{verdict} A missing suit {missing}."
        )


@attrs.frozen(kw_only=True, repr=False)
class MostSevens(Configurable, ScoringRule):
    """One point for the most sevens. By default it takes the primiera's name, and so its place.

    Args:
        then_sixes: Whether the most sixes decide among the sides tied for sevens.
        name: The category's name. Chkobba calls it `"barmila"`.

    Examples:
        >>> rules = variants.SCOPA.with_scoring(parts.MostSevens(then_sixes=True))
        >>> scopa.score_piles(["7D 7H 6D 6H 6S", None], rules=rules).category("primiera").points
        (1, 0)
    """

    then_sixes: bool = attrs.field(default=False, validator=flag)
    name: str = attrs.field(default="primiera", validator=named)

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """A point for the side alone on top."""
        sevens = [pile.of_rank(7) for pile in piles]
        sixes = [pile.of_rank(6) if self.then_sixes else CardSet() for pile in piles]
        keys = [10 * len(high) + len(low) for high, low in zip(sevens, sixes, strict=True)]
        cards = [high | low for high, low in zip(sevens, sixes, strict=True)]
        return contest(self.name, keys, [len(high) for high in sevens], cards)

    def explain(self, category: Category, side: int, style: Style) -> str:
        """How many sevens, and sixes if they matter."""
        cards = category.cards[side]
        ranks = (7, 6) if self.then_sixes else (7,)
        return ", ".join(f"{len(cards.of_rank(n))} × {RANK_NAMES[style][n - 1]}" for n in ranks)

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        tie = " Among sides tied for that, the most sixes decide." * self.then_sixes
        return f"{self.title(style)}: the side with the most sevens scores one point.{tie}"
