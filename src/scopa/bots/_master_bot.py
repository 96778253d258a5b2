"""The door to the master, which needs the extra `fast` and so is imported only when asked for."""

from dataclasses import dataclass
from random import Random

from scopa._cards import Move
from scopa._checks import require_choice, require_type
from scopa._errors import RulesError
from scopa._extras import require_extra
from scopa._game import View
from scopa._rules import Rules
from scopa.bots._budget import MAX_EFFORT, require_amount


@dataclass(frozen=True, kw_only=True)
class Master:
    """The `"master"` bot, with a budget of your choice. It needs the extra `fast`.

    Args:
        effort: How much it searches, as a multiple of the usual amount, at most 1,000. This
            counts work and not time, so it is repeatable from the `rng`.

    Raises:
        ScopaError: The effort is not a positive number within its limit.
        ModuleNotFoundError: The extra `fast` is not installed.

    Examples:
        >>> from scopa import bots
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> bots.Master(effort=0.2)(view, random.Random(1)) in scopa.legal_moves(view)
        True
    """

    effort: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "effort", require_amount(self.effort, "effort", MAX_EFFORT))
        _require_fast()

    @property
    def __name__(self) -> str:
        return "master"

    def __call__(self, view: View, rng: Random) -> Move:
        from scopa.bots import _master

        return _master.choose(view, rng, self.effort)


def _require_fast() -> None:
    require_extra("fast", "the master bot", "numba", "numpy")


def require_level(level: str, rules: Rules) -> str:
    """Accept a level of analysis that is installed, and that plays these rules."""
    name = require_type(level, str, "level").strip().lower()
    if require_choice(name, "level", ("expert", "master")) == "master":
        _require_fast()
        from scopa.bots import _master

        if not _master.plays(rules):
            raise RulesError('master cannot play these rules, so use the level "expert"')
    return name
