"""The codec for the library's own values: rule parts, events, and states by way of shapes."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.choice import Choice
from scopa._core.cards.move import Move
from scopa._core.checks import require_classes, short_repr
from scopa._core.errors import LoadError, ScopaError
from scopa._core.game.events import Event
from scopa._core.game.sheet import RoundScore
from scopa._core.game.state import MatchState, RoundState, View
from scopa._core.plugins.options import BUILT_IN, UsualName
from scopa._core.rules.rules import Rules
from scopa._core.saves import restore, shapes
from scopa._core.saves.codec import Codec, expect, expect_keys
from scopa._core.saves.limits import check_parts
from scopa._core.saves.scores import restore_score

_PARTS = {cls.__name__: cls for cls in BUILT_IN}
_EVENTS = {cls.__name__: cls for cls in get_args(Event)}
KINDS: dict[str, Any] = {
    "card": Card,
    "cards": CardSet,
    "move": Move,
    "choice": Choice,
    "rules": Rules,
    "round": RoundState,
    "match": MatchState,
    "view": View,
    "score": RoundScore,
    "event": Event,
    "events": tuple[Event, ...],
}


class Shape(NamedTuple):
    cls: type
    save: Callable[[Any], Any]
    restore: Callable[[Any, str], Any]


SHAPES: dict[type, Shape] = {
    RoundState: Shape(shapes.SavedRound, shapes.saved_round, restore.restore_round),
    MatchState: Shape(shapes.SavedMatch, shapes.saved_match, restore.restore_match),
    View: Shape(shapes.SavedView, shapes.saved_view, restore.restore_view),
    RoundScore: Shape(shapes.SavedScore, shapes.saved_score, restore_score),
}


def is_part(cls: Any) -> bool:
    # Parts may meet a protocol without inheriting it, but all of them describe themselves.
    return isinstance(cls, type) and hasattr(cls, "describe") and cls is not Rules


class ValueCodec(Codec):
    """Users' own parts are built only from the classes given here."""

    def __init__(self, parts: Iterable[type] = ()) -> None:
        self._custom: dict[str, type] = {}
        for cls in require_classes(parts, "parts"):
            if self._custom.setdefault(cls.__name__, cls) is not cls:
                raise ScopaError(f"two of the given parts are named {cls.__name__}")

    def encode(self, value: Any) -> Any:
        cls: Any = type(value)
        if cls is str or cls is bool or value is None:
            return value
        if cls is UsualName:
            return str(value)
        if cls in SHAPES:
            return self.encode_fields(SHAPES[cls].save(value))
        if cls is Rules:
            check_parts(value.scoring, "$.data")
        if cls is Choice:
            return value.name
        if cls in _EVENTS.values():
            return {"event": cls.__name__, **self.encode_fields(value)}
        if cls in BUILT_IN:
            return {"part": cls.__name__, "args": self.encode_fields(value)}
        return self._encode_custom(value) if is_part(cls) else super().encode(value)

    def _encode_custom(self, part: object) -> dict[str, Any]:
        """Save a user's part, after making sure that it will load again as it is."""
        name = type(part).__name__
        if self._custom.setdefault(name, type(part)) is not type(part):
            raise ScopaError(f"two classes of rule parts are named {name}")
        data = {"custom": name, "args": self.encode_fields(part)}
        try:
            restored = self._decode_part(data, name)
        except LoadError as error:
            raise ScopaError(f"{name} cannot be saved: {error}") from error
        if restored != part:
            raise ScopaError(f"{name} cannot be saved: it is not equal to a copy of its fields")
        return data

    def decode(self, hint: Any, data: Any, path: str) -> Any:
        if hint in SHAPES:
            return SHAPES[hint].restore(self.decode_fields(SHAPES[hint].cls, data, path), path)
        if hint is Rules and isinstance(data, dict):
            check_parts(data.get("scoring"), f"{path}.scoring")
        if hint is Choice:
            return Choice(expect(data, str, path))
        if hint == Event:
            return self._decode_event(data, path)
        return self._decode_part(data, path) if is_part(hint) else super().decode(hint, data, path)

    def _decode_event(self, data: Any, path: str) -> Any:
        fields = dict(expect(data, dict, path))
        name = expect(fields.pop("event", None), str, f"{path}.event")
        if name not in _EVENTS:
            raise LoadError(f"there is no event {short_repr(name)}", f"{path}.event")
        event = self.decode_fields(_EVENTS[name], fields, path)
        restore.check_event(event, path)
        return event

    def _decode_part(self, data: Any, path: str) -> Any:
        custom = "custom" in expect(data, dict, path)
        key, classes = ("custom", self._custom) if custom else ("part", _PARTS)
        expect_keys(data, {key, "args"}, {key, "args"}, path)
        name = expect(data[key], str, f"{path}.{key}")
        if custom and name not in classes:
            problem = (
                f"the rule part {short_repr(name)} needs its class to be passed in parts=[...]"
            )
            raise LoadError(problem, f"{path}.custom", part=name)
        if name not in classes:
            raise LoadError(f"the rule part {short_repr(name)} does not exist", f"{path}.part")
        # A user's class may have gained arguments with defaults since it was saved.
        return self.decode_fields(classes[name], data["args"], f"{path}.args", defaults=custom)
