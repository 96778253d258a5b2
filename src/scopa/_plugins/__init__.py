"""What a rule part is: the protocols, the options of built-in parts, and the guard on users'."""

from scopa._plugins.guard import (
    ask,
    ask_captures,
    ask_is_scopa,
    ask_score,
    ask_text,
    require_part,
    side_or_none,
)
from scopa._plugins.options import Configurable, among, between, flag, named
from scopa._plugins.protocols import (
    CaptureRule,
    Category,
    DeclarationRule,
    EndRule,
    Part,
    ScoringRule,
)

__all__ = [
    "CaptureRule",
    "Category",
    "Configurable",
    "DeclarationRule",
    "EndRule",
    "Part",
    "ScoringRule",
    "among",
    "ask",
    "ask_captures",
    "ask_is_scopa",
    "ask_score",
    "ask_text",
    "between",
    "flag",
    "named",
    "require_part",
    "side_or_none",
]
