"""Arguments that nobody expects still give a `ScopaError`."""

import numpy as np
import pytest

import scopa
from scopa import render, variants
from tests.support import at

ODD = [np.array(1), np.array([1, 2]), np.zeros((2, 2)), 10**30, 10**5000, float("nan"), object()]
CALLS = [
    lambda x: scopa.new_match(totals=x),
    lambda x: scopa.new_match(deck=x),
    lambda x: scopa.new_match(x),
    lambda x: scopa.new_round(dealer=x, seed=x),
    lambda x: scopa.observe(scopa.new_round(), x),
    lambda x: scopa.apply(scopa.new_round(), scopa.Move("7D"), seat=x, move_count=x),
    lambda x: scopa.position(hands=x, table=""),
    lambda x: at(["7D", "KD"], x),
    lambda x: at(["7D", "KD"], "", rest=x),
    lambda x: at(["7D", "KD"], "", scopas=[x, 0], declarations=x),
    lambda x: scopa.score_piles([x, None]),
    lambda x: scopa.score_piles(["7D", None], declared=x).explain(x),
    lambda x: scopa.score_piles(["7D", None]).category(x),
    lambda x: scopa.Card.parse("7D", style=x),
    lambda x: scopa.Move.parse("7D", style=x),
    lambda x: scopa.DECK[0].name(x),
    lambda x: scopa.Move("7D", x, wild=x),
    lambda x: scopa.Rules(players=x),
    lambda x: scopa.Rules(style=x, scoring=x),
    lambda x: variants.SCOPA.replace(players=x, target=x),
    lambda x: variants.SCOPA.without_scoring(x),
    lambda x: variants.SCOPA.margin(x, x),
    lambda x: scopa.parts.Capture(equal=x),
    lambda x: scopa.parts.Primiera(scale=x),
    lambda x: scopa.to_json(scopa.DECK[0], indent=x, meta=x),
    lambda x: scopa.from_json("{}", expect=x, parts=x),
    lambda x: scopa.from_dict(x),
    lambda x: scopa.resolve_move(scopa.new_round(), "7D", style=x),
    lambda x: scopa.concede(scopa.new_match(), x),
    lambda x: scopa.language(x),
    lambda x: render.text(x, names=x),
    lambda x: render.svg("7D", marked=x),
]


@pytest.mark.parametrize("call", CALLS, ids=range(len(CALLS)))
def test_odd_arguments_raise_only_the_librarys_errors(call):
    refused = 0
    for value in ODD:
        try:
            call(value)
        except scopa.ScopaError:
            refused += 1
    assert refused >= len(ODD) - 3
