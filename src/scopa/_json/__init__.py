"""Saves. The machinery is imported on first use, to keep `import scopa` quick."""

from scopa._json.api import from_dict, from_json, json_schema, latest_version, to_dict, to_json

__all__ = ["from_dict", "from_json", "json_schema", "latest_version", "to_dict", "to_json"]
