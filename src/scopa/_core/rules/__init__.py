"""`Rules`, and the answers of its parts that are worth remembering."""

from scopa._core.rules.rules import (
    CLASSIC,
    Rules,
    margin_of,
    margins_of,
    needs_facts,
    offers_of,
    parts_of,
    require_rules,
    schedule_of,
    usual_sides,
    without_choices,
)

__all__ = [
    "CLASSIC",
    "Rules",
    "margin_of",
    "margins_of",
    "needs_facts",
    "offers_of",
    "parts_of",
    "require_rules",
    "schedule_of",
    "usual_sides",
    "without_choices",
]
