"""Find out whether one bot is better than another, by how much, and where it goes wrong."""

from scopa.arena._compare import compare, partial_results, round_robin
from scopa.arena._exam import Exam, Miss, exam
from scopa.arena._played import Game
from scopa.arena._positions import positions, value_positions
from scopa.arena._results import Comparison, Standings
from scopa.arena._statistics import Estimate

__all__ = [
    "Comparison",
    "Estimate",
    "Exam",
    "Game",
    "Miss",
    "Standings",
    "compare",
    "exam",
    "partial_results",
    "positions",
    "round_robin",
    "value_positions",
]
