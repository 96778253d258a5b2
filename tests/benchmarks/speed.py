"""Measure speed, start-up and memory: python -m tests.benchmarks.speed [SECTION ...]

Each ratio is the median over short batches that alternate with the plain engine, in CPU time,
so that a noisy machine slows both alike. Every batch has fresh deals, and caches start cold.
"""

import os
import random
import subprocess
import sys
import time
from itertools import count
from statistics import mean, median, quantiles

import scopa
from scopa import arena, bots, render, variants
from tests.benchmarks.baseline import plain_rounds_per_second

PRESETS = ("scopa", "quindici", "scopone")
SEEDS = count(10**6)


def play_rounds(rules, rounds):
    rng = random.Random(next(SEEDS))
    for _ in range(rounds):
        state = scopa.new_round(rules, seed=next(SEEDS))
        while not state.is_over:
            state = scopa.apply(state, rng.choice(scopa.legal_moves(state)))
        scopa.score_round(state)


def seconds(clock, function, *arguments, **options):
    start = clock()
    function(*arguments, **options)
    return clock() - start


def against_plain(label, play, rules, rounds, batches):
    pairs = [
        (plain_rounds_per_second(200), rounds / seconds(time.process_time, play, rules, rounds))
        for _ in range(batches)
    ]
    low, ratio, high = quantiles([ours / plain for plain, ours in pairs])
    speed = median(ours for _, ours in pairs)
    print(f"{label}: {ratio:.2f} times (quartiles {low:.2f} to {high:.2f}), {speed:,.0f} rounds/s")


def in_new_process(code, **environment):
    environment = {**os.environ, **environment}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return float(subprocess.check_output([sys.executable, "-c", code], env=environment))


def engine():
    for name in PRESETS:
        against_plain(f"engine, {name}", play_rounds, variants.get(name), 500, 40)
    took = seconds(time.perf_counter, scopa.captures, "AD", scopa.DECK[1:31], variants.QUINDICI)
    print(f"every capture of an ace on 30 cards in Quindici: {1000 * took:.0f} ms")


def importing():
    code = "from time import perf_counter as now; t = now(); import scopa; print(now() - t)"
    print(f"import scopa: {1000 * median(in_new_process(code) for _ in range(41)):.0f} ms")


def memory():
    for rounds in (25_000, 100_000):
        peak = in_new_process(
            f"from tests.benchmarks.speed import *; play_rounds(variants.SCOPA, {rounds})\n"
            "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
        )
        print(f"peak memory over {rounds:,} rounds (Linux only): {peak / 1024:.0f} MB")


def following():
    """Reading and applying a typed play, in the first and the last round of a match to 500."""
    rules = variants.SCOPA.with_end(points=500)
    match = bots.play_match(["medium"] * 2, scopa.new_match(rules, seed=1), random.Random(1))
    game, by_round = None, []
    for played in match.rounds:
        table = next(scopa.replay(played)).table
        game = scopa.next_round(game, table=table) if game else scopa.follow(rules, table)
        started = time.process_time()
        for play in played.history:
            game = scopa.apply(game, scopa.resolve_move(game, render.text(play.move)))
        by_round.append(1000 * (time.process_time() - started) / len(played.history))
    first, last = median(by_round[:20]), median(by_round[-20:])
    print(f"a play: {first:.2f} ms at first, and {last:.2f} ms after {len(by_round)} rounds")


def ending(name, cards, seed):
    start = scopa.new_round(variants.get(name), seed=seed)
    played = bots.play_round(["hard"] * start.rules.players, start, random.Random(seed))
    return list(scopa.replay(played))[-1 - cards]


def solving():
    """Every move's margin and line, in endings that `hard` has played into."""
    bots.solve(ending("scopone", 8, 1))  # Compile.
    curve = [("scopone", 16, 21), ("scopone", 20, 21), ("scopone", 24, 21), ("scopone", 28, 3)]
    for name, cards, size in [*curve, ("scopa", 36, 21)]:
        times = []
        for seed in range(20280401, 20280401 + size):
            state = ending(name, cards, seed)
            started = time.process_time()
            bots.solve(state, effort=1000)
            times.append(time.process_time() - started)
        print(f"{name}, {cards} cards: {median(times):.3f} s, at most {max(times):.3f}", flush=True)


def thinking():
    for name in ("scopa", "scopa-partners", "quindici", "scopone", "cirulla"):
        rules = variants.get(name)
        for level in ("hard", "expert", "master"):
            times, bot = [], bots.get(level)

            def timed(view, rng, bot=bot, times=times):
                start = time.perf_counter()
                move = bot(view, rng)
                times += [1000 * (time.perf_counter() - start)] * (len(scopa.legal_moves(view)) > 1)
                return move

            warm_up = [bot, *[bots.get("random")] * (rules.players - 1)]
            bots.play_round(warm_up, scopa.new_round(rules, seed=9))  # Compile all of it first.
            for seed in range(3):
                bots.play_round(
                    [timed] * rules.players, scopa.new_round(rules, seed=seed), random.Random(0)
                )
            print(f"{level}, {name}: mean {mean(times):.1f} ms, slowest {max(times):.0f} ms")


def scaling():
    from scopa import fast

    def threads(n):
        return seconds(time.perf_counter, fast.simulate, rounds=1_000_000, seed=1, threads=n)

    def jobs(n):
        return seconds(time.perf_counter, arena.compare, "expert", "hard", deals=16, seed=1, jobs=n)

    for label, run, repeats in (
        ("threads in the kernel", threads, 7),
        ("jobs in the arena", jobs, 3),
    ):
        print(f"two {label}: {median(run(1) / run(2) for _ in range(repeats)):.2f} times one")


if __name__ == "__main__":
    sections = {
        section.__name__: section
        for section in (engine, following, importing, memory, solving, thinking, scaling)
    }
    for name in sys.argv[1:] or sections:
        sections[name]()
