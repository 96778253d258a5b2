"""Work is counted as the moves that the engine lists, which is where the time goes."""

import sys
from functools import partial
from random import Random

import numpy as np
import pytest

import scopa
from scopa import bots, parts, variants
from scopa.bots._evaluation import budget
from tests.support import at


def crowded(cards, rules=variants.QUINDICI, rest="piles"):
    hands = ["AD 2D 3D", "AH 2H 3H"]
    others = [card for card in scopa.DECK if str(card) not in " ".join(hands)]
    stock = others[-12:] if rest == "stock" else []
    state = at(hands, others[:cards], rules, stock=stock)
    return scopa.observe(state, 0)


@pytest.fixture
def listed(monkeypatch):
    """The length of every list of moves that the bots ask for."""
    lengths = []

    def counting(list_moves, state):
        moves = list_moves(state)
        lengths.append(len(moves))
        assert len(lengths) < 100_000, "the search ran away"
        return moves

    for name, module in list(sys.modules.items()):
        if name.startswith(("scopa.bots", "scopa._hosting")):
            for lister in {"legal_moves", "card_moves"} & vars(module).keys():
                monkeypatch.setattr(module, lister, partial(counting, getattr(module, lister)))
    return lengths


THINKERS = {
    "hard": lambda view: bots.get("hard")(view, Random(1)),
    "expert": lambda view: bots.get("expert")(view, Random(1)),
    "hints": lambda view: bots.hints(view, level="expert")[0].move,
}


@pytest.mark.parametrize("think", THINKERS.values(), ids=THINKERS)
@pytest.mark.parametrize(("cards", "rest"), [(12, "piles"), (12, "stock"), (20, "piles")])
def test_work_is_bounded_on_a_crowded_table(listed, think, cards, rest):
    view = crowded(cards, rest=rest)
    assert think(view) in scopa.legal_moves(view)
    assert 0 < sum(listed) < 120_000


def test_every_move_of_a_crowded_table_gets_a_hint_and_always_the_same():
    view = crowded(14)
    ranked = bots.hints(view, level="expert", effort=0.05)
    assert sorted(map(str, scopa.legal_moves(view))) == sorted(str(hint.move) for hint in ranked)
    assert not any(hint.exact for hint in ranked)
    assert all(hint.reasons for hint in ranked)
    assert ranked == bots.hints(view, level="expert", effort=0.05)


@pytest.mark.parametrize("cards", [4, 12, 20])
def test_a_time_budget_holds(listed, monkeypatch, cards):
    view = crowded(cards, rest="stock" if cards == 4 else "piles")

    def clock():
        """Listing a move takes ten microseconds, as does the play between two looks at it."""
        listed.append(1)
        return sum(listed) / 100_000

    monkeypatch.setattr(budget, "perf_counter", clock)
    assert bots.Expert(seconds=0.02)(view, Random(1)) in scopa.legal_moves(view)
    assert 0 < sum(listed) <= 2010 + 2 * len(scopa.legal_moves(view))


def test_beliefs_and_equity_are_bounded_where_tables_grow(listed):
    rules = variants.A_PERDERE.replace(capture=parts.Capture(fifteen=True, optional=True))
    match = scopa.new_match(rules, seed=1)
    for _ in range(15):
        match = scopa.apply(match, scopa.legal_moves(match)[0])
    view = scopa.observe(match, match.round.turn)
    assert len(view.table) == 19
    assert sum(bots.beliefs(view)[0].values()) == pytest.approx(view.hand_sizes[0])
    assert 0 <= bots.hints(view, level="expert", effort=0.02)[0].win_chance <= 1
    assert sum(listed) < 200_000


ABSURD = [0, -1, float("nan"), float("inf"), 10**30, 10**400, True, "1", np.array([1, 2]), 1j]


@pytest.mark.parametrize("value", ABSURD, ids=lambda value: str(value)[:8])
def test_absurd_budgets_are_refused_by_name(value):
    state = scopa.new_round(seed=1)
    view = scopa.observe(state, 0)
    for name, call in [
        ("iterations", bots.Expert),
        ("seconds", bots.Expert),
        ("effort", bots.Master),
        ("effort", lambda **budget: bots.hints(view, **budget)),
        ("effort", lambda **budget: bots.review(state, 0, **budget)),
    ]:
        with pytest.raises(scopa.ScopaError, match=name):
            call(**{name: value})


def test_numpy_numbers_are_budgets_like_any_other():
    assert bots.Expert(iterations=np.int8(100)) == bots.Expert(iterations=100)
    assert bots.Expert(seconds=np.float32(0.5)) == bots.Expert(seconds=0.5)
