"""The strongest bot. It runs on the compiled kernel, so it is imported on first use.

`reading` judges the plays so far, `belief` draws the hidden hands that explain them, and `search`
tries each move in those worlds, by `playout` with the network of `net` and by the `solver`.
"""

from scopa.bots._master.bot import Appraisal, Finish, appraise, choose, finishes, plays, worlds

__all__ = ["Appraisal", "Finish", "appraise", "choose", "finishes", "plays", "worlds"]
