import pickle
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scopa
from scopa import CardSet, testing, variants
from tests.support import SEATINGS, after, at


@given(
    st.sampled_from(list(SEATINGS.values())).flatmap(testing.states), st.sampled_from([None, 0, 1])
)
def test_states_that_differ_in_hidden_cards_look_the_same_in_every_form(state, seat):
    view = scopa.observe(state, seat)
    other = scopa.sample_state(view, Random(1))
    twin = scopa.observe(other, seat)
    assert twin == view
    for form in (repr, hash, scopa.to_json, pickle.dumps):
        assert form(twin) == form(view)
    assert scopa.from_json(scopa.to_json(other)) == other


def test_a_view_of_a_match_holds_no_seed_and_no_unseen_card():
    seed = 0x1234567890ABCDEF1234
    view = scopa.observe(scopa.new_match(seed=seed), 0)
    scopa.legal_moves(view)
    assert seed.to_bytes(10, "little") not in pickle.dumps(view)
    assert len(pickle.dumps(view)) < 2500
    for text in (repr(view), scopa.to_json(view)):
        assert str(seed) not in text
        assert not [card for card in view.unseen - CardSet("7D") if str(card) in text]


def test_samples_are_uniform_over_the_hands_that_would_not_have_been_declared():
    state = at(["2D KS QS", "JD JH 6C"], "", variants.SBARAZZINA, stock="AD 2H 2S 4H 5H KH")
    view, rng = scopa.observe(after(state, "2D"), 1), Random(1)
    possible = {
        CardSet(pair)
        for pair in combinations(view.unseen, 2)
        if 2 + sum(card.value for card in pair) > 9
    }
    counts = Counter(scopa.sample_state(view, rng).hands[0] for _ in range(300 * len(possible)))
    assert set(counts) == possible
    assert len(possible) < 28
    assert all(230 < n < 370 for n in counts.values())


def test_samples_keep_face_up_hands():
    state = after(at(["2D 2H 2S", "JD JH 6C"], "", variants.SBARAZZINA, rest="stock"), "2D")
    view = scopa.observe(state, 1)
    assert not view.unseen & CardSet("2H 2S")
    assert {str(scopa.sample_state(view, Random(seed)).hands[0]) for seed in range(20)} == {"2H 2S"}


def test_only_the_mover_has_moves():
    state = scopa.new_round(seed=1)
    assert [bool(scopa.legal_moves(scopa.observe(state, seat))) for seat in (0, 1, None)] == [
        True,
        False,
        False,
    ]
    with pytest.raises(scopa.ScopaError, match="from 0 to 1"):
        scopa.observe(state, -1)
