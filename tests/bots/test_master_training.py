from random import Random

import numba
import numpy as np
import pytest

import scopa
from scopa import variants
from scopa._compiled.kernel import pack_game, pack_move
from scopa.bots._master.clues import Position
from scopa.bots._master.families import FAMILIES, WEIGHTS, model_for, new_model, read_network
from scopa.bots._master.inputs import INPUTS, VARIANT, Active
from scopa.bots._master.network import Layers, Network, new_room, upper_layers
from scopa.bots._master.search import Search
from scopa.bots._master.vectors import NARROW, WIDE, add_rows
from scripts import train_master as training
from tests.support import at


@numba.njit
def output_and_gradient(network, active, layers, slopes, gradient):
    add_rows(layers.wide, network.first, active.places, active.count, layers.wide)
    output = upper_layers(network, layers)
    training.back_to_wide(network, layers, 1.0, gradient, slopes)
    training.back_to_inputs(active, slopes, gradient)
    return output


def plain_output(weights, places):
    first, second, bias, output = np.split(
        weights, np.cumsum([INPUTS * WIDE, WIDE * NARROW, NARROW])
    )
    wide = first.reshape(INPUTS, WIDE)[places].sum(axis=0).clip(min=0)
    return (wide @ second.reshape(WIDE, NARROW) + bias).clip(min=0) @ output


def test_the_compiled_layers_and_their_gradient_match_plain_arithmetic():
    weights, network, gradient = training.random_weights(1), Network.new(), training.Weights.new()
    numbers = training.flat(weights)
    numbers[:] = np.round(numbers * training.SCALE) / training.SCALE
    training.publish(weights, network)
    places, active = Random(1).choices(range(INPUTS), k=40), Active.new(count=40)
    active.places[:40] = places
    output = output_and_gradient(network, active, Layers.new(), training.Slopes.new(), gradient)
    exact, slopes = numbers.astype(float), training.flat(gradient)
    before = plain_output(exact, places)
    assert output == pytest.approx(before, abs=1e-5)
    step = 1e-5 * slopes * np.random.default_rng(1).random(slopes.size)
    assert plain_output(exact + step, places) - before == pytest.approx(step @ slopes, rel=0.02)


def test_every_family_has_a_course_that_follows_its_parents():
    order = list(training.COURSES)
    assert set(order) == set(FAMILIES)
    for place, (_, parent) in enumerate(training.COURSES.values()):
        assert parent in (None, *order[:place])


def test_a_family_begins_by_playing_all_its_rules_as_its_parent_does():
    parent = training.stored_weights(WEIGHTS / "scopa.npz").first
    child = training.inherited_weights(WEIGHTS / "scopa.npz", "aces").first
    assert (child[VARIANT[:3]] == parent[VARIANT[0]]).all()
    assert (child[VARIANT[3] :] == parent[VARIANT[3] :]).all()


def played(deck, plays):
    state = scopa.new_round(deck=deck)
    for _ in range(plays):
        state = scopa.apply(state, scopa.legal_moves(state)[0])
    return state


def values_of(model, state):
    view = scopa.observe(state, state.turn)
    return Search(model, view, 1, 1.0).by_network()


@pytest.mark.learning
def test_the_end_of_a_deal_is_learned_from_every_cut_of_the_stock():
    deck, model = Random(3).sample(list(scopa.DECK), 40), model_for(variants.SCOPA)
    cuts = [deck[:10] + deck[10 + cut :] + deck[10 : 10 + cut] for cut in range(30)]
    rivals = [values_of(model, played(cut, 6)).max() for cut in cuts]
    assert np.std(rivals) > 0.2

    state = played(deck, 5)
    position, move = Position.new(game=pack_game(state)), pack_move(scopa.legal_moves(state)[0])
    target = numba.njit(training.target.py_func)(model, position, move, new_room(None))
    assert target == pytest.approx(-np.mean(rivals))


@pytest.mark.learning
def test_the_command_learns_to_take_the_settebello(tmp_path, monkeypatch):
    arguments = ["cousins", "scopa", "--scale", "0.01", "--out", str(tmp_path)]
    monkeypatch.setattr("sys.argv", ["train_master.py", *arguments])
    training.main()
    for family in ("scopa", "cousins"):
        rules, network = FAMILIES[family][0], read_network(tmp_path / f"{family}.npz")
        state = at(["7H 2S 3S", "2C 3C 4C"], "7D 7S QH", rules, rest="stock")
        values = values_of(new_model(rules, network), state)
        best = scopa.legal_moves(state).index(scopa.Move.parse("7Hx7D"))
        assert values[best] > np.delete(values, best).max() + 0.3
        assert not network.first[VARIANT[3]].any()


@pytest.mark.learning
def test_a_short_run_keeps_what_was_learned_and_leaves_the_shipped_weights(tmp_path, monkeypatch):
    shipped = (WEIGHTS / "scopa.npz").read_bytes()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["", "scopa", "--scale", "1e-9", "--start", str(WEIGHTS)])
    training.main()
    assert (WEIGHTS / "scopa.npz").read_bytes() == shipped
    before, after = (read_network(f / "scopa.npz") for f in (WEIGHTS, tmp_path / "build/weights"))
    assert np.abs(after.first - before.first).max() <= 1


@pytest.mark.learning
def test_one_step_from_random_weights_keeps_just_the_inputs_that_came_on(tmp_path):
    training.train("scopa", None, rounds=1, rate=training.RATE, seed=1, out=tmp_path / "one.npz")
    rows = read_network(tmp_path / "one.npz").first
    assert rows[VARIANT[0]].any()
    assert not rows[VARIANT[1]].any()
