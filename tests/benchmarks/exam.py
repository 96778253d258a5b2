"""Hold the exam against the arena: python -m tests.benchmarks.exam [GAME ...]

Only `hard` at Scopone owes anything to the master, whose search gave the values.
"""

import argparse
from functools import partial
from statistics import median

import scopa
from scopa import arena, bots, variants
from scopa.arena._positions import SHIPPED
from tests.benchmarks.baseline import greedy
from tests.benchmarks.conventional import conventional

SEED, DEALS = 20280501, 200


def grabber(view, rng):
    return max(scopa.legal_moves(view), key=lambda move: len(move.captures))


def miser(view, rng):
    """It wants coins and sevens."""

    def worth(move):
        cards = [move.card, *move.captures]
        total = sum(0.3 + (card.suit == scopa.Suit.COINS) + 2 * (card.value == 7) for card in cards)
        return total if move.captures else -total

    return max(scopa.legal_moves(view), key=worth)


def careful(view, rng):
    def promise(move):
        left = view.table - move.captures if move.captures else view.table | {move.card}
        total = sum(card.value for card in left)
        needed = 15 - total if view.rules.capture.fifteen else total
        sweepers = sum(card.value == needed for card in view.unseen)
        return len(move.captures) + 3 * (not left) - 0.5 * sweepers

    return max(scopa.legal_moves(view), key=promise)


def lapsing(name, rate, view, rng):
    return bots.get("random" if rng.random() < rate else name)(view, rng)


FIELD = {name: name for name in ("random", "easy", "medium", "hard")} | {
    "grabber": grabber,
    "miser": miser,
    "careful": careful,
    "greedy": greedy,
    "conventional": conventional,
    "lapsing medium": partial(lapsing, "medium", 0.15),
}


def report(name):
    rules = variants.get(name)
    paper = list(arena.positions(rules))
    exams = {label: arena.exam(bot, positions=paper, worst=0) for label, bot in FIELD.items()}
    standings = arena.round_robin(FIELD, rules=rules, deals=DEALS, seed=SEED, jobs=2)
    agreed, worths = [], []
    for result in standings.comparisons:
        if result.interval[0] > 0 or result.interval[1] < 0:
            gain = exams[result.names[0]].gain_over(exams[result.names[1]])
            agreed.append(gain.mean * result.margin > 0)
            by_exam = gain.mean / (gain.interval[1] - gain.mean)
            by_arena = result.margin / (result.interval[1] - result.margin)
            worths.append(DEALS * (by_exam / by_arena) ** 2 * agreed[-1])
    print(
        f"{name}: agrees on {sum(agreed)} of the {len(agreed)} pairs that the arena separates, "
        f"and is worth {median(worths):.0f} deals",
        {label: round(result.loss, 3) for label, result in exams.items()},
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=SHIPPED)
    for game in parser.parse_args().games:
        report(game)
