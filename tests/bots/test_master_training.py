from random import Random

import numba
import numpy as np
import pytest

import scopa
from scopa import variants
from scopa.bots._master.families import FAMILIES, WEIGHTS, model_for, new_model, read_network
from scopa.bots._master.inputs import INPUTS, VARIANT
from scopa.bots._master.net import new_room, upper_layers
from scopa.bots._master.search import Search
from scopa.bots._master.vectors import NARROW, WIDE, add_rows
from scopa.fast._native import END, pack_game, pack_legal_moves, pack_move
from scripts import train_master as training
from tests.support import at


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
    weights, network = training.random_weights(1), training.new_network()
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


def test_every_family_has_a_course_that_follows_its_parents():
    order = list(training.COURSES)
    assert set(order) == set(FAMILIES)
    for place, (_, parent) in enumerate(training.COURSES.values()):
        assert parent in (None, *order[:place])


def test_a_family_begins_by_playing_all_its_rules_as_its_parent_does():
    parent = training.by_input(training.stored_weights(WEIGHTS / "scopa.npz"))
    child = training.by_input(training.inherited_weights(WEIGHTS / "scopa.npz", "aces"))
    assert (child[VARIANT : VARIANT + 3] == parent[VARIANT]).all()
    assert (child[VARIANT + 3 :] == parent[VARIANT + 3 :]).all()


def played(deck, plays):
    state = scopa.new_round(deck=deck)
    for _ in range(plays):
        state = scopa.apply(state, scopa.legal_moves(state)[0])
    return state


def values_of(model, state):
    view = scopa.observe(state, state.turn)
    return Search(model, view, pack_legal_moves(view), 1, 1.0).hunches


@pytest.mark.learning
def test_the_end_of_a_deal_is_learned_from_every_cut_of_the_stock():
    deck, model = Random(3).sample(list(scopa.DECK), 40), model_for(variants.SCOPA)
    cuts = [deck[:10] + deck[10 + cut :] + deck[10 : 10 + cut] for cut in range(30)]
    rivals = [values_of(model, played(cut, 6)).max() for cut in cuts]
    assert np.std(rivals) > 0.2

    state, study = played(deck, 5), training.new_study()
    study.position[:END], move = pack_game(state), pack_move(scopa.legal_moves(state)[0])
    assert training.target(model, move, new_room(None), study) == pytest.approx(-np.mean(rivals))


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
        assert not network.first.reshape(INPUTS, WIDE)[VARIANT + 3].any()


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
    rows = read_network(tmp_path / "one.npz").first.reshape(INPUTS, WIDE)
    assert rows[VARIANT].any()
    assert not rows[VARIANT + 1].any()
