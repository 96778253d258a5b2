"""Ask a rule part about a hand that is unknown, without making one up."""

from collections.abc import Callable
from typing import Any, TypeVar

from scopa._core.cards.cardset import CardSet

T = TypeVar("T")


class _Looked(BaseException):
    """No `except Exception` in a part or its guard can swallow this."""


class _Unseen(CardSet):
    __slots__ = ()

    @property
    def _mask(self) -> int:  # type: ignore[override]
        raise _Looked


UNSEEN: CardSet = object.__new__(_Unseen)
"""Stands for an unknown hand. Whatever looks at its cards is stopped."""


def unless_it_looks(question: Callable[..., T], *arguments: Any) -> T | None:
    """The answer, or `None` if it turns on the cards of an `UNSEEN` hand."""
    try:
        return question(*arguments)
    except _Looked:
        return None
