"""`Rules`, and the answers of its parts that are worth remembering."""

from scopa._rules.declaration_cache import NOT_DECLARED, Verdict
from scopa._rules.rules import (
    CLASSIC,
    DECLARATIONS,
    Rules,
    margin_of,
    margins_of,
    needs_facts,
    require_rules,
    usual_sides,
)

__all__ = [
    "CLASSIC",
    "DECLARATIONS",
    "NOT_DECLARED",
    "Rules",
    "Verdict",
    "margin_of",
    "margins_of",
    "needs_facts",
    "require_rules",
    "usual_sides",
]
