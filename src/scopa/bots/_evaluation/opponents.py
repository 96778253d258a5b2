"""What a search can assume of rivals whose level it has been told."""

from scopa._core.checks import require_choice, require_type

LEVELS = ("random", "easy", "medium", "hard", "expert", "master")
NOISE = {"random": 100, "easy": 67, "medium": 0}
"""These levels make the greediest move, except for this percentage that they make at random."""


def require_opponent(opponent: str | None) -> str | None:
    if opponent is None:
        return None
    name = require_type(opponent, str, "opponent").strip().lower()
    return require_choice(name, "opponent", LEVELS)


def is_predictable(opponent: str | None) -> bool:
    return opponent in NOISE and not NOISE[opponent]
