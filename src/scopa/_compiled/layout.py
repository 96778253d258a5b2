"""The numbers of the learning layouts, which `rl` and the kernel both write."""

from collections.abc import Iterable

from scopa import Choice, Rules
from scopa._core.cards import BUILT_IN_CHOICES
from scopa._core.rules import offers_of

# The first action of each kind. Layouts 1 and 2 end where the choices begin.
PLAY, TAKE, STOP, WILD, CHOOSE = 0, 40, 80, 81, 91
LAYOUT_WITH_CHOICES = NEWEST_VERSION = 3
PLANE = 40  # One number for each card.
BOUND = 1000  # No number in an observation is further from zero.
POINTS_SCALE = 10  # What scopas and declared points are divided by.


def listed_choices(rules: Rules, version: int) -> tuple[Choice, ...]:
    """The choices that have an action, in its order."""
    return (*BUILT_IN_CHOICES, *offers_of(rules).own) if version >= LAYOUT_WITH_CHOICES else ()


def action_count(rules: Rules, version: int) -> int:
    return CHOOSE + len(listed_choices(rules, version))


def block_sizes(rules: Rules, version: int) -> dict[str, int]:
    players, sides = rules.players, rules.sides
    sizes = {
        "hand": PLANE,
        "table": PLANE,
        "unseen": PLANE,
        "chosen": PLANE,
        "picked": PLANE,
        "piles": PLANE * sides,
        "played": PLANE * players,
        "last_played": PLANE * players,
        "face_up": PLANE * players,
        "hand_sizes": players,
        "turn": players,
        "dealer": players,
        "last_capturer": players,
        "scopas": sides,
        "declared": sides,
        "totals": sides,
        "stock_size": 1,
        "wild": 10,
    }
    if version >= 2:
        sizes |= {"taken": PLANE * players, "played_when": PLANE, "taken_when": PLANE}
    if choices := listed_choices(rules, version):
        sizes |= {"choices": len(choices) * players, "cut": PLANE}
    return sizes


def observation_size(rules: Rules, version: int) -> int:
    return sum(block_sizes(rules, version).values())


def scaled(points: int, scale: int) -> float:
    return max(-BOUND * scale, min(points, BOUND * scale)) / scale


def scaled_totals(rules: Rules, totals: Iterable[int]) -> list[float]:
    scale = rules.target or POINTS_SCALE
    return [scaled(total, scale) for total in totals]
