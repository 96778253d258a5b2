"""The reference bots, by name."""

from collections.abc import Callable
from random import Random
from typing import Any

from scopa import Move, View
from scopa._core.checks import require_choice, require_type
from scopa._hosting import Bot
from scopa.bots._evaluation import LEVELS
from scopa.bots._levels.expert import Expert
from scopa.bots._levels.hard import hard
from scopa.bots._levels.master import Master
from scopa.bots._levels.simple import easy, medium, random

_PURE: dict[str, Bot] = {
    "random": random,
    "easy": easy,
    "medium": medium,
    "hard": hard,
    "expert": Expert(),
}


def names() -> tuple[str, ...]:
    """The reference bots, weakest first.

    Returns:
        The names that `get` takes.

    Examples:
        >>> from scopa import bots
        >>> bots.names()
        ('random', 'easy', 'medium', 'hard', 'expert', 'master')
    """
    return LEVELS


# Not `Choice`, so that code for rules with none need not allow for it.
def get(name: str) -> Callable[[View, Random], Move | Any]:
    """A reference bot. All play any rules, except `"master"`, which needs built-in parts.

    Args:
        name: One of `names()`.

    Returns:
        The bot. It gives a move, or a `Choice` where it would make one.

    Raises:
        ScopaError: There is no such bot.
        ModuleNotFoundError: `"master"` was asked for without the extra `fast`.

    Examples:
        >>> from scopa import bots
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> bots.get("hard")(view, random.Random(1)) in scopa.legal_moves(view)
        True
    """
    name = require_choice(require_type(name, str, "name").strip().lower(), "the bot", names())
    if name in _PURE:
        return _PURE[name]
    return Master()
