"""From a saved score back to a score, which must follow from what it says was counted."""

from dataclasses import fields
from itertools import islice

from scopa._core.cards.card import DECK
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.names import Suit
from scopa._core.checks import require_ints, require_list
from scopa._core.errors import LoadError
from scopa._core.game.piles import by_index, disjoint_union
from scopa._core.game.sheet import RoundScore
from scopa._core.plugins.guard import side_or_none
from scopa._core.plugins.options import BUILT_IN
from scopa._core.plugins.protocols import Category, ScoringRule
from scopa._core.rules.rules import DECLARATIONS, WON_AT_THE_DEAL, Rules
from scopa._core.saves.codec import agree, blaming
from scopa._core.saves.formats import FIRST_OPTIONS, implied_values
from scopa._core.saves.shapes import SavedScore


def restore_score(saved: SavedScore, path: str) -> RoundScore:
    score = checked_score(saved.rules, saved.categories, f"{path}.categories")
    agree(saved, score, ("points", "outright_winner"), path, "the categories")
    return score


def checked_score(rules: Rules, categories: tuple[Category, ...], path: str) -> RoundScore:
    parts: dict[str, ScoringRule | None] = {part.name: part for part in rules.scoring}
    if categories and categories[0].name == WON_AT_THE_DEAL:
        parts = {WON_AT_THE_DEAL: None, **parts}
    if rules.declarations is not None:
        parts[DECLARATIONS] = None
    if rules.deal.category is not None:
        parts[rules.deal.category] = None
    if [category.name for category in categories] != list(parts):
        raise LoadError("these are not the categories of the rules", path)
    for index, category in enumerate(categories):
        where, part = f"{path}[{index}]", parts[category.name]
        with blaming(where):
            require_list(category.points, "points", rules.sides)
            side_or_none(category.outright_winner, rules.sides)
            require_list(category.counts or category.points, "counts", rules.sides)
            require_list(category.cards or category.points, "cards", rules.sides)
            if category.name == DECLARATIONS if part is None else _can_be_recounted(part):
                names = [field.name for field in fields(Category)]
                agree(category, _recount(part, category), names, where, "what was counted")
    return RoundScore(rules=rules, categories=categories)


def _can_be_recounted(part: ScoringRule) -> bool:
    """`_recount` holds for the parts of version 1. Any other is checked for its shape alone."""
    cls: type = type(part)
    unchanged = all(getattr(part, name) == value for name, value in implied_values(cls).items())
    return cls in BUILT_IN and cls.__name__ in FIRST_OPTIONS and unchanged


def _recount(part: ScoringRule | None, category: Category) -> object:
    """Score a built-in category again, from piles that hold just what it says was counted."""
    sides = len(category.points)
    if part is None:
        return Category(
            name=category.name, points=require_ints(category.points, "points", sides, 0)
        )
    counts, piles = require_ints(category.counts, "counts", sides, 0), category.cards
    disjoint_union(by_index("cards", piles))
    if not piles:
        coins_first = iter(sorted(DECK, key=lambda card: card.suit is not Suit.COINS))
        piles = tuple(CardSet(islice(coins_first, size)) for size in counts)
    return part.score(piles, counts)
