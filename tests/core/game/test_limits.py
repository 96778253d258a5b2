"""The last value that is allowed and the first that is not, where a slip would pass in silence."""

import random
from contextlib import nullcontext

import pytest

import scopa
from scopa import variants

ENDING = {"hands": ["", "3D"], "table": "AH AC AS", "turn": 1, "rest": "piles"}


@pytest.mark.parametrize(
    ("attempt", "allowed", "refused"),
    [
        (lambda side: scopa.concede(scopa.new_match(seed=1), side), 1, 2),
        (lambda seat: scopa.observe(played(0), seat), 1, 2),
        (lambda seat: scopa.undo(played(2), seat=seat), 1, 2),
        (lambda seat: scopa.position(**ENDING, last_capturer=seat), 1, 2),
        (lambda value: scopa.Declaration(0, "AH 2H 7H", points=3, wild=value), 10, 11),
        (lambda points: scopa.score_piles(["7D", None], declared=[points, 0]), 0, -1),
        (lambda count: scopa.score_piles(["7D 7H AS 2S 3S", None], scopas=[count, 0]), 3, 4),
        (lambda count: scopa.score_piles(["7D 7H AS 2S", None], scopas=[count, 0]), 2, 3),
    ],
)
def test_the_edge_of_a_range(attempt, allowed, refused):
    attempt(allowed)
    with pytest.raises(scopa.ScopaError, match=r"must be|too many"):
        attempt(refused)


def played(plays):
    state = scopa.new_round(seed=1)
    for _ in range(plays):
        state = scopa.apply(state, scopa.legal_moves(state)[0])
    return state


def test_declared_points_count_in_a_score_of_piles():
    rules = variants.SCOPA.replace(declarations=scopa.parts.Declarations())
    plain, declared = (
        scopa.score_piles(["7D", None], rules=rules, declared=[points, 0]) for points in (0, 3)
    )
    assert declared.points == (plain.points[0] + 3, plain.points[1])


@pytest.mark.parametrize("named", ["", "KD KH", "KD KH KS KC QD QH"])
def test_the_rest_fills_the_stock_no_further_than_a_new_round_has_it(named):
    state = scopa.position(
        hands=["", "3D"], table="", stock=named, turn=1, last_capturer=0, rest="stock"
    )
    assert len(state.stock) == 30
    assert " ".join(map(str, state.stock)).startswith(named)


def test_the_rest_adds_only_whole_deals():
    table = "AH 2H 3H 4H 5H 6H 7H JH QH KH"
    state = scopa.position(hands=["", "3D"], table=table, turn=1, last_capturer=0, rest="stock")
    assert len(state.stock) == 24


def test_leftovers_that_go_to_the_dealer_need_no_capturer_on_that_side():
    rules = variants.SCOPA_PARTNERS.replace(last_play=scopa.parts.LastPlay(leftovers="dealer"))
    ended = {"hands": [""] * 4, "table": "", "dealer": 3}
    assert scopa.position(rules, **ended, piles=["", scopa.DECK]).is_over
    with pytest.raises(scopa.PositionError) as caught:
        scopa.position(rules, **ended, piles=[scopa.DECK, ""])
    assert caught.value.field == "last_capturer"


@pytest.mark.parametrize("hand", ["7H AD 2D", "7H KS KC", "7H KD 3D"])
def test_on_a_crowded_table_apply_takes_just_the_legal_moves_of_the_matta(hand):
    hands = [hand, "QD QH QS"]
    table = scopa.CardSet(scopa.DECK[:18]) - scopa.CardSet(hand)
    state = scopa.position(
        variants.CIRULLA.replace(players=2), hands=hands, table=table, last_capturer=0, rest="piles"
    )
    legal = set(scopa.legal_moves(state))
    for move in random.Random(1).sample(sorted(legal, key=str), 8):
        for wild in (None, *range(1, 11)):
            tried = scopa.Move(move.card, move.captures, wild=wild)
            with nullcontext() if tried in legal else pytest.raises(scopa.IllegalMoveError):
                scopa.apply(state, tried)
