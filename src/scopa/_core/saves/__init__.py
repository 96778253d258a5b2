"""Saves."""

from scopa._core.saves.paths import Change, outermost_first, text_to_value, with_changes

__all__ = ["Change", "outermost_first", "text_to_value", "with_changes"]
