"""Arguments that nobody expects give a `ScopaError`.

Each call is good but for one argument, so that no other refusal can stand in for its check.
"""

import numpy as np
import pytest

import scopa
from scopa import render, variants
from tests.support import at

ODD = [np.array(1), np.array([1, 2]), np.zeros((2, 2)), 10**30, 10**5000, float("nan"), object()]
ROUND, CARD = scopa.new_round(seed=1), scopa.DECK[0]
MOVE = scopa.legal_moves(ROUND)[0]
SCORE = scopa.score_piles(["7D", None])
THREE = scopa.new_match(variants.SCOPA.replace(players=3))
# Each call, with a value that it accepts.
CALLS = [
    (lambda x: scopa.new_match(totals=x), [0, 0]),
    (lambda x: scopa.new_match(deck=x), scopa.DECK),
    (lambda x: scopa.new_match(x), variants.SCOPA),
    (lambda x: scopa.new_round(dealer=x), 0),
    (lambda x: scopa.new_round(seed=x), 0),
    (lambda x: scopa.observe(ROUND, x), 0),
    (lambda x: scopa.apply(ROUND, MOVE, seat=x), 0),
    (lambda x: scopa.apply(ROUND, MOVE, move_count=x), 0),
    (lambda x: at(x, ""), ["7D", "KD"]),
    (lambda x: at(["7D", "KD"], x), ""),
    (lambda x: at(["7D", "KD"], "", rest=x), "piles"),
    (lambda x: at(["7D", "KD"], "", scopas=[x, 0]), 0),
    (lambda x: at(["7D", "KD"], "", declarations=x), []),
    (lambda x: scopa.score_piles([x, None]), "7D"),
    (lambda x: scopa.score_piles(["7D", None], declared=x), [0, 0]),
    (SCORE.explain, ["Us", "Them"]),
    (SCORE.category, "cards"),
    (lambda x: scopa.Card.parse("7D", style=x), "french"),
    (lambda x: scopa.Move.parse("7D", style=x), "french"),
    (CARD.name, "french"),
    (lambda x: scopa.Move("7D", x), "7S"),
    (lambda x: scopa.Move("7D", wild=x), 2),
    (lambda x: scopa.Rules(players=x), 3),
    (lambda x: scopa.Rules(style=x), "french"),
    (lambda x: scopa.Rules(scoring=x), variants.SCOPA.scoring),
    (lambda x: variants.SCOPA.replace(players=x), 3),
    (lambda x: variants.SCOPA.replace(target=x), 21),
    (variants.SCOPA.without_scoring, "cards"),
    (lambda x: variants.SCOPA.margin(x, 0), [1, 2]),
    (lambda x: variants.SCOPA.margin([1, 2], x), 0),
    (lambda x: scopa.parts.Capture(equal=x), "free"),
    (lambda x: scopa.parts.Primiera(scale=x), range(10)),
    (lambda x: scopa.to_json(CARD, indent=x), 1),
    (lambda x: scopa.to_json(CARD, meta=x), 7),
    (lambda x: scopa.from_json(scopa.to_json(CARD), expect=x), scopa.Card),
    (lambda x: scopa.from_json(scopa.to_json(CARD), parts=x), []),
    (scopa.from_dict, scopa.to_dict(CARD)),
    (lambda x: scopa.resolve_move(ROUND, str(MOVE), style=x), "french"),
    (lambda x: scopa.concede(THREE, x), 0),
    (lambda x: scopa.concede(THREE, 0, to=x), 1),
    (scopa.language, "it"),
    (render.text, ROUND.table),
    (lambda x: render.text(scopa.observe(ROUND, 0), names=x), ["Anna", "Bruno"]),
    (lambda x: render.svg(ROUND.table, marked=x), ""),
]


@pytest.mark.parametrize(("call", "good"), CALLS, ids=range(len(CALLS)))
def test_odd_arguments_raise_only_the_librarys_errors(call, good):
    call(good)
    accepted = []
    for value in ODD:
        try:
            call(value)
        except scopa.ScopaError:
            continue
        accepted.append(value)
    # Some of the odd values are whole numbers, and some are lists of two.
    fitting = {int: [ODD[0], ODD[3], ODD[4]], list: [ODD[1], ODD[2]]}.get(type(good), [])
    assert set(map(id, accepted)) <= set(map(id, fitting))
