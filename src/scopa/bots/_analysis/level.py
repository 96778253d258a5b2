"""Who does the analysis."""

from scopa import Rules, RulesError
from scopa._core.checks import require_choice, require_type
from scopa.bots._levels import Master


def level_for(rules: Rules, level: str | None) -> str:
    """The level asked for, if it is installed and plays these rules. By default, the strongest."""
    if level is None:
        try:
            return level_for(rules, "master")
        except (RulesError, ImportError):
            return "expert"
    name = require_type(level, str, "level").strip().lower()
    if require_choice(name, "level", ("expert", "master")) == "master":
        Master.network_for(rules)  # It raises if the extra is missing, or the rules are beyond it.
    return name
