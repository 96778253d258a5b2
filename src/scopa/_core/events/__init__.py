"""What happened between two states, as events."""

from scopa._core.events.kinds import rules_of

__all__ = ["rules_of"]
