"""How well `beliefs` place the cards, and how long hints and a review take.

python -m tests.benchmarks.analysis
"""

from random import Random
from statistics import fmean, stdev
from time import process_time

import scopa
from scopa import bots, variants

LEVELS = ("expert", "master")
SEED, ROUNDS = 9000, 30


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


def lift(state, level):
    """The chance given to the hidden hands' true cards, over the chance in a uniform deal."""
    view = scopa.observe(state, state.turn)
    believed = bots.beliefs(view, level=level)
    return fmean(
        believed[seat][card] / (len(hand) / len(view.unseen))
        for seat, hand in enumerate(state.hands)
        for card in hand & view.unseen
    )


def beliefs():
    print("| Beliefs after play by `hard` | " + " | ".join(LEVELS) + " |\n|---|---|---|")
    for preset, plays in (("scopa", 16), ("scopone", 20)):
        rules, states = variants.get(preset), []
        for seed in range(SEED, SEED + ROUNDS):
            start = scopa.new_round(rules, seed=seed)
            done = bots.play_round([bots.get("hard")] * rules.players, start, Random(seed))
            states.append(list(scopa.replay(done))[plays])
        lifts = [[lift(state, level) for state in states] for level in LEVELS]
        cells = [f"{fmean(row):.2f} ± {1.96 * stdev(row) / ROUNDS**0.5:.2f}" for row in lifts]
        print(f"| `{preset}`, after {plays} plays | {' | '.join(cells)} |")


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
    crowded_tables()
    beliefs()
    reviews()
