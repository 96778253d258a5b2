"""Hold the coach's verdicts against a long search: python -m tests.benchmarks.verdicts [GAME ...]

Positions come from rounds played by weak bots and by strong ones. The reference value of each move
is exact where the ending can be solved. Otherwise it is the mean of two long searches by the
master: its usual one, and one that plays every world to the end of the round and so leans less on
the network's values. References are kept in the temporary folder, as they are most of the work.
"""

import argparse
import json
import tempfile
from collections import Counter
from itertools import count, islice, pairwise
from pathlib import Path
from random import Random

import scopa
from scopa import bots, variants
from scopa.bots import _master
from scopa.bots._analysis.decision import judge
from scopa.bots._analysis.hint import hints_from, search_for
from scopa.bots._analysis.solved import by_solver
from scopa.bots._master.families import model_for
from scopa.bots._master.search import Search

GAMES = ("scopa", "scopa-partners", "quindici", "scopone")
SEED, POSITIONS, FROM_EACH_ROUND = 20280101, 300, 3
EFFORT, PLAYOUTS = 6, 2500
TABLES = ("easy", bots.Master(effort=0.1), "medium", "hard")
THRESHOLDS = {"mistake": 0.5, "blunder": 1.0}
VAGUE = {"category-gap", "margin-gap", "too-close", "not-judged", "equal", "equal-solved"}
VAGUE |= {"category-solved", "equal-for-match", "all-equal"}


def positions(game, seed):
    """States just before an unforced play, each with that play."""
    rules = variants.get(game)
    for number in count(seed):
        seats, rng = [TABLES[number % len(TABLES)]] * rules.players, Random(number)
        end = bots.play_round(seats, scopa.new_round(rules, seed=number), rng)
        unforced = [
            (before, after.history[-1].move)
            for before, after in pairwise(scopa.replay(end))
            if len(scopa.legal_moves(before)) > 1
        ]
        yield from rng.sample(unforced, FROM_EACH_ROUND)


def reference(view):
    if solved := by_solver(view, "master", EFFORT, None):
        return {str(move): prospect.margin.value for move, prospect in solved.items()}
    estimates = _master.estimates(view, 1, EFFORT)
    values = {move: estimate.margin for move, estimate in estimates.items()}
    if view.stock_size or sum(view.hand_sizes) > 12:  # Otherwise the solver has had its say.
        search = Search(model_for(view.rules), view, 2, 2)
        played_out = search.play_out(search.shortlist, PLAYOUTS, 5).margins.mean(axis=0)
        values = {move: (values[move] + n) / 2 for move, n in zip(values, played_out, strict=True)}
    return {str(move): float(value) for move, value in values.items()}


def valued_positions(game, seed, size):
    path = Path(tempfile.gettempdir(), f"scopa-verdicts-{game}-{seed}-{size}.json")
    if not path.exists():
        rows = [
            [scopa.to_json(state), str(move), reference(scopa.observe(state, state.turn))]
            for state, move in islice(positions(game, seed), size)
        ]
        path.write_text(json.dumps(rows))
    for saved, move, values in json.loads(path.read_text()):
        yield scopa.from_json(saved), scopa.Move.parse(move), values


def count_verdicts(state, played, values, level):
    """What one position adds to each count, as pairs of a name and whether it went well."""
    view = scopa.observe(state, state.turn)
    ranked = search_for(view.rules, level, 1).moves(view)
    hints = hints_from(view, ranked)
    decisions = {move: judge(0, move, ranked, hints) for move in ranked}
    best = max(values.values())
    for move, decision in decisions.items():
        if str(move) not in values:
            continue
        loss = best - values[str(move)]
        for scope in ("every move", "plays") if move == played else ("every move",):
            if decision.mark in THRESHOLDS:
                yield f"{scope}: marks that are right", loss >= THRESHOLDS[decision.mark] / 2
            if loss >= 1:
                yield f"{scope}: losses of a point marked", decision.mark is not None
    first, *others = hints
    yield "positions judged", decisions[played].is_judged
    kinds = {reason["kind"] for reason in json.loads(first.to_json())["reasons"]}
    yield "best move has a concrete reason", bool(kinds - VAGUE)
    yield "or else every move is about equal", not kinds - VAGUE and "all-equal" in kinds
    for hint in hints:
        if not hint.exact and str(hint.move) in values:
            miss = abs(hint.margin - values[str(hint.move)])
            yield "margins within one error", miss <= hint.error
            yield "margins within two errors", miss <= 2 * hint.error
    for hint in others:
        if not hint.exact and {str(hint.move), str(first.move)} <= values.keys():
            miss = abs(
                first.margin - hint.margin - values[str(first.move)] + values[str(hint.move)]
            )
            yield "gaps within one error", miss <= hint.gap_error
            yield "gaps within two errors", miss <= 2 * hint.gap_error


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--positions", type=int, default=POSITIONS)
    parser.add_argument("--levels", nargs="*", default=["expert", "master"])
    options = parser.parse_args()
    for game in options.games:
        valued = list(valued_positions(game, options.seed, options.positions))
        for level in options.levels:
            counts = Counter(pair for row in valued for pair in count_verdicts(*row, level))
            print(f"{game}, {level}")
            for name in sorted({name for name, _ in counts}):
                good, total = counts[name, True], counts[name, True] + counts[name, False]
                print(f"  {name}: {good} of {total}, {good / total:.0%}", flush=True)


if __name__ == "__main__":
    main()
