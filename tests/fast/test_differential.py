"""Hold the kernel to the Python engine, ply by ply."""

from random import Random

import numba
import numpy as np
import pytest
from hypothesis import assume, given, settings

import scopa
from scopa import parts, variants
from scopa.fast import _layout as layout
from scopa.fast._jit import reseed
from scopa.fast._moves import find_moves
from scopa.fast._round import deal, play, redeal_hidden
from scopa.fast._score import score
from tests.support import SEATINGS, at, house_rules

SUPPORTED = {name: rules for name, rules in SEATINGS.items() if rules.declarations is None}


def callable_from_python(function):
    return numba.njit(function.py_func, boundscheck=True)


find_moves, deal, play, score, reseed, redeal_hidden = map(
    callable_from_python, (find_moves, deal, play, score, reseed, redeal_hidden)
)


def check_round(state, rng):
    plan, scoring = layout.compile_rules(state.rules)
    game, work = layout.pack_game(state), layout.new_work()
    while not state.is_over:
        found = work[layout.MOVES : layout.MOVES + find_moves(plan, game, work)]
        assert sorted(found.tolist()) == sorted(map(layout.pack_move, scopa.legal_moves(state)))
        move = rng.choice(scopa.legal_moves(state))
        play(plan, game, layout.pack_move(move))
        state = scopa.apply(state, move)
        assert game[: layout.STOCK].tolist() == layout.pack_game(state)[: layout.STOCK].tolist()
        points, expected = np.zeros(plan.sides, np.int64), scopa.tally(state)
        assert score(plan, scoring, game, points) == (
            -1 if expected.outright_winner is None else expected.outright_winner
        )
        assert tuple(points) == expected.points


def check_deals(rules, count):
    """The engine, given the kernel's deck, must accept it and deal the same position."""
    plan, game, work = layout.compile_rules(rules)[0], layout.new_game(), layout.new_work()
    for number in range(count):
        reseed(work, 1, number)
        deal(plan, game, work)
        state = scopa.new_round(rules, deck=[scopa.DECK[index] for index in game[layout.STOCK :]])
        assert game[: layout.STOCK].tolist() == layout.pack_game(state)[: layout.STOCK].tolist()


@pytest.mark.parametrize("rules", SUPPORTED.values(), ids=SUPPORTED)
def test_presets(rules):
    check_deals(rules, 200)
    for seed in range(6):
        check_round(scopa.new_round(rules, seed=seed, dealer=seed % rules.players), Random(seed))


@settings(max_examples=200)
@given(house_rules(declarations=False))
def test_house_rules(rules):
    assume(isinstance(rules, scopa.Rules))
    check_deals(rules, 20)
    for seed in range(2):
        check_round(scopa.new_round(rules, seed=seed), Random(seed))


@pytest.mark.parametrize(
    "hands", [["AD 2D KD", "AH 2H KH"], ["KD KH KS", "QD QH QS"], ["AD AH AS", "5D KH KS"]]
)
@pytest.mark.parametrize(
    "capture", [parts.Capture(), parts.Capture(equal="free", fifteen=True, optional=True)]
)
def test_crowded_tables(hands, capture):
    table = scopa.CardSet(scopa.DECK) - scopa.CardSet(" ".join(hands))
    check_round(at(hands, table, scopa.Rules(capture=capture), last_capturer=None), Random(1))


def test_redealing_moves_only_the_hidden_cards():
    state = scopa.new_round(variants.SCOPA_PARTNERS, seed=1)
    view, work, seen = scopa.observe(state, 0), layout.new_work(), np.zeros(40)
    plan, game = layout.compile_rules(state.rules)[0], layout.pack_game(view)
    for _ in range(3300):
        redeal_hidden(plan, game, 0, work)
        stock = sum(1 << index for index in game[game[layout.NEXT] :].tolist())
        assert (game[0], game[1:4].sum() + stock) == (view.hand._mask, view.unseen._mask)
        seen += game[2] >> np.arange(40) & 1
    assert all(230 < seen[card.index] < 370 for card in view.unseen)
