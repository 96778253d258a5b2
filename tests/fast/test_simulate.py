from random import Random

import numpy as np
import pytest

import scopa
from examples.il_ponino import IL_PONINO
from scopa import bots, fast, variants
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
