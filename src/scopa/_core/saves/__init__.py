"""Saves."""

from scopa._core.saves.own_parts import own_classes
from scopa._core.saves.paths import Change, outermost_first, text_to_value, with_changes

__all__ = ["Change", "outermost_first", "own_classes", "text_to_value", "with_changes"]
