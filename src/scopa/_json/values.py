"""The codec for the library's own values: rule parts, events, and states by way of records."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from scopa._checks import require_type, short_repr, wrong_type
from scopa._errors import LoadError, ScopaError
from scopa._game import Event, MatchState, RoundScore, RoundState, View
from scopa._json import records, restore
from scopa._json.codec import Codec, expect, expect_keys
from scopa._rules import Rules
from scopa.parts import _BUILT_IN

_PARTS = {cls.__name__: cls for cls in _BUILT_IN}
_EVENTS = {cls.__name__: cls for cls in get_args(Event)}
_RECORDS: dict[type, tuple[type, Callable[[Any], Any], Callable[[Any, str], Any]]] = {
    RoundState: (records.RoundRecord, records.round_record, restore.restore_round),
    MatchState: (records.MatchRecord, records.match_record, restore.restore_match),
    View: (records.ViewRecord, records.view_record, restore.restore_view),
    RoundScore: (records.ScoreRecord, records.score_record, restore.restore_score),
}


def _is_part(cls: Any) -> bool:
    # Parts may meet a protocol without inheriting it, but all of them describe themselves.
    return isinstance(cls, type) and hasattr(cls, "describe") and cls is not Rules


class ValueCodec(Codec):
    """Users' own parts are built only from the classes given here."""

    def __init__(self, parts: Iterable[type] = ()) -> None:
        if isinstance(parts, str) or not isinstance(parts, Iterable):
            raise wrong_type("parts", "a list of classes", parts)
        self._custom: dict[str, type] = {}
        for cls in parts:
            if (
                self._custom.setdefault(require_type(cls, type, "each of parts").__name__, cls)
                is not cls
            ):
                raise ScopaError(f"two of the given parts are named {cls.__name__}")

    def encode(self, value: Any) -> Any:
        cls = type(value)
        if cls in _RECORDS:
            return self.encode_record(_RECORDS[cls][1](value))
        if cls in _EVENTS.values():
            return {"event": cls.__name__, **self.encode_record(value)}
        if cls in _BUILT_IN:
            return {"part": cls.__name__, "args": self.encode_record(value)}
        return self._encode_custom(value) if _is_part(cls) else super().encode(value)

    def _encode_custom(self, part: object) -> dict[str, Any]:
        """Save a user's part, after making sure that it will load again as it is."""
        name = type(part).__name__
        if self._custom.setdefault(name, type(part)) is not type(part):
            raise ScopaError(f"two classes of rule parts are named {name}")
        data = {"custom": name, "args": self.encode_record(part)}
        try:
            restored = self._decode_part(data, name)
        except LoadError as error:
            raise ScopaError(f"{name} cannot be saved: {error}") from error
        if restored != part:
            raise ScopaError(f"{name} cannot be saved: it is not equal to a copy of its fields")
        return data

    def decode(self, hint: Any, data: Any, path: str) -> Any:
        if hint in _RECORDS:
            record, _, restore_value = _RECORDS[hint]
            return restore_value(self.decode_record(record, data, path), path)
        if hint == Event:
            return self._decode_event(data, path)
        return self._decode_part(data, path) if _is_part(hint) else super().decode(hint, data, path)

    def _decode_event(self, data: Any, path: str) -> Any:
        fields = dict(expect(data, dict, path))
        name = expect(fields.pop("event", None), str, f"{path}.event")
        if name not in _EVENTS:
            raise LoadError(f"there is no event {short_repr(name)}", f"{path}.event")
        event = self.decode_record(_EVENTS[name], fields, path)
        restore.check_event(event, path)
        return event

    def _decode_part(self, data: Any, path: str) -> Any:
        custom = "custom" in expect(data, dict, path)
        key, classes = ("custom", self._custom) if custom else ("part", _PARTS)
        expect_keys(data, {key, "args"}, {key, "args"}, path)
        name = expect(data[key], str, f"{path}.{key}")
        if name not in classes:
            problem = "needs its class to be passed in parts=[...]" if custom else "does not exist"
            raise LoadError(f"the rule part {short_repr(name)} {problem}", f"{path}.{key}")
        # A user's class may have gained arguments with defaults since it was saved.
        return self.decode_record(classes[name], data["args"], f"{path}.args", defaults=custom)
