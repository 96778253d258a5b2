"""Valued positions, and the exam."""

from importlib.resources import files
from random import Random
from statistics import fmean

import pytest

import scopa
from examples.scopa_frac import SCOPA_FRAC, AcesAndFaces
from scopa import arena, bots, records, variants
from scopa.arena._positions import SHIPPED

FEW = arena.positions()[:120]
OPENING = '[Rules "scopa"] [MoveValues "{}"]\nTable: AD 5S QH KS\nHand: 6H 4D 2C\n'


def valued(values):
    return list(records.read(OPENING.format(values)))


def playing(card):
    return lambda view, rng: scopa.resolve_move(view, card)


def test_the_shipped_positions_take_under_a_megabyte():
    assert (
        sum(len(file.read_bytes()) for file in files(arena).joinpath("_valued").iterdir()) < 10**6
    )


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_positions_value_every_move_at_every_stage(name):
    found = list(arena.positions(variants.get(name).replace(style="french", target=16)))
    assert len(found) == 1500
    assert all(set(each.values) == set(scopa.legal_moves(each.view)) for each in found)
    assert {len(each.view.history) // 6 for each in found} == set(range(6))


def test_values_with_nothing_hidden_are_exact():
    endings = [each for each in FEW if not each.view.stock_size]
    for record in endings:
        solved = bots.solve(scopa.sample_state(record.view, Random(0)))
        assert record.values == {hint.move: (hint.margin, 0) for hint in solved}
    assert len(endings) > 5


def test_the_loss_is_the_mean_gap_to_the_best_move():
    paper = valued("6HxAD+5S +1 0, 2C 0 0.1, 4D -2 0.1") + valued(
        "6HxAD+5S 0 0.1, 2C 0.5 0, 4D 0 0"
    )
    result = arena.exam(playing("4D"), positions=paper, worst=1)
    assert (result.loss, result.losses) == (1.75, (3, 0.5))
    assert result.interval[1] - 1.75 == pytest.approx(12.706 * 1.25)
    (miss,) = result.worst
    assert (str(miss.played), str(miss.best), miss.loss) == ("4D", "6HxAD+5S", 3)
    assert miss.reasons[0].startswith("The four of coins")
    assert miss.reasons[-1].startswith("The six of cups")
    assert "4D loses 3.00, and 6HxAD+5S is better" in str(result)
    assert arena.exam(playing("2C"), positions=paper).gain_over(result).mean == 1.25


def test_a_bot_that_knows_the_answers_loses_nothing():
    answers = {each.view: max(each.values, key=each.values.get) for each in FEW}
    result = arena.exam(lambda view, rng: answers[view], positions=FEW)
    assert (result.loss, result.worst) == (0, ())


def test_the_ladder_is_in_order_and_an_exam_repeats():
    losses = [arena.exam(name, worst=0).loss for name in ("random", "easy", "medium", "hard")]
    assert losses == sorted(losses, reverse=True)
    assert arena.exam("random", positions=FEW) == arena.exam("random", positions=FEW)


def test_hints_go_by_the_values_of_a_position():
    (record,) = valued("6HxAD+5S -3 0.1, 2C 1 0, 4D 0 0.2")
    found = [(str(hint.move), hint.margin) for hint in bots.hints(record, effort=0.1)]
    assert found == [("2C", 1), ("4D", 0), ("6HxAD+5S", -3)]


def test_positions_can_be_made_under_a_users_rules():
    played = bots.play_round(["easy"] * 2, scopa.new_round(SCOPA_FRAC, seed=1), Random(1))
    texts = list(arena.value_positions([played], effort=0.01))
    assert len(texts) == sum(len(scopa.legal_moves(s)) > 1 for s in scopa.replay(played))
    paper = list(records.read("".join(texts), parts=[AcesAndFaces]))
    result = arena.exam("random", positions=paper, worst=1)
    assert result.loss == pytest.approx(fmean(result.losses))
    assert result.loss > 0


def test_a_record_with_no_values_is_given_some():
    paper = records.read('[Rules "scopa"]\nTable: 7D 5S QH KS\nHand: 7H 4D 2C')
    assert arena.exam(playing("2C"), positions=paper).worst[0].best == scopa.Move("7H", "7D")


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ("6HxAD+5S 1 0, 2C 0 0", "lacks the legal move 4D"),
        ("6HxAD+5S 1 0, 2C 0 0, 4D 0 0, 2C 1 0", "'2C' twice"),
        ("6H 1 0, 2C 0 0, 4D 0 0", "not legal"),
        ("6HxAD+5S 1,5 0, 2C 0 0, 4D 0 0", "a move, its value and its error"),
        ("6HxAD+5S nan 0, 2C 0 0, 4D 0 0", "a move, its value and its error"),
    ],
)
def test_values_that_do_not_fit_are_refused(values, problem):
    with pytest.raises(scopa.ScopaError, match=problem):
        arena.exam("medium", positions=valued(values))


def test_an_exam_says_why_it_cannot_be_held():
    with pytest.raises(scopa.ScopaError, match="shipped only for"):
        arena.exam("medium", rules=variants.SCOPA.with_capture(max_cards=2))
    with pytest.raises(scopa.ScopaError, match="other rules"):
        arena.exam("medium", rules=variants.ESCOBA, positions=FEW)
    with pytest.raises(scopa.ScopaError, match="no record"):
        arena.exam("medium", positions=[])
    with pytest.raises(bots.BotError, match="not in your hand"):
        arena.exam(lambda view, rng: scopa.Move(min(view.unseen)))
    with pytest.raises(scopa.ScopaError, match="same positions"):
        arena.exam("easy", positions=FEW[:5]).gain_over(arena.exam("easy", positions=FEW[5:10]))
