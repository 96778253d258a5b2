import copy
import dataclasses
import operator
import pickle

import pytest
from hypothesis import given

import scopa
from scopa import Card, CardSet, Move, testing, variants
from tests.support import random_steps


@given(testing.card_sets(), testing.card_sets())
def test_card_sets_behave_as_frozensets(a, b):
    plain_a, plain_b = frozenset(a), frozenset(b)
    for name in ("or_", "and_", "sub", "xor", "le", "lt", "ge", "gt", "eq", "ne"):
        apply = getattr(operator, name)
        assert apply(a, b) == apply(a, plain_b) == apply(plain_a, b) == apply(plain_a, plain_b)
    assert hash(a) == hash(plain_a)
    assert list(a) == sorted(plain_a)


def all_kinds_of_value():
    *_, before, match = random_steps(scopa.new_match(variants.CIRULLA, seed=1))
    cards = [Card.parse("7D"), CardSet("7D AH"), Move("3C", "3H", wild=2)]
    return [
        *cards,
        match,
        match.round,
        match.rules,
        scopa.observe(before, 0),
        match.scores[0],
        *scopa.events(before, match, seat=0),
    ]


@pytest.mark.parametrize("value", all_kinds_of_value(), ids=lambda value: type(value).__name__)
def test_values_are_frozen_hashable_and_picklable(value):
    for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), copy.copy(value)):
        assert twin == value
        assert hash(twin) == hash(value)
    name = dataclasses.fields(value)[0].name if dataclasses.is_dataclass(value) else "players"
    with pytest.raises(AttributeError):
        setattr(value, name, None)


def test_repr_rebuilds_the_value():
    names = {**vars(scopa), **vars(scopa.parts)}
    for value in (
        Card.parse("QS"),
        CardSet("7D AH"),
        Move("3C", wild=2),
        *map(variants.get, variants.names()),
    ):
        assert eval(repr(value), names) == value


def test_moves_work_in_match_statements():
    match Move("7D", "7H"):
        case Move(Card(scopa.Rank.SEVEN, suit), captures):
            found = suit, captures
    assert found == (scopa.Suit.COINS, CardSet("7H"))


def test_text_stands_for_a_card_in_lists_and_membership():
    assert Move("7D", ["3H", Card.parse("4S")]) == Move.parse("7Dx3H+4S")
    assert ("7D" in CardSet("7D"), "7H" in CardSet("7D"), 7 in CardSet("7D")) == (
        True,
        False,
        False,
    )
    assert CardSet("7D") != {"7D"}
