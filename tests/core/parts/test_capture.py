import pytest
from hypothesis import assume, given, settings

import scopa
from scopa import CardSet, parts, testing, variants
from tests.support import after, at, capture_arguments, moves_of, naive_captures


@pytest.mark.parametrize(
    ("preset", "card", "table", "answers"),
    [
        ("scopa", "JH", "AD 3H 4S 5C 7H", ["AD 7H", "3H 5C", "AD 3H 4S"]),
        ("scopa", "5D", "AD 3H 4S 5C 7H", ["5C"]),
        ("scopa", "6S", "6D 6H 4S 2C", ["6D", "6H"]),
        ("scopa", "KD", "3D 5H 5S JC", ["5H 5S"]),
        ("scopa", "AD", "5H", []),
        ("scopa", "5D", "", []),
        ("quindici", "4D", "AD 3H 4S 7C", ["4S 7C", "AD 3H 7C"]),
        ("cirulla", "AH", "AD 3H 4S 6C 7S", ["AD", "AD 6C 7S", "3H 4S 7S", "AD 3H 4S 6C"]),
        ("cirulla", "AH", "7S 7C KD", ["7S 7C KD"]),
        ("asso-piglia-tutto", "AH", "AD AS 5C", ["AD", "AS"]),
        ("asso-piglia-tutto", "AH", "", []),
    ],
)
def test_known_captures_in_their_documented_order(preset, card, table, answers):
    assert scopa.captures(card, table, variants.get(preset)) == tuple(map(CardSet, answers))


@settings(max_examples=400)
@given(capture_arguments, testing.cards(), testing.card_sets(max_size=10))
def test_captures_equal_brute_force(arguments, card, table):
    assume(
        arguments["equal"] != "never"
        or arguments["fifteen"]
        or (arguments["sums"] and arguments["max_cards"] != 1)
    )
    rule, table = parts.Capture(**arguments), table - {card}
    found = scopa.captures(card, table, variants.SCOPA.replace(capture=rule))
    assert len(set(found)) == len(found)
    assert set(found) == naive_captures(card, table, rule)


def test_a_table_of_thirty_cards_is_searched_in_full():
    table, ways = scopa.DECK[:30], [1] + [0] * 10
    for card in table:
        for total in range(10, card.value - 1, -1):
            ways[total] += ways[total - card.value]
    assert len(set(scopa.captures("KD", table))) == ways[10] > 1000


def test_optional_capture_lists_laying_down_first():
    rules = variants.SCOPA.replace(capture=parts.Capture(optional=True))
    assert moves_of(at(["5D", "KS"], "5C", rules)) == ["5D", "5Dx5C"]


@pytest.mark.parametrize(
    ("preset", "table", "scopas"),
    [
        ("asso-piglia-tutto", "5C KH", 1),
        ("scopa-d-assi", "5C KH", 0),
        ("scopa-d-assi", "AH", 1),
        ("sbarazzina", "5C", 0),
    ],
)
def test_whether_an_ace_sweeping_is_a_scopa(preset, table, scopas):
    state = at(["AD", "KS"], table, variants.get(preset))
    assert after(state, f"ADx{table}").scopas == (scopas, 0)


def test_an_ace_that_makes_fifteen_needs_no_privilege():
    rules = variants.QUINDICI.replace(capture=variants.QUINDICI.capture.replace(ace="clears"))
    assert after(at(["AD", "KS"], "4C KH", rules), "ADx4C+KH").scopas == (1, 0)
    assert after(at(["AD", "KS"], "5C KH", rules), "ADx5C+KH").scopas == (0, 0)


def test_the_move_cache_is_bounded(monkeypatch):
    monkeypatch.setattr("scopa._core.rules.move_cache._MAX_ENTRIES", 10)
    rules = scopa.Rules()
    for first in range(30):
        table = scopa.DECK[first : first + 3]
        assert set(scopa.captures("KD", table, rules)) == naive_captures(
            scopa.DECK[36], table, rules.capture
        )
        assert len(rules._moves._known) <= 10
