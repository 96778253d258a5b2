import pytest

import scopa
from scopa import CardSet, Declaration, variants
from tests.support import after, at, moves_of

CIRULLA = variants.CIRULLA.replace(players=2)


@pytest.mark.parametrize(
    ("rules", "hand", "points"),
    [
        (CIRULLA, "QS QD 7H", 10),
        (CIRULLA, "2D 2H 2S", 10),
        (CIRULLA, "QD KC 7H", 0),
        (CIRULLA, "7H 2D 2S", 10),
        (CIRULLA, "2D 3H 4S", 3),
        (CIRULLA, "2D 3H 5S", 0),
        (CIRULLA, "7H 3C 5D", 3),
        (variants.SBARAZZINA, "2D 2H 2S", 7),
        (variants.SBARAZZINA, "2D 3H 4S", 2),
        (variants.SBARAZZINA, "2D 2H 5S", 3),
        (variants.SBARAZZINA, "QS QD 7H", 0),
    ],
)
def test_a_fresh_hand_is_declared_with_its_first_move(rules, hand, points):
    state = at([hand, "KS KH JC"], "", rules)
    assert scopa.observe(state, 1).face_up == (CardSet(), CardSet())
    state = scopa.apply(state, scopa.legal_moves(state)[0])
    assert scopa.tally(state).category("declarations").points == (points, 0)
    assert scopa.observe(state, 1).face_up[0] == (state.hands[0] if points else CardSet())


def test_the_player_chooses_among_values_that_complete_the_declaration():
    state = at(["7H 3C 4D", "KS KH JC"], "2S QC", CIRULLA)
    assert [move for move in moves_of(state) if move.startswith("7H")] == ["7Hx2S+QC@1", "7Hx2S@2"]
    with pytest.raises(scopa.IllegalMoveError, match="1 or 2") as caught:
        after(state, "3C")
    assert caught.value.reason == "invalid-wild"
    assert after(state, "7Hx2S+QC@1").scopas == (1, 0)


def test_the_matta_keeps_its_value_in_the_hand_and_on_the_table():
    state = after(at(["7H 3C 4D", "2H 7S KH"], "QC", CIRULLA), "3C@2", "KH")
    assert state.wild == 2
    state = after(state, "7Hx3C+KH")
    assert scopa.Card.parse("7H") in scopa.tally(state).category("primiera").cards[0]
    on_table = after(at(["7H 2D 2S", "2H 7S KH"], "QC", CIRULLA), "7H")
    assert moves_of(on_table) == ["2Hx7H", "7S", "KH"]


def test_an_undeclared_matta_is_a_plain_seven():
    assert "7Hx7S" in moves_of(at(["QD KC 7H", "KS KH JC"], "7S", CIRULLA))


def test_a_hand_is_declared_once():
    state = after(at(["2D 2H 2S", "KS KH QC"], "", CIRULLA), "2D", "KS", "2Hx2D")
    assert len(state.declarations) == 1


def test_a_position_can_hold_declarations_but_only_true_ones():
    def build(declaration):
        return at(["7H 2S", "KS KH QC"], "2D", CIRULLA, turn=1, declarations=[declaration])

    assert build(Declaration(0, "7H 2D 2S", points=10, wild=2)).wild == 2
    for wrong in (
        Declaration(0, "7H 2D 2S", points=3, wild=2),
        Declaration(1, "7H 2D 2S", points=10, wild=2),
    ):
        with pytest.raises(scopa.PositionError, match=r"declarations\[0\]"):
            build(wrong)


def test_classic_scopa_has_no_such_category():
    assert "declarations" not in [c.name for c in scopa.tally(scopa.new_round()).categories]
