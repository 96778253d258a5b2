"""How fast records are written and read, and that reading is linear and keeps nothing.

python -m tests.benchmarks.records
"""

import tempfile
import tracemalloc
from itertools import islice
from random import Random
from time import process_time

import scopa
from scopa import bots, records

GAMES = 10_000


def read_all(file, games):
    file.seek(0)
    started = process_time()
    assert sum(len(record.rounds) for record in islice(records.read(file), games)) == games
    return process_time() - started


def peak_bytes(file, games):
    tracemalloc.start()
    read_all(file, games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    rng, writing = Random(1), 0.0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        for seed in range(GAMES):
            played = bots.play_round(["random", "random"], scopa.new_round(seed=seed), rng)
            started = process_time()
            file.write(records.write(played))
            writing += process_time() - started
        print(f"write {GAMES} rounds: {writing:.1f} s of CPU, {file.tell() / GAMES:.0f} bytes each")
        whole, tenth = read_all(file, GAMES), read_all(file, GAMES // 10)
        print(f"read them: {whole:.1f} s, {whole / tenth:.1f} times as long as a tenth of them")
        for games in (100, 1_000):
            print(f"peak memory to read {games}: {peak_bytes(file, games) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
