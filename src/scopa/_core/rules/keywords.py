"""The options of the built-in parts, as a type checker sees them in the `with_` methods."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, TypedDict

from scopa._core.cards.card import Card

Redeal: TypeAlias = Literal["kings", "three-of-a-kind", "aces", "any-ace", "never"]


class DealOptions(TypedDict, total=False):
    hand: tuple[int, ...] | int
    table: int
    redeal: tuple[Redeal, ...] | Redeal
    leader: Literal["rotates", "fixed"]
    dealer_fifteen: bool
    cut: bool


class CaptureOptions(TypedDict, total=False):
    equal: Literal["first", "free", "never"]
    sums: bool
    fifteen: bool
    total: int
    fewest: bool
    max_cards: int | None
    optional: bool
    ace: Literal["plain", "sweeps", "clears"]
    ace_takes_itself: bool


class DeclarationsOptions(TypedDict, total=False):
    three_of_a_kind: int
    low: int
    low_pair: int
    wild_card: Card | str | None
    optional: bool


class LastPlayOptions(TypedDict, total=False):
    scopa: bool
    leftovers: Literal["last-capturer", "dealer", "nobody"]


class PrimieraOptions(TypedDict, total=False):
    scale: Iterable[int]
    four_suits: bool
    compare: Literal["total", "best-first"]
    name: str


class TargetOptions(TypedDict, total=False):
    points: int
    lead: int
    lowest_wins: bool
    claim: bool
