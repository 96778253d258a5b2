"""A person may type in the library's letters or the deck's, and never gets another card."""

import re

import pytest

import scopa
from scopa import records, render, variants
from scopa.variants import CHKOBBA, CIRULLA, ESCOBA, ESCOPA, SCOPA
from tests.choices import CALLING_OUT, CUT, DOUBLING
from tests.support import at


def holding(hand, rules=SCOPA, table=""):
    return at([hand, "2S 2D"], table, rules.replace(players=2))


@pytest.mark.parametrize(
    ("rules", "hand", "text", "card"),
    [
        (SCOPA, "7H 3C", "7c", "7H"),
        (SCOPA, "7C 3C", "7c", "7C"),
        (SCOPA, "7H 7C", "7h", "7H"),
        (SCOPA, "7H 3C", "3b", "3C"),
        (SCOPA, "7H 3C", "3B.", "3C"),
        (SCOPA, "JD QD", "fd", "JD"),
        (SCOPA, "JD QD", "9d", "QD"),
        (ESCOBA, "7H 3C", "7c", "7H"),
        (ESCOBA, "7S KD", "12o", "KD"),
        (ESCOPA, "7H 3C", "7c", "7H"),
        (ESCOPA, "7H 3C", "3p", "3C"),
        (ESCOPA, "JD QD", "vo", "QD"),
        (CHKOBBA, "JD 3C", "qd", "JD"),
        (CHKOBBA, "QD 3C", "QD", "QD"),
        (CIRULLA, "7H 7C", "7c", "7C"),
    ],
)
def test_the_one_reading_that_is_legal_is_played(rules, hand, text, card):
    assert str(scopa.resolve_move(holding(hand, rules), text)) == card


@pytest.mark.parametrize(
    ("rules", "hand", "text"),
    [
        (SCOPA, "7H 7C", "7c"),
        (SCOPA, "7H 7C", "7C"),
        (ESCOBA, "7H 7C", "7c"),
        (ESCOBA, "AH AS", "as"),
        (ESCOPA, "7H 7C", "7c"),
        (CHKOBBA, "JD QD", "qd"),
    ],
)
def test_two_legal_readings_are_both_named_so_that_each_can_be_typed_back(rules, hand, text):
    state = holding(hand, rules)
    with pytest.raises(scopa.AmbiguousMoveError) as caught:
        scopa.resolve_move(state, text)
    offered = re.findall(r"lay \S+", str(caught.value))
    assert {scopa.resolve_move(state, move).card for move in offered} == state.hands[0]
    assert {move.card for move in caught.value.candidates} == state.hands[0]


def test_the_cards_taken_settle_the_alphabet():
    state = holding("7H 7C", table="3C 4D")
    assert str(scopa.resolve_move(state, "7c x 3b + 4d")) == "7Hx3C+4D"
    assert str(scopa.resolve_move(state, "7c x 3c + 4d")) == "7Cx3C+4D"


def test_a_style_settles_the_alphabet():
    assert str(scopa.resolve_move(holding("7H 7C"), "7c", style="italian")) == "7H"


def test_a_refusal_is_about_the_card_that_is_held():
    with pytest.raises(scopa.IllegalMoveError) as caught:
        scopa.resolve_move(holding("7H 3C", table="7D"), "lay 7c")
    assert (caught.value.reason, str(caught.value.facts["move"])) == ("must-capture", "7H")
    with pytest.raises(scopa.IllegalMoveError, match="no card in your hand fits '5c'"):
        scopa.resolve_move(holding("7H 3C"), "5c")


@pytest.mark.parametrize("text", ["fd", "f♦", "8d"])
def test_an_error_offers_only_ranks_that_would_be_read(text):
    with pytest.raises(scopa.NotationError, match=r"J,? Q") as caught:
        scopa.captures(text, "", SCOPA)
    assert "F" not in str(caught.value)


@pytest.mark.parametrize(
    "read",
    [
        lambda: scopa.CardSet("7c 3ba 1de Rsp"),
        lambda: scopa.CardSet(["7c", "3ba"]),
        lambda: scopa.Move.parse("7c x 3ba + 4de"),
        lambda: scopa.score_piles(["1or, c7", None]),
        lambda: list(records.read('[Rules "scopa"]\nTable: 7c 3ba 1de Rsp')),
        lambda: list(records.read('[Rules "scopa"]\nTable: KD KH QS QD\n1. 3ba 7c!')),
    ],
)
def test_a_list_in_two_alphabets_is_refused(read):
    with pytest.raises(scopa.ScopaError, match=r"different alphabets.* write 7co or 7ba"):
        read()


def test_a_name_belongs_to_no_alphabet():
    assert scopa.CardSet("settebello, 7c") == scopa.CardSet("7D 7C")
    with scopa.language("en"):
        assert scopa.CardSet("the knave of coins, 7c") == scopa.CardSet("JD 7C")


@pytest.mark.parametrize("rules", [CHKOBBA, ESCOPA])
def test_a_sign_means_the_card_that_the_deck_prints_so_wherever_the_rules_are_known(rules):
    state = at(["Q♦", ["J♦"]], "Q♥ 7♠", rules, piles=["J♣", ""])
    assert [str(cards) for cards in (*state.hands, state.table)] == ["JD", "QD", "7S JH"]
    assert "QC" in state.piles[0]
    taken = "Q♥" if rules is CHKOBBA else "7♠"
    (move,) = scopa.select(state, "Q♦", taken).moves
    assert scopa.captures("Q♦", "Q♥ 7♠", rules) == (move.captures,)
    view = scopa.observe(state, 0)
    assert render.svg(view, marked="Q♦") == render.svg(view, marked="JD") != render.svg(view)
    assert render.svg("Q♦", style=rules.style) == render.svg("JD", style=rules.style)
    assert render.text("Q♦ J♥", rules=rules) == "Q♦ J♥"
    deck = render.text(scopa.DECK, rules=rules)
    assert scopa.new_round(ESCOPA, deck=deck) == scopa.new_round(ESCOPA, deck=scopa.DECK)
    eights = rules.with_scoring(scopa.parts.Bonus("eight", "JD"))
    assert scopa.score_piles(["Q♦", None], rules=eights).category("eight").points == (1, 0)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("gioco il 3", "3C"),
        ("Calo il tre.", "3C"),
        ("I play the 3", "3C"),
        ("juego el 3", "3C"),
        ("tiro el tres", "3C"),
        ("je joue le 3", "3C"),
        ("jogo o três", "3C"),
        ("ألعب 3", "3C"),
        ("7d prendo 3 e 4", "7Dx3H+4S"),
        ("calo il 7 e prendo il tre e il quattro", "7Dx3H+4S"),
        ("prendo 3 e 4 con il settebello", "7Dx3H+4S"),
        ("play 7d and take 3 and 4", "7Dx3H+4S"),
        ("take the 3 and the 4 with the seven", "7Dx3H+4S"),
        ("7 me llevo 3 y 4", "7Dx3H+4S"),
        ("je prends 3 et 4 avec le 7", "7Dx3H+4S"),
        ("jogo o 7 e pego 3 e 4", "7Dx3H+4S"),
        ("ألعب 7 وآخذ 3 و4", "7Dx3H+4S"),
    ],
)
def test_a_move_is_read_as_it_is_said(text, move):
    hand, table = ("7D 3C", "3H 4S") if "x" in move else ("7D 3C", "KS")
    assert str(scopa.resolve_move(holding(hand, table=table), text)) == move


@pytest.mark.parametrize("code", scopa.languages())
@pytest.mark.parametrize("rules", [CUT, CALLING_OUT, DOUBLING])
def test_a_choice_is_read_by_its_label(rules, code):
    view = scopa.observe(scopa.new_match(rules, seed=1), 0)
    with scopa.language(code):
        labels = [render.text(choice) for choice in scopa.choices(view)]
    assert labels
    assert tuple(scopa.resolve_move(view, f" {w.title()}!") for w in labels) == scopa.choices(view)


@pytest.mark.parametrize(
    ("seat", "text", "reason"), [(1, "keep", "not-your-turn"), (0, "claim", "invalid-choice")]
)
def test_a_choice_that_is_not_open_is_refused(seat, text, reason):
    with pytest.raises(scopa.IllegalMoveError) as caught:
        scopa.resolve_move(scopa.observe(scopa.new_match(CUT), seat), text)
    assert caught.value.reason == reason


@pytest.mark.parametrize("name", variants.names())
def test_a_record_keeps_the_librarys_letters_where_both_cards_are_held(name):
    rules = variants.get(name)
    state = scopa.new_round(rules, seed=3)
    while not state.is_over:
        moves = scopa.legal_moves(state)
        state = scopa.apply(state, max(moves, key=lambda move: str(move.card)[1] == "C"))
    assert next(records.read(records.write(state))).game == state
