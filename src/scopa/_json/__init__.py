"""Saves."""

from scopa._json.api import from_dict, from_json, json_schema, to_dict, to_json
from scopa._json.paths import Change, outermost_first, text_to_value, with_changes

__all__ = [
    "Change",
    "from_dict",
    "from_json",
    "json_schema",
    "outermost_first",
    "text_to_value",
    "to_dict",
    "to_json",
    "with_changes",
]
