from random import Random

import numba
import numpy as np
import pytest

import scopa
from scopa import bots, parts, testing, variants
from scopa.bots._master import net as _net
from scopa.bots._master.inputs import INPUTS
from scopa.bots._master.search import Search
from scopa.bots._master.worlds import Worlds
from scripts.train_master import add_gradient
from tests.support import after, at, random_steps

LEARNED = [name for family in _net.FAMILIES for name in family]


def view_of(state):
    return scopa.observe(state, state.turn)


def test_each_preset_has_its_own_model_and_the_weights_are_small():
    models = [_net.model_for(variants.get(name)) for name in LEARNED]
    assert len({(id(model.net), model.variant) for model in models}) == len(LEARNED)
    assert all(np.isfinite(model.net).all() for model in models)
    assert _net.WEIGHTS.stat().st_size < 1_000_000


def test_a_network_plays_only_the_rounds_that_it_learned():
    classic = variants.SCOPA
    assert _net.model_for(classic.replace(target=21, style="french")) is _net.model_for(classic)
    for other in (
        classic.replace(players=3),
        classic.replace(players=4, sides=4),
        classic.replace(capture=parts.Capture(optional=True)),
        classic.without_scoring("primiera"),
    ):
        assert _net.model_for(other) is None


@pytest.mark.parametrize("name", LEARNED)
def test_master_is_legal_and_repeatable(name):
    testing.check_bot(bots.get("master"), rules=variants.get(name), rounds=1)


@pytest.mark.parametrize("name", LEARNED)
def test_the_search_values_the_last_play_at_the_true_margin(name):
    rules = variants.get(name)
    *_, last, _ = random_steps(scopa.new_round(rules, seed=2))
    values = Search(_net.model_for(rules), view_of(last), 1).margins()
    ends = [scopa.apply(last, move) for move in scopa.legal_moves(last)]
    assert values.tolist() == pytest.approx(
        [rules.margin(scopa.score_round(end).points, last.turn % 2) for end in ends]
    )


@pytest.mark.parametrize("name", ["scopa", "scopa-partners", "scopone"])
def test_worlds_share_out_the_unseen_cards(name):
    rules = variants.get(name)
    for state in list(random_steps(scopa.new_round(rules, seed=3)))[:-1:5]:
        view = view_of(state)
        worlds, weights = Worlds(_net.model_for(rules), view, 1).at_most(50)
        assert len(worlds) <= 50
        assert weights.sum() == pytest.approx(1)
        for hands in worlds.tolist():
            assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
            assert hands.pop(view.turn) == view.hand._mask
            assert sum(hands).bit_count() == sum(hand.bit_count() for hand in hands)
            assert sum(hands) & ~view.unseen._mask == 0


@pytest.mark.parametrize("players", [2, 4])
def test_a_player_who_left_the_settebello_is_unlikely_to_hold_a_seven(players):
    rules = variants.SCOPA.replace(players=players)
    hands = ["KS 2C 3C", "2H 3H 4H", "5S 5C 5H", "6S 6C 6H"][:players]
    state = after(at(hands, "7D QH QS JC", rules, rest="stock", last_capturer=None), "2C")
    worlds = Worlds(_net.model_for(rules), view_of(state), 1).sample(1000)
    assert np.mean(worlds[:, 0] & scopa.CardSet("7H 7S 7C")._mask != 0) < 0.08  # 0.18 by chance.


def test_training_follows_the_true_gradient():
    rng = Random(1)
    net, gradient = _net.aligned(_net.SIZE), _net.aligned(_net.SIZE)
    net[:] = np.random.default_rng(1).normal(0, 0.1, _net.SIZE)
    active = np.array(rng.choices(range(INPUTS), k=40))
    hidden, back = _net.aligned(_net.WIDE + _net.NARROW), _net.aligned(_net.WIDE)

    @numba.njit
    def output_and_gradient(net, active, hidden, back, gradient):
        output = _net.forward(net, active, len(active), hidden)
        add_gradient(net, active, len(active), np.float32(1), hidden, back, gradient)
        return output

    before = output_and_gradient(net, active, hidden, back, gradient)
    step = gradient * np.float32(1e-4)
    stepped = output_and_gradient(net + step, active, hidden, back, gradient.copy())
    assert stepped - before == pytest.approx(step @ gradient, rel=0.02)
