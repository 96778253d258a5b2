"""How large a document may be. Saving checks the same limits as loading.

Below them, time and memory grow in step with the text.
"""

from collections.abc import Sized
from typing import Any

from scopa._core.errors import LoadError

MAX_LENGTH = 16 * 1024 * 1024
MAX_DEPTH = 32
MAX_VALUES = 500_000  # A match of about 3,000 rounds.
MAX_PARTS = 1_000
MAX_CATEGORIES = 100_000  # A match is scored again as it loads: its rounds times its parts.


def too_deep() -> LoadError:
    return LoadError(f"the document is nested more than {MAX_DEPTH} deep")


def _too_many_values() -> LoadError:
    return LoadError(f"the document holds more than {MAX_VALUES} values")


def check_length(text: Sized) -> None:
    if len(text) > MAX_LENGTH:
        raise LoadError(f"the document is larger than {MAX_LENGTH >> 20} MiB")


def check_text(text: str) -> None:
    """Refuse what would be too large once parsed, without parsing it."""
    check_length(text)
    if max(text.count(","), text.count("[") + text.count("{")) > MAX_VALUES:
        raise _too_many_values()


def check_tree(document: object) -> None:
    level, values = [document], 0
    for _ in range(MAX_DEPTH):
        nested = [node for node in level if isinstance(node, (dict, list, tuple))]
        values += sum(map(len, nested))
        if values > MAX_VALUES:
            raise _too_many_values()
        level = [x for node in nested for x in (node.values() if isinstance(node, dict) else node)]
    if level:
        raise too_deep()


def check_parts(scoring: Any, path: str) -> None:
    if isinstance(scoring, list | tuple) and len(scoring) > MAX_PARTS:
        raise LoadError(f"the rules have more than {MAX_PARTS} scoring parts", path)


def check_rounds(rounds: int, parts: int, path: str) -> None:
    if rounds * parts > MAX_CATEGORIES:
        raise LoadError(
            f"{rounds} rounds of {parts} scoring parts are more than {MAX_CATEGORIES} in all", path
        )
