"""Write a bot, check it, and find out whether it is any good."""

from random import Random

import scopa
from scopa import arena, testing


def magpie(view: scopa.View, rng: Random) -> scopa.Move:
    """Sweep the table if possible. Otherwise take coins, and then as many cards as possible."""

    def appeal(move: scopa.Move) -> tuple[bool, int, int]:
        sweeps = bool(move.captures) and move.captures == view.table
        return sweeps, len(move.captures.of_suit(scopa.Suit.COINS)), len(move.captures)

    return max(scopa.legal_moves(view), key=appeal)


if __name__ == "__main__":
    testing.check_bot(magpie)
    print(arena.compare(magpie, "random", deals=200, seed=1, jobs=2), end="\n\n")
    print(arena.round_robin([magpie, "easy", "medium"], deals=200, seed=1, jobs=2))
