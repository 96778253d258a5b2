from collections import Counter
from random import Random
from statistics import fmean

import pytest

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import bots, variants
from scopa.bots._analysis import posterior
from tests.support import after, at, random_steps

GAMES = {
    "scopa": (variants.SCOPA, "expert"),
    "six": (variants.SCOPA.replace(players=6), "expert"),
    "cirulla": (variants.CIRULLA, "expert"),
    "frac": (SCOPA_FRAC, "expert"),
    "scopone": (variants.SCOPONE, "expert"),
    "scopone-master": (variants.SCOPONE, "master"),
}


@pytest.mark.parametrize(("rules", "level"), GAMES.values(), ids=GAMES)
def test_beliefs_are_chances_that_allow_the_truth(rules, level):
    steps = list(random_steps(scopa.new_round(rules, seed=6)))
    for state, seat in [(steps[0], 0), (steps[9], None), (steps[29], 1), (steps[-1], 0)]:
        view = scopa.observe(state, seat)
        believed = bots.beliefs(view, level=level)
        for hand, chances in zip(state.hands, believed, strict=True):
            assert sum(chances.values()) == pytest.approx(len(hand))
            assert hand <= chances.keys() <= set(view.unseen | hand)
        for card in view.unseen:
            held = sum(chances.get(card, 0) for chances in believed)
            assert held <= 1 + 1e-9 if view.stock_size else held == pytest.approx(1)
        for world in bots.believed_states(view, Random(1), 3, level=level):
            assert scopa.observe(world, seat) == view
            assert world.is_over or list(random_steps(world))[-1].is_over


def test_a_fresh_deal_is_believed_evenly():
    view = scopa.observe(scopa.new_round(seed=1), 0)
    own, rival = bots.beliefs(view)
    assert own == dict.fromkeys(view.hand, 1)
    assert rival == pytest.approx(dict.fromkeys(view.unseen, 3 / 33))


def left_the_settebello(card="KS"):
    return scopa.observe(after(at(["KS 2C 3C", "AH 4H 5H"], "7D QH", rest="stock"), card), 1)


@pytest.mark.parametrize(("level", "card"), [("expert", "KS"), ("expert", "2C"), ("master", "2C")])
def test_a_rival_who_left_the_settebello_seldom_holds_a_seven(level, card):
    rival = bots.beliefs(left_the_settebello(card), level=level)[0]
    assert fmean(chance for card, chance in rival.items() if card.value == 7) < 0.4 * 2 / 34


def test_states_follow_the_beliefs_and_sample_state_does_not():
    view, rng = left_the_settebello(), Random(1)
    believed = bots.believed_states(view, rng, 2000)
    held = Counter(card for state in believed for card in state.hands[0])
    for card, chance in bots.beliefs(view)[0].items():
        assert held[card] / 2000 == pytest.approx(chance, abs=0.02)
    uniform = [scopa.sample_state(view, rng) for _ in range(2000)]
    sevens = [fmean(len(s.hands[0].of_rank(7)) for s in states) for states in (believed, uniform)]
    assert sevens[0] < sevens[1] / 2.5


def test_sampling_agrees_with_listing_every_deal(monkeypatch):
    state = list(random_steps(scopa.new_round(variants.SCOPONE, seed=2)))[24]
    view = scopa.observe(state, 0)
    listed = bots.beliefs(view)
    monkeypatch.setattr(posterior, "_MAX_LISTED", 0)
    sampled = bots.beliefs(view)
    assert sampled != listed
    for exact, rough in zip(listed, sampled, strict=True):
        assert rough == pytest.approx(exact, abs=0.08)


def test_reading_the_play_favours_the_true_holder():
    lifts = []
    for seed in range(20):
        done = bots.play_round([bots.get("hard")] * 2, scopa.new_round(seed=seed), Random(1))
        state = list(scopa.replay(done))[16]
        view = scopa.observe(state, 0)
        (card,) = state.hands[1]
        lifts.append(bots.beliefs(view)[1][card] * len(view.unseen))
    assert fmean(lifts) > 1.15


def test_a_hand_that_was_not_declared_holds_no_third_of_a_kind():
    state = at(["KS KH 6C", "JH QH 5S"], "KD JD", variants.SBARAZZINA, rest="stock")
    rival = bots.beliefs(scopa.observe(after(state, "KSxKD", "QH", "KH"), 1))[0]
    assert rival
    assert not any(card.value == 10 for card in rival)


def test_bad_arguments_are_named():
    view = left_the_settebello()
    for name, call in {
        "view": lambda: bots.beliefs(scopa.new_round()),
        "level": lambda: bots.beliefs(view, level="easy"),
        "rng": lambda: bots.believed_states(view, 1, 1),
        "count": lambda: bots.believed_states(view, Random(), 10**30),
    }.items():
        with pytest.raises(scopa.ScopaError, match=name):
            call()


def scopone_after(plays):
    done = bots.play_round(["hard"] * 4, scopa.new_round(variants.SCOPONE, seed=1), Random(1))
    return scopa.observe(list(scopa.replay(done))[plays], 0)


@pytest.mark.parametrize("level", ["expert", "master"])
@pytest.mark.parametrize("count", [1000, 4000])
def test_worlds_hardly_recur_where_there_are_billions(level, count):
    view = scopone_after(4)
    hands = bots.believed_hands(view, Random(1), count, level=level)
    states = bots.believed_states(view, Random(1), count, level=level)
    assert len(set(map(tuple, hands))) > 0.97 * count
    assert len({state.hands for state in states}) > 0.97 * count


def test_sampled_worlds_recur_as_often_as_listed_ones(monkeypatch):
    def different():
        return len(set(map(tuple, bots.believed_hands(scopone_after(24), Random(1), 10_000))))

    listed = different()
    monkeypatch.setattr(posterior, "_MAX_LISTED", 0)
    assert different() == pytest.approx(listed, rel=0.1)
