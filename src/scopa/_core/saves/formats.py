"""What each version of the format holds, and how an older document is brought up to date.

A document is written in the oldest version that can hold it. So a field that came after version 1
is left out while it has the value that older documents imply, and `migrate` puts it back.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import attrs

from scopa._core.plugins.options import BUILT_IN
from scopa._core.rules.rules import Rules

# Released versions never change. An option or a built-in part that is in neither table belongs to
# the next version, with no edit here until that is released.
_VERSION_1 = {
    "Rules": "players sides style direction deal capture declarations last_play scoring end",
    "Deal": "hand table redeal leader dealer_fifteen",
    "Capture": "equal sums fifteen fewest max_cards optional ace",
    "Declarations": "three_of_a_kind low low_pair wild_card",
    "LastPlay": "scopa leftovers",
    "Target": "points lead lowest_wins",
    "Bonus": "name cards points wins_match",
    "MostCards": "",
    "MostCoins": "",
    "MostSevens": "then_sixes name",
    "Napola": "cap name",
    "Primiera": "scale four_suits compare name",
    "Scopas": "",
}
# By version: each class that it added, and each field with the value that it has when left out.
_ADDED: dict[int, dict[str, object]] = {
    2: {
        "Capture.total": 15,
        "Conceded": None,
        "SavedMatch.conceded": None,
        "SavedMatch.first_dealer": None,
        "SavedMatchRound.deck": None,
        "SavedRound.standing": None,
        "SavedView.conceded": None,
        "SavedView.standing": None,
    },
    3: {
        "Choice": None,
        "Chosen": None,
        "Claimed": None,
        "Cut": None,
        "Played.wild": None,
        "SavedMatch.claimed": None,
        "SavedMatch.conceded_to": None,
        "SavedMatchRound.chosen": (),
        "SavedRound.chosen": (),
        "SavedView.chosen": (),
        "SavedView.claimed": None,
        "SavedView.conceded_to": None,
        "SavedView.cut": None,
        "SavedView.round_index": None,
        "Scored": None,
    },
}
# Older fields that have gained values: the version, and a test for such a value.
_WIDENED: dict[str, tuple[int, Callable[[Any], bool]]] = {
    "Bonus.points": (3, lambda points: points < 0),
    "Deal.hand": (3, lambda hand: isinstance(hand, tuple)),
    "Deal.redeal": (3, lambda redeal: isinstance(redeal, tuple) or redeal == "any-ace"),
    "Rules.style": (3, lambda style: style == "brazilian"),
}
META_SINCE = 2
_NEXT = 3  # The first version that no release has written.


@attrs.frozen
class Addition:
    since: int
    implied: object


def _is_configurable(cls: type) -> bool:
    return cls in BUILT_IN or cls is Rules


def _is_ours(cls: type) -> bool:
    """A user's class may have the name of one of the library's."""
    return cls.__module__.startswith("scopa.")


@cache
def first_version_of(cls: type) -> int:
    if not _is_ours(cls):
        return 1
    for version, added in _ADDED.items():
        if cls.__name__ in added:
            return version
    return _NEXT if _is_configurable(cls) and cls.__name__ not in _VERSION_1 else 1


@cache
def additions_to(cls: type) -> Mapping[str, Addition]:
    """The fields that a class has gained since it was first saved."""
    if not _is_ours(cls):
        return _inherited_additions(cls)
    gained = {
        name.partition(".")[2]: Addition(version, implied)
        for version, added in _ADDED.items()
        for name, implied in added.items()
        if name.startswith(f"{cls.__name__}.")
    }
    if _is_configurable(cls):
        known = {*gained, *_VERSION_1.get(cls.__name__, "").split()}
        for field in attrs.fields(cls):
            if field.init and field.name not in known and field.default is not attrs.NOTHING:
                gained[field.name] = Addition(_NEXT, field.default)
    return gained


def _inherited_additions(cls: type) -> dict[str, Addition]:
    """For a user's subclass of a built-in part. Fields of version 2 were always written."""
    return {
        name: addition
        for base in BUILT_IN.intersection(cls.__mro__)
        for name, addition in additions_to(base).items()
        if addition.since > 2 and attrs.fields_dict(cls)[name].default == addition.implied
    }


def first_version_with(cls: type, field: str, value: object) -> int:
    """The first version in which a field could have this value."""
    widened = _WIDENED.get(f"{cls.__name__}.{field}") if _is_ours(cls) else None
    return widened[0] if widened and widened[1](value) else 1


@cache
def latest_version() -> int:
    classes = (Rules, *BUILT_IN)
    gained = (addition.since for cls in classes for addition in additions_to(cls).values())
    return max(*_ADDED, *map(first_version_of, classes), *gained)


def migrate(cls: type, fields: dict[str, Any]) -> dict[str, Any]:
    """Today's fields for a class, from those that a document of any version holds."""
    return {name: addition.implied for name, addition in additions_to(cls).items()} | fields
