"""The kinds of game that the usual tips, and Scopone's theory, are about."""

from functools import lru_cache

from scopa import Rules
from scopa._core.rules import needs_facts, schedule_of
from scopa._core.worth import worth_under
from scopa.parts import Capture


@lru_cache(maxsize=32)
def is_plain(rules: Rules) -> bool:
    """Whether a card takes its equal or else a sum, as in Scopa, and a sweep is worth having."""
    captures = rules.capture in (Capture(), Capture(fewest=True)) and rules.declarations is None
    return captures and not needs_facts(rules) and worth_under(rules).scopa > 0


def is_scopone(rules: Rules) -> bool:
    """Whether it is such a game between two pairs, with all the cards dealt at once."""
    in_pairs = (rules.players, rules.sides) == (4, 2)
    return in_pairs and len(schedule_of(rules).deals) == 1 and is_plain(rules)
