"""Make the shipped valued positions again. It needs the extra `fast`, and takes about ten minutes.

Each position is one unforced turn, drawn at random from a round of its own. The rounds are played
by weak and strong bots, alone and mixed, so that both kinds of table are met.
"""

import gzip
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import scopa
from scopa import arena, bots, variants
from scopa.arena._positions import SHIPPED

FOLDER = Path(arena.__file__).with_name("_valued")
FIRST_SEED, POSITIONS = 800_000, 1500
PLAYERS = (*map(bots.get, ("easy", "medium", "hard")), bots.Master(effort=0.02))


def valued_position(name: str, seed: int) -> str:
    rules, rng = variants.get(name), Random(seed)
    sides = rng.choices(PLAYERS, k=rules.sides)
    seats = [sides[rules.side_of(seat)] for seat in range(rules.players)]
    played = bots.play_round(seats, scopa.new_round(rules, seed=seed), rng)
    turns = [state for state in scopa.replay(played) if len(scopa.legal_moves(state)) > 1]
    return next(arena.value_positions([rng.choice(turns)]))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool:
        for name in sys.argv[1:] or SHIPPED:
            seeds = range(FIRST_SEED, FIRST_SEED + POSITIONS)
            texts = pool.map(partial(valued_position, name), seeds, chunksize=25)
            packed = gzip.compress("\n".join(texts).encode(), mtime=0)
            (FOLDER / f"{name}.txt.gz").write_bytes(packed)
