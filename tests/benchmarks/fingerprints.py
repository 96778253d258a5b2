"""Show that moving code changed no result: python -m tests.benchmarks.fingerprints

It prints a digest of what each bot, analysis and kernel function gives on fixed seeds. Compare the
output before and after a change. The master's arithmetic depends on the processor, so compare
on one machine.
"""

from hashlib import sha256
from importlib import import_module
from random import Random

import numpy as np


def load(module):
    return import_module(f"scopa.{module}" if module else "scopa")


def games(scopa):
    get, parts = scopa.variants.get, scopa.parts
    named = ("scopa", "quindici", "scopone", "cirulla", "sbarazzina", "a-perdere", "escoba")
    return {name: get(name) for name in named} | {
        "three": get("scopa").replace(players=3),
        "fewest": get("napola").replace(capture=parts.Capture(fewest=True, optional=True)),
    }


def views(scopa, rules, every, totals=None):
    """Those of the seat to play, from a round of random play."""
    rng, match = Random(1), scopa.new_match(rules, seed=1, totals=totals)
    while not match.round.is_over:
        if match.move_count % every == 0:
            yield scopa.observe(match, match.round.turn)
        match = scopa.apply(match, rng.choice(scopa.legal_moves(match)))


def steps(rl, rules):
    envs, rng = rl.vector_env(rules, 16, version=2), np.random.default_rng(1)
    observations, _ = envs.reset(seed=1)
    for _ in range(60):
        mask = observations["action_mask"]
        observations, rewards, *_ = envs.step((mask * (1 + rng.random(mask.shape))).argmax(axis=1))
        yield sha256(observations["observation"].tobytes()).hexdigest(), rewards.tolist()


def results(load, rules):
    scopa, bots, fast = load(""), load("bots"), load("fast")
    close = [rules.target - 2] * rules.sides
    for policy in ("random", "greedy"):
        yield (
            f"simulate {policy}",
            fast.simulate(rules, rounds=3000, seed=1, policy=policy).tolist(),
        )
    yield "move_values", [fast.move_values(v, playouts=50, seed=1) for v in views(scopa, rules, 3)]
    yield "vector_env", list(steps(load("rl"), rules))
    for level in ("easy", "medium", "hard"):
        start = scopa.new_match(rules, seed=1)
        match = bots.play_match([level] * rules.players, start, Random(1))
        yield level, [played.history for played in match.rounds]
    for when, totals in (("early", None), ("late", close)):
        for level, bot in (("expert", bots.Expert(iterations=60)), ("master", bots.get("master"))):
            yield f"{level} {when}", [bot(v, Random(1)) for v in views(scopa, rules, 1, totals)]
            options = {"level": level, "effort": 0.06 if level == "expert" else 0.1}
            hints = [bots.hints(v, **options) for v in views(scopa, rules, 5, totals)]
            yield f"{level}'s hints {when}", [rounded(hint) for ranked in hints for hint in ranked]
    for level in ("expert", "master"):
        beliefs = [bots.beliefs(v, level=level) for v in views(scopa, rules, 13)]
        yield f"{level}'s beliefs", [rounded(seat) for seats in beliefs for seat in seats]


def rounded(value):
    fields = value if isinstance(value, dict) else vars(value)
    return {k: f"{v:z.5f}" if isinstance(v, float) else v for k, v in fields.items()}


if __name__ == "__main__":
    for name, rules in games(load("")).items():
        for what, result in results(load, rules):
            print(f"{name}, {what}: {sha256(repr(result).encode()).hexdigest()[:12]}", flush=True)
