"""Find out whether one bot is better than another, and by how much."""

from scopa.arena._compare import compare, partial_results, round_robin
from scopa.arena._played import Game
from scopa.arena._results import Comparison, Standings
from scopa.arena._statistics import Estimate

__all__ = [
    "Comparison",
    "Estimate",
    "Game",
    "Standings",
    "compare",
    "partial_results",
    "round_robin",
]
