"""`Rules`, and the answers of its parts that are worth remembering."""

from scopa._rules.declaration_cache import NOT_DECLARED, Verdict
from scopa._rules.rules import (
    CLASSIC,
    DECLARATIONS,
    Rules,
    margin_of,
    margins_of,
    needs_facts,
    offers_of,
    parts_of,
    require_rules,
    require_side,
    schedule_of,
    usual_sides,
    without_choices,
)
from scopa._rules.schedule import CUT_STOCK

__all__ = [
    "CLASSIC",
    "CUT_STOCK",
    "DECLARATIONS",
    "NOT_DECLARED",
    "Rules",
    "Verdict",
    "margin_of",
    "margins_of",
    "needs_facts",
    "offers_of",
    "parts_of",
    "require_rules",
    "require_side",
    "schedule_of",
    "usual_sides",
    "without_choices",
]
