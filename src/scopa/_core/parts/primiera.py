"""The primiera, and the contests that replace it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

import attrs

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import EMPTY, CardSet, first_of_each_suit, from_mask, mask_of
from scopa._core.cards.names import Style
from scopa._core.cards.spelling import rank_name
from scopa._core.cards.wording import card_name
from scopa._core.checks import require_int, require_list
from scopa._core.errors import RulesError
from scopa._core.parts.scoring import contest
from scopa._core.plugins.options import Configurable, built_in, category_name, choice, flag
from scopa._core.plugins.protocols import Category, ScoringRule
from scopa._core.words.phrases import comma_list, printable, say, say_count

_CLASSIC = (16, 12, 13, 14, 15, 18, 21, 10, 10, 10)


def _scale(values: Iterable[int]) -> tuple[int, ...]:
    entries = require_list(values, "Primiera.scale", 10, RulesError)
    scale = tuple(
        require_int(value, "each of Primiera.scale", 0, 1000, RulesError) for value in entries
    )
    if not any(scale):
        raise RulesError("Primiera.scale must give some card a value", field="Primiera.scale")
    return scale


@lru_cache(maxsize=64)
def _best_first(scale: tuple[int, ...]) -> tuple[int, ...]:
    """The ranks, from the one worth most to the one worth least."""
    return tuple(sorted(range(1, 11), key=lambda rank: -scale[rank - 1]))


@built_in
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
        >>> strict = variants.SCOPA.with_primiera(four_suits=True)
        >>> scopa.score_piles(["7D 7H 7S 7C", None], rules=strict).category("primiera").counts
        (84, 72)
    """

    scale: tuple[int, ...] = attrs.field(default=_CLASSIC, converter=_scale)
    four_suits: bool = flag(False)
    compare: Literal["total", "best-first"] = choice("total")
    name: str = category_name("primiera")

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """A point for the side alone with the best set."""
        keys, totals, chosen = [], [], []
        for pile in piles:
            best = first_of_each_suit(pile, _best_first(self.scale))
            worths = [self.scale[card.value - 1] for card in best]
            key = [sum(worths)] if self.compare == "total" else worths
            competes = any(key) and (len(best) == 4 or not self.four_suits)
            keys.append(key if competes else [])
            totals.append(sum(worths))
            chosen.append(from_mask(mask_of(best)))
        return contest(self.name, keys, totals, chosen)

    def explain(self, category: Category, side: int, style: Style) -> str:
        """The cards chosen, with the arithmetic."""
        cards = sorted(category.cards[side], key=self._worth, reverse=True)
        if self.compare == "total":
            terms = " + ".join(f"{card_name(card, style)} {self._worth(card)}" for card in cards)
            text = f"{terms} = {category.counts[side]}" if cards else ""
        else:
            text = comma_list(card_name(card, style) for card in cards)
        lacks_a_suit = self.four_suits and 0 < len(cards) < 4
        return say("{cards} (lacks a suit)", cards=text) if lacks_a_suit else text

    def _total(self, pile: CardSet) -> int:
        return sum(map(self._worth, first_of_each_suit(pile, _best_first(self.scale))))

    def _worth(self, card: Card) -> int:
        return self.scale[card.value - 1]

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        worths = [f"{rank_name(r, style)} {self.scale[r - 1]}" for r in _best_first(self.scale)]
        choosing = say(
            "{title}: each side picks its best card of each suit ({worths}).",
            title=printable(self.title(style)),
            worths=comma_list(worths),
        )
        if self.compare == "total":
            verdict = say("The highest total scores one point.")
        else:
            verdict = say("Compared from best to worst, the first difference decides one point.")
        if self.four_suits:
            missing = say("A missing suit rules a side out.")
        else:
            missing = say("A missing suit adds nothing.")
        return f"{choosing} {verdict} {missing}"


@built_in
@attrs.frozen(kw_only=True, repr=False)
class MostSevens(Configurable, ScoringRule):
    """One point for the most sevens. Unless it is named, it takes the primiera's place.

    Args:
        then_sixes: Whether the most sixes decide among the sides tied for sevens.
        name: The category's name. Chkobba calls it `"barmila"`.

    Examples:
        >>> rules = variants.SCOPA.with_scoring(parts.MostSevens(then_sixes=True))
        >>> scopa.score_piles(["7D 7H 6D 6H 6S", None], rules=rules).category("primiera").points
        (1, 0)
    """

    then_sixes: bool = flag(False)
    name: str = category_name("primiera")

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int]) -> Category:
        """A point for the side alone on top."""
        sevens = [pile.of_rank(7) for pile in piles]
        sixes = [pile.of_rank(6) if self.then_sixes else EMPTY for pile in piles]
        held = list(zip(sevens, sixes, strict=True))
        keys = [[len(high), len(low)] if high or low else [] for high, low in held]
        cards = [high | low for high, low in held]
        return contest(self.name, keys, [len(high) for high in sevens], cards)

    def explain(self, category: Category, side: int, style: Style) -> str:
        """How many sevens, and sixes if they matter."""
        cards = category.cards[side]
        sevens = say_count(len(cards.of_rank(7)), "{n} seven", "{n} sevens")
        sixes = say_count(len(cards.of_rank(6)), "{n} six", "{n} sixes")
        return comma_list([sevens, sixes]) if self.then_sixes else sevens

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        title = printable(self.title(style))
        rule = say("{title}: the side with the most sevens scores one point.", title=title)
        tie = say("Among sides tied for that, the most sixes decide.")
        return f"{rule} {tie}" if self.then_sixes else rule
