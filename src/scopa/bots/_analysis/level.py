"""Who does the analysis."""

from scopa import Rules, RulesError
from scopa._core.checks import require_choice, require_type
from scopa.bots._levels import get


def strongest_level(rules: Rules) -> str:
    """The master, if it is installed and plays these rules."""
    try:
        return require_level("master", rules)
    except (RulesError, ImportError):
        return "expert"


def require_level(level: str, rules: Rules) -> str:
    """Accept a level of analysis that is installed, and that plays these rules."""
    name = require_type(level, str, "level").strip().lower()
    if require_choice(name, "level", ("expert", "master")) == "master":
        get("master")  # It says what to install, if that is missing.
        from scopa.bots import _master

        if not _master.plays(rules):
            raise RulesError('master cannot play these rules, so use the level "expert"')
    return name
