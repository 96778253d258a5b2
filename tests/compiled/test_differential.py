"""Hold the kernel to the Python engine, ply by ply."""

from collections import Counter
from random import Random

import numba
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import scopa
from scopa import parts, variants
from scopa._compiled import kernel as native
from scopa._compiled.jit.cache import cache_on_disk
from tests.support import SEATINGS, after, at, house_rules


def callable_from_python(function):
    checked = numba.njit(function.py_func, boundscheck=True)
    cache_on_disk(checked)
    return checked


find_moves, deal, play, score, reseed, redeal_hidden, is_scopa = map(
    callable_from_python,
    (
        native.find_moves,
        native.deal,
        native.play,
        native.score,
        native.reseed,
        native.redeal_hidden,
        native.is_scopa,
    ),
)
# The stock is compared apart, as the cards above its top are no longer part of it.
POSITION = sorted(set(native.Game.dtype.names) - {"stock", "points", "outright_winner"})


def assert_same_position(game, state):
    packed = native.pack_game(state)
    assert [game[name].tolist() for name in POSITION] == [
        packed[name].tolist() for name in POSITION
    ]
    assert game["stock"][game["top"] :].tolist() == [card.index for card in state.stock]


def check_round(state, rng):
    plan, scoring = native.compile_rules(state.rules)
    game, room = native.pack_game(state), native.room_for_moves(plan)
    while not state.is_over:
        count, moves = find_moves(plan, game, room), scopa.legal_moves(state)
        assert count < len(room)
        assert sorted(room[:count].tolist()) == sorted(map(native.pack_move, moves))
        move, scopas = rng.choice(moves), state.scopas
        assert native.unpack_move(native.pack_move(move)) == move
        foreseen = is_scopa(plan, game, native.pack_move(move))
        play(plan, game, native.pack_move(move))
        state = scopa.apply(state, move)
        assert_same_position(game, state)
        assert state.is_over or foreseen == (state.scopas != scopas)
        score(plan, scoring, game)
        expected = scopa.tally(state)
        winner = -1 if expected.outright_winner is None else expected.outright_winner
        assert game["outright_winner"] == winner
        assert tuple(game["points"][: state.rules.sides]) == expected.points


def check_deals(rules, count):
    """The engine, given the kernel's deck, must accept it and deal the same position."""
    plan, _ = native.compile_rules(rules)
    game, rng = native.Game.new(), native.Rng.new()
    for number in range(count):
        reseed(rng, 1, number)
        deal(plan, game, number % rules.players, rng)
        deck = [scopa.DECK[index] for index in game["stock"].tolist()]
        assert_same_position(game, scopa.new_round(rules, deck=deck, dealer=number % rules.players))


@pytest.mark.parametrize("rules", SEATINGS.values(), ids=SEATINGS)
def test_presets(rules):
    check_deals(rules, 200)
    for seed in range(6):
        check_round(scopa.new_round(rules, seed=seed, dealer=seed % rules.players), Random(seed))


declaration_rules = st.builds(
    parts.Declarations,
    three_of_a_kind=st.sampled_from([0, 2, 10]),
    low=st.sampled_from([0, 3]),
    low_pair=st.sampled_from([0, 1]),
    wild_card=st.sampled_from([None, "7H", "AD", "2S", "KC"]),
)


def with_total(rules, total):
    if not rules.capture.fifteen:
        return rules
    return rules.replace(capture=rules.capture.replace(total=total))


@settings(max_examples=200)
@given(house_rules(declarations=False, choices=False), st.integers(11, 20))
def test_house_rules(rules, total):
    assume(isinstance(rules, scopa.Rules))
    rules = with_total(rules, total)
    check_deals(rules, 20)
    for seed in range(2):
        check_round(scopa.new_round(rules, seed=seed), Random(seed))


@settings(max_examples=100)
@given(house_rules(declarations=False, choices=False), declaration_rules, st.integers(11, 20))
def test_house_rules_with_declarations(rules, declarations, total):
    assume(isinstance(rules, scopa.Rules))
    deal = rules.deal.replace(hand=3, table=4, redeal="never")
    rules = with_total(rules, total).replace(deal=deal, declarations=declarations)
    check_deals(rules, 20)
    matta = declarations.wild_card or scopa.Card.parse("7H")
    for seed in range(3):
        # The first hand is the matta and two low cards, so that most rounds declare it.
        rng = Random(seed)
        hand = [matta, *rng.sample([card for card in scopa.DECK[:16] if card != matta], 2)]
        deck = rng.sample([card for card in scopa.DECK if card not in hand], 37)
        for index, card in enumerate(hand):
            deck.insert(index * rules.players, card)
        check_round(scopa.new_round(rules, deck=deck), rng)


@pytest.mark.parametrize(
    "hands", [["AD 2D KD", "AH 2H KH"], ["KD KH KS", "QD QH QS"], ["AD AH AS", "5D KH KS"]]
)
@pytest.mark.parametrize(
    "capture", [parts.Capture(), parts.Capture(equal="free", fifteen=True, optional=True)]
)
def test_crowded_tables(hands, capture):
    table = scopa.CardSet(scopa.DECK) - scopa.CardSet(" ".join(hands))
    check_round(at(hands, table, scopa.Rules(capture=capture), last_capturer=None), Random(1))


@pytest.mark.parametrize("total", [11, 14, 20])
def test_the_matta_on_a_crowded_table(total):
    hands = ["7H AD 2D", "KD KH QS"]
    rules = with_total(variants.CIRULLA.replace(players=2), total)
    table = scopa.CardSet(scopa.DECK[:16]) - scopa.CardSet(" ".join(hands))
    check_round(at(hands, table, rules), Random(1))


@pytest.mark.parametrize("total", [11, 15, 20])
@pytest.mark.parametrize(
    ("hands", "declarations"),
    [
        (["7H AD AH", "KD KH KS"], variants.CIRULLA.declarations.replace(three_of_a_kind=0)),
        (["AD 2D KD", "KC KH KS"], None),
    ],
)
def test_there_is_room_for_the_moves_of_the_fullest_tables(hands, declarations, total):
    capture = parts.Capture(equal="free", fifteen=True, total=total, optional=True)
    rules = scopa.Rules(capture=capture, declarations=declarations)
    table = scopa.CardSet(scopa.DECK) - scopa.CardSet(" ".join(hands))
    plan, _ = native.compile_rules(rules)
    game = native.pack_game(at(hands, table, rules, last_capturer=None))
    ample = np.empty(10**7, np.int64)
    needed = find_moves(plan, game, ample) + 1
    assert 1000 < needed <= len(native.room_for_moves(plan)) <= len(native.room_for_moves())


def redealt_hands(view, count):
    """The hands of each of many deals, which are checked to move hidden cards alone."""
    plan, _ = native.compile_rules(view.rules)
    game, rng = native.pack_game(view), native.Rng.new()
    for _ in range(count):
        assert redeal_hidden(plan, game, view.seat, rng)
        masks = game.hands[: plan.players].tolist()
        hands = [scopa.CardSet([c for c in scopa.DECK if mask >> c.index & 1]) for mask in masks]
        stock = [scopa.DECK[index] for index in game.stock[game.top :]]
        dealt = [card for hand in hands for card in hand if card in view.unseen]
        assert sorted(stock + dealt) == sorted(view.unseen)
        assert hands[view.seat] == view.hand
        assert tuple(map(len, hands)) == view.hand_sizes
        yield hands


def test_redealing_gives_each_hidden_card_the_same_chance():
    view = scopa.observe(scopa.new_round(variants.SCOPA_PARTNERS, seed=1), 0)
    seen = Counter(card for hands in redealt_hands(view, 3300) for card in hands[2])
    assert all(230 < seen[card] < 370 for card in view.unseen)


def test_redealing_respects_what_was_declared_and_what_was_not():
    hands = ["2D 2H 2S", "AD KH QH", "KD QD JD", "KS QS JS"]
    start = at(hands, "AH", variants.CIRULLA, rest="stock")
    view = scopa.observe(after(start, "2D", "ADxAH"), 2)
    rng = Random(1)
    by_engine = {scopa.sample_state(view, rng).hands[1] for _ in range(6000)}
    deals = list(redealt_hands(view, 6000))
    assert {hands[0] for hands in deals} == {scopa.CardSet("2H 2S")}
    assert {hands[1] for hands in deals} == by_engine
    assert scopa.CardSet("AS AC") <= view.unseen
    assert scopa.CardSet("AS AC") not in by_engine
