import pickle

import pytest
from hypothesis import given

import scopa
from scopa import CardSet, parts, testing, variants
from tests.support import at

STATE = at(["6S 7H KD", "KS KH QC"], "6D 6H 3S 4C")


@given(testing.states(variants.CIRULLA))
def test_tapping_reaches_exactly_the_legal_moves(state):
    def explore(card, picked):
        selection = scopa.select(scopa.observe(state, state.turn), card, picked)
        assert selection.is_complete or selection.addable
        later = [other for other in selection.addable if all(other > p for p in picked)]
        return set(selection.moves).union(*(explore(card, picked | {other}) for other in later))

    reached = set().union(*(explore(card, CardSet()) for card in state.hands[state.turn]))
    assert reached == set(scopa.legal_moves(state))


def test_a_pick_that_leads_nowhere_is_refused():
    with pytest.raises(scopa.IllegalMoveError, match="7H must take 3S"):
        scopa.select(STATE, "7H", "6D")


def test_a_bare_card_resolves_to_its_only_move():
    assert str(scopa.resolve_move(scopa.observe(STATE, 0), "7c", style="italian")) == "7Hx3S+4C"


def test_a_bare_card_with_several_moves_carries_the_candidates():
    with pytest.raises(scopa.AmbiguousMoveError) as caught:
        scopa.resolve_move(STATE, "six of swords")
    assert list(map(str, pickle.loads(pickle.dumps(caught.value)).candidates)) == ["6Sx6D", "6Sx6H"]


@pytest.mark.parametrize(
    ("seat", "text", "reason"),
    [(1, "KS", "not-your-turn"), (0, "KS", "not-in-hand"), (0, "KDx3S", "invalid-capture")],
)
def test_typed_moves_are_refused_with_a_reason(seat, text, reason):
    with pytest.raises(scopa.IllegalMoveError) as caught:
        scopa.resolve_move(scopa.observe(STATE, seat), text)
    assert caught.value.reason == reason


def test_lay_puts_down_a_card_that_could_capture():
    state = at(["5D", "KS"], "5C", variants.SCOPA.replace(capture=parts.Capture(optional=True)))
    with pytest.raises(scopa.AmbiguousMoveError, match="lay 5D or 5Dx5C"):
        scopa.resolve_move(state, "5D")
    assert scopa.resolve_move(state, " Lay five of coins") == scopa.Move("5D")
    with pytest.raises(scopa.NotationError, match="takes nothing"):
        scopa.resolve_move(state, "lay 5Dx5C")
    with pytest.raises(scopa.IllegalMoveError, match="must"):
        scopa.resolve_move(at(["5D", "KS"], "5C"), "lay 5D")


def test_a_typed_sign_means_the_card_that_the_rules_deck_prints_so():
    rules = scopa.variants.CHKOBBA
    state = scopa.position(rules, hands=["JD QD 2S", "AH 3H 4H"], table="KS KH KC 7S", rest="stock")
    assert scopa.resolve_move(state, "Q♦").card.value == 8
    assert scopa.resolve_move(state, "J♦").card.value == 9
