"""The strongest bot. It runs on the compiled kernel, so it is imported on first use.

It searches by determinization, where a world is one way to fill the hidden hands. `evidence` weighs
the plays so far, `belief` draws the worlds that explain them, and `search` tries each move in those
worlds, by `playout` with the `network` and by the `solver`.
"""

from scopa.bots._master.bot import Finish, choose, estimates, network_for, worlds
from scopa.bots._master.luck import luck_in_round

__all__ = ["Finish", "choose", "estimates", "luck_in_round", "network_for", "worlds"]
