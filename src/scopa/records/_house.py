"""Rules as tags: a preset's name, and then what differs from it."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from scopa import Rules, to_dict, variants
from scopa._core.rules import usual_sides
from scopa._core.saves import text_to_value


@lru_cache(maxsize=64)
def rules_to_tags(rules: Rules) -> Mapping[str, str]:
    """The tags of the preset that needs the least added to it."""

    def distance(name: str) -> tuple[int, bool]:
        changes = _changes_to(variants.get(name), rules)
        return len(str(changes)), variants.get(name).players != rules.players

    nearest = min(variants.names(), key=distance)
    tags = {"Rules": nearest, "Players": str(rules.players)}
    if rules.sides != usual_sides(rules.players):
        tags["Sides"] = str(rules.sides)
    return tags | _changes_to(variants.get(nearest), rules)


def _changes_to(preset: Rules, rules: Rules) -> dict[str, str]:
    base = to_dict(preset)["data"] | {"players": rules.players, "sides": rules.sides}
    return {
        "Target" if path == "Rules.end.points" else path: _value_to_text(value)
        for path, value in _differences(base, to_dict(rules)["data"], "Rules")
    }


def _differences(base: Any, wanted: Any, path: str) -> Iterator[tuple[str, Any]]:
    if base == wanted:
        return
    if _is_same_part(base, wanted):
        base, wanted = base["args"], wanted["args"]
    elif path == "Rules.scoring" and len(base) <= len(wanted):
        base, wanted = dict(enumerate(base)), dict(enumerate(wanted))
    elif path != "Rules":
        yield path, wanted
        return
    for key, value in wanted.items():
        if key in base:
            yield from _differences(base[key], value, f"{path}.{key}")
        else:
            yield f"{path}.{key}", value


def _is_same_part(base: Any, wanted: Any) -> bool:
    """Whether setting options turns one into the other. A save may leave a default option out."""
    if not isinstance(base, dict) or not isinstance(wanted, dict) or "part" not in base:
        return False
    return base["part"] == wanted.get("part") and set(base["args"]) <= set(wanted["args"])


def _value_to_text(value: Any) -> str:
    if isinstance(value, str) and text_to_value(value) == value:
        return value
    return json.dumps(value, ensure_ascii=False)
