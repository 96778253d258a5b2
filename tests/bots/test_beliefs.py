from collections import Counter
from math import log
from random import Random
from statistics import fmean

import pytest

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import bots, variants
from tests.support import after, at, random_steps

GAMES = {
    "scopa": variants.SCOPA,
    "six": variants.SCOPA.replace(players=6),
    "cirulla": variants.CIRULLA,
    "optional": variants.SBARAZZINA.with_declarations(optional=True),
    "cut": variants.CHKOBBA.with_deal(cut=True),
    "frac": SCOPA_FRAC,
    "scopone": variants.SCOPONE,
}
LEVELS = ["expert", "master"]


@pytest.mark.parametrize("level", ["expert", None])
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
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
            places = [*world.hands, *world.piles, world.table, world.stock]
            assert sorted(card for place in places for card in place) == list(scopa.DECK)


def test_a_fresh_deal_is_believed_evenly():
    view = scopa.observe(scopa.new_round(seed=1), 0)
    own, rival = bots.beliefs(view)
    assert own == dict.fromkeys(view.hand, 1)
    assert rival == pytest.approx(dict.fromkeys(view.unseen, 3 / 33))


def left_the_settebello(card="KS"):
    return scopa.observe(after(at(["KS 2C 3C", "AH 4H 5H"], "7D QH", rest="stock"), card), 1)


@pytest.mark.parametrize("card", ["KS", "2C"])
def test_a_rival_who_left_the_settebello_seldom_holds_a_seven(card):
    rival = bots.beliefs(left_the_settebello(card))[0]
    assert 0 < fmean(chance for card, chance in rival.items() if card.value == 7) < 0.4 * 2 / 34


def test_the_guess_is_even_where_the_master_cannot_serve(monkeypatch):
    def is_even(view, **options):
        even = dict.fromkeys(view.unseen, view.hand_sizes[0] / len(view.unseen))
        return bots.beliefs(view, **options)[0] == even

    view = left_the_settebello()
    assert (is_even(view), is_even(view, level="expert")) == (False, True)
    frac = scopa.observe(list(random_steps(scopa.new_round(SCOPA_FRAC, seed=1)))[3], 1)
    assert is_even(frac)
    with pytest.raises(scopa.RulesError, match="expert"):
        bots.beliefs(frac, level="master")
    monkeypatch.setattr("scopa._core.extras.find_spec", lambda module: None)
    assert is_even(view)
    assert bots.believed_states(view, Random(1), 1) == (scopa.sample_state(view, Random(1)),)


def test_states_follow_the_beliefs_and_sample_state_does_not():
    view, rng = left_the_settebello(), Random(1)
    believed = bots.believed_states(view, rng, 2000)
    held = Counter(card for state in believed for card in state.hands[0])
    for card, chance in bots.beliefs(view)[0].items():
        assert held[card] / 2000 == pytest.approx(chance, abs=0.02)
    uniform = [scopa.sample_state(view, rng) for _ in range(2000)]
    sevens = [fmean(len(s.hands[0].of_rank(7)) for s in states) for states in (believed, uniform)]
    assert sevens[0] < sevens[1] / 2.5


def log_lift(player):
    """The mean log of the belief in a rival's last card, over an even guess."""
    lifts = []
    for seed in range(60):
        done = bots.play_round([player] * 2, scopa.new_round(seed=seed), Random(seed))
        state = list(scopa.replay(done))[28]
        view = scopa.observe(state, 0)
        (card,) = state.hands[1]
        lifts.append(log(bots.beliefs(view)[1][card] * len(view.unseen)))
    return fmean(lifts)


def test_reading_the_play_favours_the_true_holder():
    assert log_lift("hard") > log(1.15)


def test_a_random_player_misleads_only_a_little():
    assert log_lift("random") > log(0.7)


@pytest.mark.parametrize("level", LEVELS)
def test_a_hand_that_was_not_declared_holds_no_third_of_a_kind(level):
    state = at(["KS KH 6C", "JH QH 5S"], "KD JD", variants.SBARAZZINA, rest="stock")
    view = scopa.observe(after(state, "KSxKD", "QH", "KH"), 1)
    assert set(bots.beliefs(view, level=level)[0]) == set(view.unseen - {scopa.Card.parse("KC")})


@pytest.mark.parametrize("level", LEVELS)
def test_no_worlds_may_be_asked_for(level):
    assert bots.believed_states(left_the_settebello(), Random(1), 0, level=level) == ()
    assert bots.believed_hands(left_the_settebello(), Random(1), 0, level=level).shape == (0, 2)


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


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("count", [1000, 4000])
def test_worlds_hardly_recur_where_there_are_billions(level, count):
    view = scopone_after(4)
    hands = bots.believed_hands(view, Random(1), count, level=level)
    states = bots.believed_states(view, Random(1), count, level=level)
    assert len(set(map(tuple, hands))) > 0.97 * count
    assert len({state.hands for state in states}) > 0.97 * count
