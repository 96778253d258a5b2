"""Call a rule part, and hold its answer to the protocol. A fault names the part."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs
from typing_extensions import get_protocol_members

from scopa._cards import Card, CardSet, as_set, from_mask, mask_of
from scopa._checks import (
    a_or_an,
    join_words,
    require_int,
    require_ints,
    require_list,
    require_type,
    wrong_type,
)
from scopa._errors import PluginError, ScopaError, WrongTypeError
from scopa._plugins.protocols import CaptureRule, Category, ScoringRule

T = TypeVar("T")


def require_part(part: object, protocol: type, name: str) -> None:
    """Refuse anything that cannot fill the given place in the rules."""
    if isinstance(part, type | str):
        raise wrong_type(name, f"an instance of {protocol.__name__}", part)
    cls = type(part)
    if attrs.has(cls) and not all(hasattr(part, field.name) for field in attrs.fields(cls)):
        raise PluginError(f"{cls.__name__} extends a built-in part, so it must use @attrs.frozen")
    if missing := sorted(m for m in get_protocol_members(protocol) if not hasattr(part, m)):
        raise WrongTypeError(
            f"{name} must be {a_or_an(protocol.__name__)}, but {type(part).__name__} lacks "
            f"{join_words(missing)}; see scopa.parts.{protocol.__name__}"
        )
    try:
        hash(part)
    except TypeError as error:
        raise PluginError(f"{type(part).__name__} must be frozen and hashable: {error}") from error


def ask(part: object, method: str, accept: Callable[[Any], T], *arguments: object) -> T:
    """Call `part.method(*arguments)`, and pass the answer through `accept`."""
    try:
        return accept(getattr(part, method)(*arguments))
    except Exception as error:
        cause = error if isinstance(error, ScopaError) else f"{type(error).__name__}: {error}"
        raise PluginError(f"{type(part).__name__}.{method}: {cause}") from error


def ask_text(part: object, method: str, *arguments: object) -> str:
    return ask(part, method, lambda text: require_type(text, str, "the answer"), *arguments)


def ask_captures(part: CaptureRule, card: Card, table: Sequence[Card]) -> set[int]:
    def accept(groups: Any) -> set[int]:
        masks = {as_set(group, "a group")._mask for group in groups}
        for mask in masks:
            if absent := mask & ~mask_of(table):
                raise ScopaError(f"offered {from_mask(absent)}, which is not on the table")
        return masks

    return ask(part, "captures", accept, card, tuple(table))


def ask_is_scopa(part: CaptureRule, card: Card, table: Sequence[Card]) -> bool:
    return ask(
        part, "is_scopa", lambda answer: require_type(answer, bool, "the answer"), card, table
    )


def ask_score(part: ScoringRule, piles: tuple[CardSet, ...], scopas: tuple[int, ...]) -> Category:
    def accept(answer: Any) -> Category:
        given = answer if isinstance(answer, Category) else Category(points=answer)
        sides = len(piles)
        cards = require_list(given.cards, "cards", sides) if given.cards else ()
        return Category(
            name=part.name,
            points=require_ints(given.points, "points", sides),
            counts=require_ints(given.counts, "counts", sides) if given.counts else (),
            cards=tuple(as_set(group, "cards") for group in cards),
            tied=require_type(given.tied, bool, "tied"),
            outright_winner=side_or_none(given.outright_winner, sides),
        )

    return ask(part, "score", accept, piles, scopas)


def side_or_none(winner: object, sides: int) -> int | None:
    return None if winner is None else require_int(winner, "the winner", 0, sides - 1)
