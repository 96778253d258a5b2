"""Carry a waiver through a bot that wraps one of the library's.

Playing a card waives the open choices, so a card alone does not tell a bot that waived them from
one that knows only moves. The host and the library's own bots therefore share a note of the turn.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from random import Random

from scopa import Choice, View, choices
from scopa._core.checks import require_type


@dataclass
class Turn:
    view: View
    wants_card: bool  # The choices were waived before the bot was called.
    is_waived: bool = False  # One of the library's bots waived them during the call.


_turn: ContextVar[Turn | None] = ContextVar("turn", default=None)


@contextmanager
def hosting(view: View, *, wants_card: bool) -> Iterator[Turn]:
    token = _turn.set(turn := Turn(view, wants_card))
    try:
        yield turn
    finally:
        _turn.reset(token)


def choice_first(
    choose: Callable[[View, Random], Choice | None], view: View, rng: Random
) -> Choice | None:
    """The choice that one of the library's bots gives when called, or `None` to play a card."""
    require_type(rng, Random, "rng")
    if not choices(require_type(view, View, "view")):
        return None
    turn = _turn.get()
    if turn is None or turn.view is not view:
        return choose(view, rng)
    choice = None if turn.wants_card else choose(view, rng)
    turn.is_waived = choice is None
    return choice
