"""Measure the compiled kernel: python -m tests.benchmarks.kernel [SECTION ...]

Each ratio is the median over short batches that alternate with their yardstick, in CPU time, so
that a noisy machine slows both alike.
"""

import sys
import tempfile
import time
from functools import partial
from importlib.util import find_spec
from random import Random
from statistics import median

import scopa
from examples.fast_search import search
from scopa import fast, parts, variants
from tests.benchmarks.ismcts import ismcts
from tests.benchmarks.speed import PRESETS, SEEDS, against_plain, in_new_process, seconds

ITERATIONS = 10_000
cpu_seconds = partial(seconds, time.process_time)


def rounds():
    """Random rounds, against the plain engine."""

    def simulate(rules, count):
        fast.simulate(rules, rounds=count, seed=next(SEEDS))

    simulate(variants.SCOPA, 1)
    for name in (*PRESETS, "cirulla"):
        against_plain(f"kernel, {name}", simulate, variants.get(name), 100_000, 15)


def open_spiel_search(seed):
    """OpenSpiel has no Scopa. Oh Hell with 12 tricks for three is as long: 36 cards are played."""
    import pyspiel

    state = pyspiel.load_game("oh_hell(players=3,num_tricks_fixed=12)").new_initial_state()
    rng = Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, ITERATIONS)
    return partial(bot.step, state)


def searches():
    """ISMCTS from the first move of classic rounds."""

    def on_first_view(bot):
        return lambda seed: partial(bot, scopa.observe(scopa.new_round(seed=seed), 0), Random(seed))

    setups = {
        "examples/fast_search.py": on_first_view(search),
        "ismcts.py": on_first_view(ismcts),
    }
    if find_spec("pyspiel"):
        setups["OpenSpiel's C++ ISMCTS on Oh Hell"] = open_spiel_search
    times = {name: [] for name in setups}
    for setup in setups.values():
        setup(0)()  # Compile before timing.
    for seed in range(1, 22):
        for name, setup in setups.items():
            times[name].append(cpu_seconds(setup(seed)))
    for name, taken in times.items():
        print(f"{name}: {1000 * median(taken):.1f} ms for {ITERATIONS:,} iterations")


def crowded():
    """One playout for each move, with the lowest cards on the table."""
    hands = ["AD 2D 3D", "AH 2H 3H"]
    others = list(scopa.CardSet(scopa.DECK) - scopa.CardSet(" ".join(hands)))
    fast.move_values(scopa.observe(scopa.new_round(), 0), playouts=1, seed=1)
    for total, size in ((15, 12), (15, 20), (15, 34), (20, 34)):
        capture = parts.Capture(equal="never", sums=False, fifteen=True, total=total)
        state = scopa.position(
            scopa.Rules(capture=capture),
            hands=hands,
            table=others[:size],
            rest="piles",
            last_capturer=1 if others[size:] else None,
        )
        view = scopa.observe(state, 0)
        took = cpu_seconds(fast.move_values, view, playouts=1, seed=1)
        moves = len(scopa.legal_moves(view))
        print(f"move_values, total {total}, {size} cards, {moves:,} moves: {took:.2f} s")


FIRST_USES = {
    "simulate": "from scopa import fast; fast.simulate(rounds=1, seed=1)",
    "master's first round": "import scopa; from scopa import bots; "
    "bots.play_round(['master'] * 2, scopa.new_round(seed=1))",
}


def start_up():
    """The CPU time of a new process up to its first result, with an empty cache and a full one."""
    for label, use in FIRST_USES.items():
        code, cold, warm = f"{use}; import time; print(time.process_time())", [], []
        for _ in range(3):
            with tempfile.TemporaryDirectory() as cache:
                for times in (cold, warm):
                    times.append(in_new_process(code, NUMBA_CACHE_DIR=cache))
        print(f"{label}: {median(cold):.1f} s, then {median(warm):.1f} s")


if __name__ == "__main__":
    every = (rounds, searches, crowded, start_up)
    sections = {each.__name__: each for each in every}
    for name in sys.argv[1:] or sections:
        sections[name]()
