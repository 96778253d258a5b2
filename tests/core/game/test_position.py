import pytest
from hypothesis import given
from hypothesis import strategies as st

import scopa
from scopa import testing
from tests.support import SEATINGS, at

FIELDS = (
    "hands",
    "table",
    "stock",
    "piles",
    "scopas",
    "turn",
    "last_capturer",
    "dealer",
    "declarations",
)


@given(st.sampled_from(list(SEATINGS.values())).flatmap(testing.states))
def test_every_reachable_state_can_be_set_up(state):
    assert (
        scopa.position(state.rules, **{name: getattr(state, name) for name in FIELDS}).key
        == state.key
    )


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        (["7D", "5H"], {}, r"5H is in both hands\[1\] and table"),
        (["7D", "7H"], {"rest": None}, "must be somewhere"),
        (["7D", "7H"], {"last_capturer": None}, "last_capturer must be given"),
        (["7D", "7H"], {"stock": "KD"}, "whole deals, so 0, 6, 12"),
        (["7D", "7H"], {"turn": 2}, "turn must be from 0 to 1"),
        (["7D", "7H"], {"turn": 1}, "do not fit turn=1"),
        (["7D AD", ""], {}, "do not fit turn=0"),
        (["AD 2D 3D 4D", "AH 2H 3H 4H"], {}, "at most 3"),
        (["7D"], {}, "2 entries"),
        (["", ""], {}, "table must be empty"),
        (["7D AD", ""], {"stock": "KD"}, "do not fit.*; stock must"),
    ],
)
def test_impossible_positions_are_refused_with_the_cause(hands, options, cause):
    with pytest.raises(scopa.PositionError, match=cause):
        at(hands, "5H", **options)


def test_the_rest_can_fill_the_stock_and_no_redeal_applies():
    state = scopa.position(
        hands=["AD 2D 3D", "AH 2H 3H"], table="KD KH KS KC", stock="7D", rest="stock"
    )
    assert (len(state.stock), str(state.stock[0]), len(state.table)) == (30, "7D", 4)
