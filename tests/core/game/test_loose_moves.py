"""`resolve_move` takes whatever has one meaning at this table."""

from contextlib import nullcontext

import pytest

import scopa
from scopa import parts, render, variants
from tests.support import at

STATE = at(["7D KH AC", "2C 2S 5D"], "3H 4S QC")


@pytest.mark.parametrize(
    ("code", "text", "move"),
    [
        (None, "re", "KH"),
        (None, "king", "KH"),
        (None, "10", "KH"),
        (None, "coppe", "KH"),
        (None, "as", "AC"),
        (None, "7de x 3+4", "7Dx3H+4S"),
        (None, "7 x 4, 3", "7Dx3H+4S"),
        (None, "sette prende tre e quattro", "7Dx3H+4S"),
        (None, "il sette prende il tre di coppe e il quattro", "7Dx3H+4S"),
        (None, "sept prend trois et quatre", "7Dx3H+4S"),
        (None, "siete se lleva tres y cuatro", "7Dx3H+4S"),
        (None, "the seven takes the three and the four", "7Dx3H+4S"),
        ("fr", "l'as", "AC"),
        ("pt", "o sete pega o três e o quatro", "7Dx3H+4S"),
        ("pt", "sete belo", "7Dx3H+4S"),
        ("ar", "سبعة يأكل تريس وكواترو", "7Dx3H+4S"),
        ("ar", "الحيّة", "7Dx3H+4S"),
        ("ar", "ريّ", "KH"),
    ],
)
def test_a_move_with_one_meaning_is_read(code, text, move):
    with scopa.language(code) if code else nullcontext():
        assert str(scopa.resolve_move(STATE, text)) == move


@pytest.mark.parametrize(
    ("rules", "hand", "table", "text", "candidates"),
    [
        (variants.SCOPA, "KH KS", "2D", "re", "KH KS"),
        (variants.SCOPA, "7D KS", "3H 3C 4S", "7 x 3+4", "7Dx3H+4S 7Dx3C+4S"),
        (variants.SCOPA, "JH QS", "2D", "donna", "JH QS"),
        (variants.ESCOBA, "JH KS", "2D", "10", "JH KS"),
        (variants.CHKOBBA, "JH QS", "2D", "q", "JH QS"),
    ],
)
def test_the_candidates_are_named_where_there_are_several(rules, hand, table, text, candidates):
    with pytest.raises(scopa.AmbiguousMoveError) as caught:
        scopa.resolve_move(at([hand, "5D 6D"], table, rules), text)
    assert " ".join(map(str, caught.value.candidates)) == candidates


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("due", "not-in-hand"),
        ("7H", "not-in-hand"),
        ("sette di coppe", "not-in-hand"),
        ("7 x 3+3", "invalid-capture"),
        ("7 x 3", "invalid-capture"),
        ("lay sette", "must-capture"),
    ],
)
def test_nothing_is_guessed(text, reason):
    with pytest.raises(scopa.IllegalMoveError) as caught:
        scopa.resolve_move(STATE, text)
    assert caught.value.reason == reason


def test_a_whole_card_that_was_read_before_is_still_read_so():
    assert str(scopa.resolve_move(at(["AS AH", "5D 6D"], "KC"), "as")) == "AS"


@pytest.mark.parametrize("code", scopa.languages())
def test_a_lay_down_is_typed_back_where_capturing_is_optional(code):
    rules = scopa.Rules(capture=parts.Capture(optional=True))
    state = at(["5D", "KS"], "5C", rules)
    with scopa.language(code):
        for move in scopa.legal_moves(state):
            shown = render.text(move, rules=rules)
            assert scopa.resolve_move(state, shown) == scopa.Move.parse(shown) == move
