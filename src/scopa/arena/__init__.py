"""Find out whether one bot is better than another, and by how much."""

from scopa.arena._compare import compare, round_robin
from scopa.arena._results import Comparison, Standings
from scopa.arena._statistics import Estimate

__all__ = ["Comparison", "Estimate", "Standings", "compare", "round_robin"]
