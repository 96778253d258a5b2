"""The strongest bot. It runs on the compiled kernel, so it is imported on first use.

It searches by determinization, where a world is one way to fill the hidden hands. `evidence` weighs
the plays so far, `belief` draws the worlds that explain them, and `search` tries each move in those
worlds, by `playout` with the `network` and by the `solver`.
"""

from scopa.bots._master.bot import Finish, best_lines, choose, estimates, network_for, worlds
from scopa.bots._master.luck import luck_in_round
from scopa.bots._master.search import EXACT_CARDS, exact_positions

__all__ = [
    "EXACT_CARDS",
    "Finish",
    "best_lines",
    "choose",
    "estimates",
    "exact_positions",
    "luck_in_round",
    "network_for",
    "worlds",
]
