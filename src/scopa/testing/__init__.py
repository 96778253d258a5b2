"""Checks for authors of variants and bots. Hypothesis is needed only for the strategies."""

from scopa.testing._checks import check_bot, check_rules
from scopa.testing._strategies import card_sets, cards, states

__all__ = ["card_sets", "cards", "check_bot", "check_rules", "states"]
