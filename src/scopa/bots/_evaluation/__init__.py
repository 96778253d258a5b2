"""Judging a position in pure Python, under any rules. The levels and the analysis share it.

`appraiser` prices cards, and `lookahead`, `playouts` and `endgame` search ever further with those
prices. `utility` says what a round's result is worth, by the match `equity` that is learned
from `experience`.
"""

from scopa.bots._evaluation.appraiser import POINT, SHORTLIST, Appraiser
from scopa.bots._evaluation.budget import (
    MAX_EFFORT,
    MAX_ITERATIONS,
    MAX_SECONDS,
    ROOMY_TABLE,
    Budget,
    OverBudget,
    is_crowded,
)
from scopa.bots._evaluation.conventions import Conventions
from scopa.bots._evaluation.endgame import SOLVER_WORK, Action, Line, open_ending, solve
from scopa.bots._evaluation.equity import equity_under
from scopa.bots._evaluation.estimates import (
    ROUGH,
    Mean,
    difference,
    likeliest_line,
    mean_of,
    slope,
    with_control_variate,
)
from scopa.bots._evaluation.families import is_plain, is_scopone
from scopa.bots._evaluation.hypothetical import suppose
from scopa.bots._evaluation.lookahead import LOOKAHEAD_WORK, Lookahead
from scopa.bots._evaluation.opponents import LEVELS, NOISE, is_predictable, require_opponent
from scopa.bots._evaluation.playouts import ITERATIONS, Playouts, budget_for
from scopa.bots._evaluation.utility import Utility

__all__ = [
    "ITERATIONS",
    "LEVELS",
    "LOOKAHEAD_WORK",
    "MAX_EFFORT",
    "MAX_ITERATIONS",
    "MAX_SECONDS",
    "NOISE",
    "POINT",
    "ROOMY_TABLE",
    "ROUGH",
    "SHORTLIST",
    "SOLVER_WORK",
    "Action",
    "Appraiser",
    "Budget",
    "Conventions",
    "Line",
    "Lookahead",
    "Mean",
    "OverBudget",
    "Playouts",
    "Utility",
    "budget_for",
    "difference",
    "equity_under",
    "is_crowded",
    "is_plain",
    "is_predictable",
    "is_scopone",
    "likeliest_line",
    "mean_of",
    "open_ending",
    "require_opponent",
    "slope",
    "solve",
    "suppose",
    "with_control_variate",
]
