import os
import time
from random import Random

import numpy as np
import pytest

import scopa
from examples.il_ponino import IL_PONINO
from scopa import bots, fast, variants
from scopa.fast import _slices
from tests.support import at, finished


def test_threads_and_batches_do_not_change_the_result():
    one = fast.simulate(rounds=70_001, seed=1)
    assert np.array_equal(one, fast.simulate(rounds=70_001, seed=1, threads=3))
    assert np.array_equal(one[:100], fast.simulate(rounds=100, seed=1, threads=2))
    assert not np.array_equal(one[:100], fast.simulate(rounds=100, seed=2))
    assert fast.simulate(rounds=0, seed=1).shape == (0, 2)


def test_random_scopone_matches_the_published_win_rates():
    lead = np.diff(fast.simulate(variants.SCOPONE, rounds=200_000, seed=1)).ravel()
    assert [(lead < 0).mean(), (lead > 0).mean(), (lead == 0).mean()] == pytest.approx(
        [0.417, 0.457, 0.126], abs=0.01
    )


@pytest.mark.parametrize(("policy", "bot"), [("random", "random"), ("greedy", "medium")])
def test_policies_score_like_their_bots(policy, bot):
    ends = (
        bots.play_round([bots.get(bot)] * 2, scopa.new_round(seed=s), Random(s)) for s in range(800)
    )
    slow = np.array([scopa.score_round(end).points for end in ends])
    quick = fast.simulate(rounds=50_000, seed=1, policy=policy)
    assert (abs(quick.mean(axis=0) - slow.mean(axis=0)) < 4 * slow.std(axis=0) / 800**0.5).all()


@pytest.mark.parametrize("rules", [variants.SCOPA, variants.A_PERDERE])
def test_move_values_are_exact_when_nothing_is_left_to_chance(rules):
    state = at(["7H", "2C"], "7D 7S", rules)
    ends = {move: finished(scopa.apply(state, move)) for move in scopa.legal_moves(state)}
    expected = {move: rules.margin(scopa.score_round(end).points, 0) for move, end in ends.items()}
    assert fast.move_values(scopa.observe(state, 0), playouts=20_000, seed=1) == expected
    assert fast.move_values(scopa.observe(state, 1), playouts=5, seed=1) == {}


def test_unsupported_rules_name_the_part():
    assert not fast.supports(IL_PONINO)
    with pytest.raises(scopa.RulesError, match="Ponino"):
        fast.simulate(IL_PONINO, rounds=1, seed=1)


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 10**30},
        {"rounds": -1},
        {"rounds": np.arange(3)},
        {"threads": 0},
        {"policy": np.array(["random", "greedy"])},
        {"seed": float("nan")},
    ],
    ids=lambda options: next(iter(options)),
)
def test_bad_numbers_are_refused_by_name(options):
    with pytest.raises(scopa.ScopaError, match=next(iter(options))):
        fast.simulate(**{"rounds": 1, "seed": 1, **options})


def test_more_rounds_than_memory_holds_are_refused(monkeypatch):
    def out_of_memory(*_):
        raise MemoryError

    monkeypatch.setattr(np, "empty", out_of_memory)
    with pytest.raises(scopa.ScopaError, match="do not fit in memory"):
        fast.simulate(rounds=10**12, seed=1)


def test_huge_counts_start_no_endless_work():
    assert np.array_equal(
        fast.simulate(rounds=5000, seed=1, threads=10**30), fast.simulate(rounds=5000, seed=1)
    )
    with pytest.raises(scopa.ScopaError, match="playouts"):
        fast.move_values(scopa.observe(scopa.new_round(), 0), playouts=10**30, seed=1)


def test_move_values_do_not_depend_on_how_the_work_is_sliced(monkeypatch):
    view = scopa.observe(scopa.new_round(variants.CIRULLA, seed=1), 0)
    usual = fast.move_values(view, playouts=100, seed=1, policy="random")
    monkeypatch.setattr(_slices, "_SMALLEST", 1)
    monkeypatch.setattr(_slices, "_LARGEST", 7)
    assert fast.move_values(view, playouts=100, seed=1, policy="random") == usual


def test_an_interruption_stops_every_thread(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    pieces = []

    def run(piece):
        if piece.start == 0:
            raise KeyboardInterrupt
        pieces.append(piece)
        time.sleep(0.01)

    with pytest.raises(KeyboardInterrupt):
        _slices.share_out(range(10**8), 2, run)
    assert sum(map(len, pieces)) < 10**8 // 2
