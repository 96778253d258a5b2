"""The caller's own JSON, kept in a document beside the value."""

import json
from typing import Any

from scopa._core.errors import LoadError, ScopaError, WrongTypeError
from scopa._core.saves.limits import check_tree

MAX_META = 64 * 1024


def checked_meta(meta: object) -> Any:
    """A copy, provided that it will read back as it is, tuples as lists."""
    try:
        check_tree({"meta": meta})
        text = json.dumps(meta, allow_nan=False)
    except LoadError as error:
        raise ScopaError(f"meta is too large: {error.args[0]}", field="meta") from None
    except (TypeError, ValueError) as error:
        raise WrongTypeError(f"meta must be plain JSON: {error}", field="meta") from error
    if len(text) > MAX_META:
        raise ScopaError(f"meta is larger than {MAX_META >> 10} KiB as JSON", field="meta")
    _require_text_keys(meta)
    return json.loads(text)


def _require_text_keys(node: object) -> None:
    if isinstance(node, dict):
        if not all(isinstance(key, str) for key in node):
            raise WrongTypeError("the keys in meta must be text, as JSON's are", field="meta")
        node = list(node.values())
    if isinstance(node, list | tuple):
        for child in node:
            _require_text_keys(child)
