"""The door to the master, which needs the extra `fast` and so is imported only when asked for."""

from dataclasses import dataclass
from random import Random
from typing import Any

from scopa import Choice, Move, Rules, View
from scopa._core.checks import require_amount
from scopa._core.extras import require_extra
from scopa._core.rules import require_rules
from scopa._hosting import choice_first
from scopa.bots._evaluation import MAX_EFFORT, require_opponent
from scopa.bots._levels.choosing import sensible_choice


@dataclass(frozen=True, kw_only=True)
class Master:
    """The `"master"` bot, with a budget of your choice. It needs the extra `fast`.

    Args:
        effort: How much it searches, as a multiple of the usual amount, at most 1,000. This
            counts work and not time, so it is repeatable from the `rng`.
        opponent: One of `names()`, to play so as to beat rivals of that level. By default it
            judges each rival by their play. It loses by this against a stronger one.

    Raises:
        ScopaError: The effort is not a positive number within its limit, or there is no
            such level.
        ModuleNotFoundError: The extra `fast` is not installed.

    Examples:
        >>> from scopa import bots
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> bots.Master(effort=0.2)(view, random.Random(1)) in scopa.legal_moves(view)
        True
    """

    effort: float = 1.0
    opponent: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "effort", require_amount(self.effort, "effort", MAX_EFFORT))
        object.__setattr__(self, "opponent", require_opponent(self.opponent))
        require_extra("fast", "the master bot", "numba", "numpy")

    @property
    def __name__(self) -> str:
        return "master"

    def __call__(self, view: View, rng: Random) -> Move | Any:
        from scopa.bots import _master

        if choice := choice_first(self.choose, view, rng):
            return choice
        return _master.choose(view, rng, self.effort, self.opponent)

    @staticmethod
    def network_for(rules: Rules) -> str | None:
        """Which learned network it uses under some rules. It is weaker with none.

        Args:
            rules: The variant.

        Returns:
            The name of the network's family, or `None`. House rules get the nearest one.

        Raises:
            RulesError: It does not play these rules.

        Examples:
            >>> from scopa import bots
            >>> rules = variants.SCOPONE.with_capture(fewest=True)
            >>> bots.Master.network_for(rules)
            'scopone'
        """
        require_extra("fast", "the master bot", "numba", "numpy")
        from scopa.bots import _master

        return _master.network_for(require_rules(rules))

    def choose(self, view: View, rng: Random) -> Choice | None:
        """Answer the open choices, as `hard` does.

        Args:
            view: The view of the seat to play.
            rng: A `random.Random`.

        Returns:
            One of `scopa.choices(view)`, or `None` to play a card.
        """
        return sensible_choice(view, rng)
