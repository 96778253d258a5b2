"""How well `beliefs` place the cards, and how long hints and a review take.

python -m tests.benchmarks.analysis [SECTION ...]
"""

import sys
from math import exp, log
from random import Random
from statistics import fmean, stdev
from time import process_time

import scopa
from scopa import bots, variants

LEVELS = ("expert", "master")
SEED = 9000
PLAYERS = {
    "random": "random",
    "medium": "medium",
    "hard": "hard",
    "master": bots.Master(effort=0.1),
}
# A preset, the number of rounds, and the plays after which each round is looked at.
READINGS = (("scopa", 200, (4, 16, 28)), ("scopone", 30, (20,)))


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


def log_lift(state):
    """The log of the chance given to a true hidden card, over its chance in a uniform deal.

    A plain mean of that ratio would be 1 against a random player, however wrong the beliefs were.
    """
    view = scopa.observe(state, state.turn)
    believed = bots.beliefs(view)
    return fmean(
        log(believed[seat][card] / (len(hand) / len(view.unseen)))
        for seat, hand in enumerate(state.hands)
        for card in hand & view.unseen
    )


def beliefs():
    print(f"\n| Beliefs after play by | {' | '.join(PLAYERS)} |\n" + "|---" * 5 + "|")
    for preset, rounds, stops in READINGS:
        rules, cells = variants.get(preset), {plays: [] for plays in stops}
        for player in PLAYERS.values():
            games = []
            for seed in range(SEED, SEED + rounds):
                start = scopa.new_round(rules, seed=seed)
                done = bots.play_round([player] * rules.players, start, Random(seed))
                games.append(list(scopa.replay(done)))
            for plays, row in cells.items():
                logs = [log_lift(states[plays]) for states in games]
                lift = exp(fmean(logs))  # The geometric mean.
                row.append(f"{lift:.2f} ± {1.96 * lift * stdev(logs) / rounds**0.5:.2f}")
        for plays, row in cells.items():
            print(f"| `{preset}`, after {plays} plays | {' | '.join(row)} |")


def reviews():
    """The longest of twenty matches."""
    starts = (scopa.new_match(seed=seed) for seed in range(SEED, SEED + 20))
    matches = (bots.play_match([bots.get("medium")] * 2, start, Random(SEED)) for start in starts)
    match = max(matches, key=lambda match: len(match.rounds))
    print(f"\n| Review of both seats, {len(match.rounds)} rounds | Seconds |\n|---|---|")
    for level in LEVELS:
        bots.hints(scopa.observe(scopa.new_match(seed=1), 0), level=level)  # Compile first.
        spent = seconds(lambda level=level: [bots.review(match, s, level=level) for s in (0, 1)])
        print(f"| `{level}` | {spent:.1f} |")


def crowded_tables():
    thinkers = {
        "`hard`": lambda view: bots.get("hard")(view, Random(1)),
        "`expert`": lambda view: bots.get("expert")(view, Random(1)),
        "`Expert(seconds=0.1)`": lambda view: bots.Expert(seconds=0.1)(view, Random(1)),
        "`hints`": lambda view: bots.hints(view, level="expert"),
    }
    print(f"\n| Seconds in Quindici | Moves | {' | '.join(thinkers)} |\n" + "|---" * 6 + "|")
    rules = variants.QUINDICI
    hands = ["AD 2D 3D", "AH 2H 3H"]
    others = [card for card in scopa.DECK if str(card) not in " ".join(hands)]
    # Learn the cards' worths first.
    bots.hints(scopa.observe(scopa.new_round(rules, seed=1), 0), level="expert")
    for size in (12, 20, 30):
        state = scopa.position(
            rules, hands=hands, table=others[:size], rest="piles", last_capturer=1
        )
        view = scopa.observe(state, 0)
        cells = [f"{seconds(lambda t=think, v=view: t(v)):.2f}" for think in thinkers.values()]
        print(
            f"| {size} cards on the table | {len(scopa.legal_moves(view))} | {' | '.join(cells)} |"
        )


if __name__ == "__main__":
    sections = {each.__name__: each for each in (crowded_tables, beliefs, reviews)}
    for name in sys.argv[1:] or sections:
        sections[name]()
