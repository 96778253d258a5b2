from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scopa
from scopa import Card, CardSet, Move, render

ANY = [None, *get_args(scopa.Style)]


@pytest.mark.parametrize(
    "text",
    [
        "7D",
        "7d",
        "7♦",
        "7♦\ufe0f",
        "7 ♦",
        "7 d",
        "7 of diamonds",
        "Seven of Coins",
        "sette di denari",
        "7 di ori",
        "SETTEBELLO",
        "sette bello",
        "siete de oros",
        "sette d’oro",
        "\ufeff 7\u00a0of\u00a0coins ",
        "７Ｄ",
    ],
)
def test_reads_the_settebello_as_people_type_it(text):
    assert str(Card.parse(text)) == "7D"


@pytest.mark.parametrize(
    ("text", "style", "card"),
    [
        ("1S", None, "AS"),
        ("as", None, "AS"),
        ("as de oros", None, "AD"),
        ("re di coppe", None, "KH"),
        ("7C", None, "7C"),
        ("7C", "french", "7C"),
        ("7C", "italian", "7H"),
        ("7C", "spanish", "7H"),
        ("CB", "italian", "QC"),
        ("RE", "spanish", "KS"),
        ("10 de oros", "spanish", "JD"),
        ("donna di cuori", None, "QH"),
        ("queen of hearts", "tunisian", "JH"),
    ],
)
def test_local_letters_need_a_style(text, style, card):
    assert str(Card.parse(text, style=style)) == card


@pytest.mark.parametrize("style", get_args(scopa.Style))
def test_every_name_and_short_form_reads_back(style):
    names = " ".join(card.name(style) for card in scopa.DECK)
    assert list(CardSet.parse(names, style=style)) == list(scopa.DECK)
    for card in scopa.DECK:
        assert Card.parse(card.name(style), style=style) == card
        assert Card.parse(render.text(card, style=style), style=style) == card


def test_lists_split_on_anything_reasonable():
    text = "\ufeff7d,3H;  re di coppe\r\nas\t2 of clubs\u00a0JS,,\n"
    assert str(CardSet.parse(text)) == "AS 2C 3H 7D JS KH"


@pytest.mark.parametrize(
    ("text", "style", "cause"),
    [
        ("8♦", None, "has no '8'"),
        ("10H", None, "Spanish pack"),
        ("7D settebello", None, "7D is named twice"),
        ("re", None, "needs a suit"),
        ("7", None, "needs a suit"),
        ("7B", None, "letters are D, H, S, C"),
        ("7H", "italian", "italian deck's letters"),
        ("donna di coppe", None, "8 in some packs"),
        ("banana", None, "not a card"),
        ("ZD", None, "not a rank"),
        ("7D " * 5000, None, "longer than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_nothing_is_guessed(text, style, cause):
    with pytest.raises(scopa.NotationError, match=cause):
        CardSet.parse(text, style=style)


@pytest.mark.parametrize("text", ["7Dx3H+4S", "7dX4s+3h", " settebello takes 3♥, 4♠", "7D × 3H 4S"])
def test_reads_captures_in_any_order(text):
    assert Move.parse(text) == Move("7D", "3H 4S")


def test_the_x_of_six_is_not_a_capture():
    assert str(Move.parse("six of cups x six of coins")) == "6Hx6D"


@pytest.mark.parametrize(
    "text", ["", "7Dx", "7Dx3H+", "7Dx3Hx4S", "7D 3H", "7D@0", "7D@11", "KDx5H+5H", "7Dx7D"]
)
def test_refuses_malformed_moves(text):
    with pytest.raises(scopa.NotationError):
        Move.parse(text)


@settings(max_examples=500)
@given(
    st.text()
    | st.lists(st.sampled_from([*"7AK18dhc♦x+@,' ²", "di", "re", "donna", "bello"])).map("".join),
    st.sampled_from([None, *get_args(scopa.Style)]),
)
def test_any_text_gives_a_value_that_reads_back_or_a_scopa_error(text, style):
    for kind in (Card, CardSet, Move):
        try:
            value = kind.parse(text, style=style)
        except scopa.NotationError:
            continue
        assert kind.parse(str(value)) == value


@pytest.mark.parametrize(
    ("text", "styles", "card"),
    [
        ("8b", ["italian"], "JC"),
        ("9 di coppe", ["italian"], "QH"),
        ("10 di denari", ["italian"], "KD"),
        ("dieci di spade", ["italian"], "KS"),
        ("D7", ["italian", None], "7D"),
        ("C10", ["italian"], "KH"),
        ("BR", ["italian", "spanish"], "KC"),
        ("♠A", ANY, "AS"),
        ("1 de basto", ANY, "AC"),
        ("7 de espada", ANY, "7S"),
        ("asso di coppa", ANY, "AH"),
        ("siete de velo", ANY, "7D"),
        ("12 de oros", [None, "spanish"], "KD"),
        ("10 de copas", [None, "spanish"], "JH"),
        ("7 de carreau", ANY, "7D"),
        ("Roi de Cœur", ANY, "KH"),
        ("l’as d’épées", ANY, "AS"),
        ("as de trèfle", ANY, "AC"),
        ("el tres de tréboles", ANY, "3C"),
        ("valet de pique", [None, "french"], "JS"),
        ("valet de pique", ["tunisian"], "QS"),
        ("🃇", ANY, "7D"),
        ("🂡", ANY, "AS"),
        ("🂾", ANY, "KH"),
        ("🃜", ANY, "QC"),
        ("🃝", ["tunisian"], "JC"),
        ("Fco", ANY, "JH"),
    ],
)
def test_reads_cards_as_other_countries_and_programs_write_them(text, styles, card):
    assert {str(Card.parse(text, style=style)) for style in styles} == {card}


@pytest.mark.parametrize(
    ("text", "style", "move"),
    [
        ("7Cx7D#", "italian", "7Hx7D"),
        ("7Dx(3C+4D)", "italian", "7Dx3H+4D"),
        ("D7 x [C3, D4] !", "italian", "7Dx3H+4D"),
        ("deux de cœur x deux de carreaux", None, "2Hx2D"),
        ("🃇x🂳🂤", None, "7Dx3H+4S"),
        ("3CxAD+2S#@2", None, "3CxAD+2S@2"),
    ],
)
def test_reads_moves_as_other_programs_write_them(text, style, move):
    assert str(Move.parse(text, style=style)) == move


@pytest.mark.parametrize(
    ("text", "style"),
    [("10 de oros", "italian"), ("10 di denari", None), ("8 de oros", "spanish"), ("🃊", None)],
)
def test_a_number_that_differs_between_decks_is_not_guessed(text, style):
    with pytest.raises(scopa.NotationError):
        Card.parse(text, style=style)
