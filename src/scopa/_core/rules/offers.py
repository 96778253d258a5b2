"""Which choices some rules can ever offer."""

import re
from collections.abc import Iterable

from scopa._core.cards.choice import BUILT_IN_CHOICES, Choice
from scopa._core.checks import english_list, require_type, short_repr
from scopa._core.errors import PluginError
from scopa._core.plugins.choosing import ChoiceRule
from scopa._core.plugins.dealing import DealRule

_WORD = r"[^\W\d_][\w-]{0,39}"
_RESERVED = (*map(str, BUILT_IN_CHOICES), "play")  # A program answers "play" to waive the others.


class Offers:
    """What the parts of one `Rules` offer.

    Attributes:
        cut: Whether there is a cut.
        declare: Whether declarations are optional.
        claim: Whether a match can be claimed.
        parts: The users' parts that offer choices.
        own: Their choices, in order.
        any: Whether there is any choice at all.
        may_be_owed: Whether one can hold up the play.
    """

    __slots__ = ("any", "claim", "cut", "declare", "may_be_owed", "own", "parts")

    def __init__(
        self, deal: DealRule, declarations: object, end: object, parts: Iterable[object]
    ) -> None:
        self.cut: bool = deal.cut
        self.declare, self.claim = _is_set(declarations, "optional"), _is_set(end, "claim")
        self.parts = tuple(part for part in parts if isinstance(part, ChoiceRule))
        self.own = _choices_of(self.parts)
        self.any = self.cut or self.declare or self.claim or bool(self.own)
        self.may_be_owed = self.cut or any(part.owed for part in self.parts)


def _is_set(part: object, flag: str) -> bool:
    return require_type(getattr(part, flag, False), bool, f"{type(part).__name__}.{flag}")


def _choices_of(parts: Iterable[ChoiceRule]) -> tuple[Choice, ...]:
    names: list[str] = []
    for part in parts:
        label = f"{type(part).__name__}.choices"
        require_type(part.owed, bool, f"{type(part).__name__}.owed")
        if not isinstance(part.choices, tuple) or not part.choices:
            raise PluginError(f'{label} must be a tuple of names, such as ("double",)')
        for name in part.choices:
            if not (isinstance(name, str) and re.fullmatch(_WORD, name) and name == name.lower()):
                raise PluginError(f"{label}: {short_repr(name)} is not one word in lower case")
            if name in _RESERVED:
                raise PluginError(f"{label}: the library itself uses {english_list(_RESERVED)}")
            if name in names:
                raise PluginError(f"{label}: two choices are named {name!r}")
            names.append(name)
    return tuple(map(Choice, names))
