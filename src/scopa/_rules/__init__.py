"""`Rules`, and the answers of its parts that are worth remembering."""

from scopa._rules.rules import CLASSIC, DECLARATIONS, Rules, require_rules

__all__ = ["CLASSIC", "DECLARATIONS", "Rules", "require_rules"]
