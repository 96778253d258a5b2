"""Hypothesis strategies."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

import scopa
from scopa._core.checks import require_int
from scopa._core.extras import require_extra
from scopa._core.rules import CLASSIC, offers_of, require_rules, schedule_of
from scopa.testing._checks import random_action

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def cards() -> SearchStrategy[scopa.Card]:
    """A Hypothesis strategy for any one card.

    Returns:
        The strategy.

    Examples:
        >>> from hypothesis import find
        >>> from scopa import testing
        >>> find(testing.cards(), lambda card: card.value == 7)
        Card.parse('7D')
    """
    require_extra("dev", "this strategy", "hypothesis")
    from hypothesis import strategies

    return strategies.sampled_from(scopa.DECK)


def card_sets(*, min_size: int = 0, max_size: int = 40) -> SearchStrategy[scopa.CardSet]:
    """A Hypothesis strategy for sets of cards.

    Args:
        min_size: The fewest cards.
        max_size: The most cards.

    Returns:
        The strategy.

    Examples:
        >>> from hypothesis import find
        >>> from scopa import testing
        >>> len(find(testing.card_sets(min_size=3), bool))
        3
    """
    card, low = cards(), require_int(min_size, "min_size", 0, 40)
    from hypothesis import strategies

    high = require_int(max_size, "max_size", low, 40)
    return strategies.lists(card, min_size=low, max_size=high, unique=True).map(scopa.CardSet)


def states(rules: scopa.Rules = CLASSIC) -> SearchStrategy[scopa.RoundState]:
    """A Hypothesis strategy for states that legal play reaches, finished rounds included.

    Args:
        rules: The variant.

    Returns:
        The strategy.

    Examples:
        >>> from hypothesis import find
        >>> from scopa import testing
        >>> find(testing.states(variants.SCOPONE), lambda state: state.is_over).move_count
        36
    """
    require_extra("dev", "this strategy", "hypothesis")
    from hypothesis import strategies

    def reach(seed: int, dealer: int, steps: int) -> scopa.RoundState:
        state, rng = scopa.new_round(rules, seed=seed, dealer=dealer), Random(seed)
        while not state.is_over and state.move_count < steps:
            state = scopa.apply(state, random_action(state, rng))
        return state

    return strategies.builds(
        reach,
        seed=strategies.integers(0, 2**32),
        dealer=strategies.integers(0, require_rules(rules).players - 1),
        steps=strategies.integers(0, (2 if offers_of(rules).any else 1) * schedule_of(rules).plays),
    )
