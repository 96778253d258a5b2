from random import Random

import numba
import numpy as np
import pytest

import scopa
from scopa import variants
from scopa.bots._master import clues
from scopa.bots._master.families import FAMILIES, model_for
from scopa.bots._master.inputs import INPUTS
from scopa.bots._master.net import new_room, upper_layers
from scopa.bots._master.reading import Reading
from scopa.bots._master.search import Search
from scopa.bots._master.vectors import NARROW, WIDE, add_rows
from scopa.fast._native import pack_legal_moves
from scripts import train_master as training
from tests.support import after, at

# What each family's network makes of the first moves of one position. They change with the weights.
PINNED = {
    "scopa": [-0.05, 0.6376, 0.1657],
    "cousins": [-0.7821, -0.0411, -0.4194],
    "fifteens": [1.8062, 1.845, 1.6057],
    "a-perdere": [0.6413, 0.3741, 0.7035],
    "three": [0.6793, 1.9177, 0.5001],
    "pairs": [-0.2088, 0.2908, 0.5861],
    "escoba-pairs": [-1.5121, -1.7535, -1.7051],
    "cirulla": [-7.871, -6.4866, -8.3451],
    "scopone": [2.8942, 2.9178, 3.3015],
}


def view_after(rules, plays):
    state = scopa.new_round(rules, seed=11)
    for _ in range(plays):
        state = scopa.apply(state, scopa.legal_moves(state)[-1])
    return scopa.observe(state, state.turn)


def search_of(view):
    return Search(model_for(view.rules), view, pack_legal_moves(view), 1, 1.0)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_networks_outputs_are_pinned(family):
    rules = FAMILIES[family][-1]
    values = search_of(view_after(rules, 3 * rules.players + 1)).hunches[:3]
    assert values.tolist() == pytest.approx(PINNED[family], abs=1e-3)


@pytest.mark.parametrize("name", ["scopa", "scopone", "cirulla"])
def test_the_network_reads_no_hidden_card(name):
    view = view_after(variants.get(name), 7)
    search = search_of(view)
    for hands in search.belief.resample(5):
        search.now[: len(hands)] = hands
        assert search._hunches().tolist() == search.hunches.tolist()


def clues_of(state, seat):
    model, view = model_for(state.rules), scopa.observe(state, None)
    word = int(Reading(model, view, new_room(model.plan)).now[clues.CLUES + seat])
    return {rank + 1: word >> 4 * rank & 15 for rank in range(10) if word >> 4 * rank & 15}


def test_clues_record_what_a_seat_played_and_let_go_until_the_next_deal():
    state = at(
        ["KS 3C", "2H JH"],
        "7D AS",
        piles=["4H 4C 5H 5C 6H 6C QH QC", ""],
        rest="stock",
        last_capturer=0,
    )
    prize = clues.PASSED | clues.PASSED_PRIZE
    assert clues_of(after(state, "KS"), 0) == {1: clues.PASSED, 7: prize, 8: prize, 10: clues.LAID}
    assert clues_of(after(state, "KS", "JHx7D+AS"), 1) == {8: clues.CAPTURED}
    assert clues_of(after(state, "KS", "JHx7D+AS", "3C", "2H"), 0) == {}


@numba.njit
def output_of(network, active, wide, narrow):
    wide[:] = 0
    add_rows(wide, network.first, active, len(active), wide)
    return upper_layers(network, wide, narrow)


def plain_output(weights, active):
    first = weights[: training.SECOND].reshape(INPUTS, WIDE)
    second = weights[training.SECOND : training.BIAS].reshape(WIDE, NARROW)
    wide = first[active].sum(axis=0).clip(min=0)
    narrow = (wide @ second + weights[training.BIAS : training.OUTPUT]).clip(min=0)
    return narrow @ weights[training.OUTPUT :]


def test_the_compiled_layers_and_their_gradient_match_plain_arithmetic():
    weights, network = training.first_weights(None, 1), training.new_network()
    weights[:] = np.round(weights * training.SCALE) / training.SCALE
    training.publish(weights, network)
    active, study = np.array(Random(1).choices(range(INPUTS), k=40)), training.new_study()
    wide, narrow, exact = study.wide[0], study.narrow[0], weights.astype(float)
    before = plain_output(exact, active)
    assert output_of(network, active, wide, narrow) == pytest.approx(before, abs=1e-5)

    training.back_to_wide(network, wide, narrow, 1.0, study)
    training.back_to_inputs(active, len(active), study.slopes, study.gradient)
    step = 1e-5 * study.gradient * np.random.default_rng(1).random(training.SIZE)
    assert plain_output(exact + step, active) - before == pytest.approx(
        step @ study.gradient, rel=0.02
    )


def test_training_covers_every_family():
    assert training.ROUNDS.keys() == FAMILIES.keys()
