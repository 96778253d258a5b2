"""The version of the format, and the fields that a document may leave out.

A field that came after version 1 is left out while it has the value that older documents imply. So
one reader serves every version.
"""

from collections.abc import Mapping

import attrs

from scopa._core.cards.cardset import ALL, EMPTY
from scopa._core.plugins.options import BUILT_IN
from scopa._core.rules.rules import Rules

VERSION = 4

# The options that every document gives. Any other is later, and implies its default.
FIRST_OPTIONS = {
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
_ROUND: dict[str, object] = {"unknown": EMPTY, "chosen": (), "deck": None, "told": ALL}
_ENDING = {"conceded": None, "conceded_to": None, "claimed": None}
_LATER_FIELDS: dict[str, dict[str, object]] = {
    "Played": {"wild": None},
    "SavedPosition": {"unknown": EMPTY},
    "SavedRound": {**_ROUND, "standing": None},
    "SavedMatchRound": _ROUND,
    "SavedMatch": {**_ENDING, "first_dealer": None, "from_position": False},
    "SavedView": {**_ENDING, "standing": None, "chosen": (), "cut": None, "round_index": None},
}


def implied_values(cls: type) -> Mapping[str, object]:
    """The fields of a class that may be left out, each with the value that it then has."""
    if cls in BUILT_IN or cls is Rules:
        first = FIRST_OPTIONS.get(cls.__name__, "").split()
        later = (field for field in attrs.fields(cls) if field.init and field.name not in first)
        return {field.name: field.default for field in later if field.default is not attrs.NOTHING}
    # A user's class may have the name of one of the library's.
    return _LATER_FIELDS.get(cls.__name__, {}) if cls.__module__.startswith("scopa.") else {}
