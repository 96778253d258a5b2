"""Whatever the library shows, the matching call reads back as itself."""

import re
from contextlib import nullcontext
from typing import get_args

import pytest

import scopa
from scopa import Card, Move, parts, render, variants
from tests.support import at, random_steps

STYLES = get_args(scopa.Style)


@pytest.fixture(params=[None, *scopa.languages()], autouse=True)
def language(request):
    with scopa.language(request.param) if request.param else nullcontext():
        yield request.param


@pytest.mark.parametrize("style", STYLES)
def test_every_card_alone(style):
    needed = style if style in ("tunisian", "brazilian") else None
    for card in scopa.DECK:
        for shown in (card.name(style), render.text(card, style=style)):
            assert Card.parse(shown, style=style) == Card.parse(shown, style=needed) == card


@pytest.mark.parametrize("style", STYLES)
def test_every_card_in_a_sentence(style):
    rules = variants.SCOPA.replace(style=style)
    for card in scopa.DECK:
        state = at([[card], [scopa.DECK[card.index - 1]]], "", rules)
        played = scopa.events(state, scopa.apply(state, Move(card)), seat=0)
        (name,) = re.findall(
            re.escape(card.name(style)) if scopa.current_language() != "en" else r"the [^.]+",
            render.text(played),
        )
        for text in (name, card.name(style), render.text(card, style=style), str(card)):
            assert scopa.resolve_move(state, text).card == card


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("preset", variants.names())
def test_every_move_of_a_game(preset, style):
    rules = variants.get(preset).replace(style=style)
    for state in list(random_steps(scopa.new_round(rules, seed=len(preset))))[:-1:6]:
        view = scopa.observe(state, state.turn)
        for move in scopa.legal_moves(view):
            shown = render.text(move, style=style)
            assert scopa.resolve_move(view, shown) == Move.parse(str(move)) == move
            assert Move.parse(shown, style=style) == move
        hand = render.text(view).splitlines()[-1]
        for word, card in zip(re.split(r"\s{2,}", hand)[1].split(), view.hand, strict=True):
            assert first_move(view, word).card == card


def first_move(view, text):
    try:
        return scopa.resolve_move(view, text)
    except scopa.AmbiguousMoveError as error:
        return error.candidates[0]


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("style", STYLES)
def test_every_move_and_card_in_an_error(style, named):
    rules = scopa.Rules(style=style, capture=parts.Capture(optional=True, equal="free"))
    state, options = at(["JH", "KD"], "JC 2H 6C", rules), {"style": style} if named else {}
    with pytest.raises(scopa.AmbiguousMoveError) as caught:
        scopa.resolve_move(state, Card.parse("JH"), **options)
    lay, single, pair = re.split(r"[,،] | or | o | ou | أو ", str(caught.value))
    offered = [" ".join(lay.split()[-2:]), single, pair]
    assert (
        tuple(scopa.resolve_move(state, text, **options) for text in offered)
        == caught.value.candidates
    )

    absent = Card.parse("QC")
    with pytest.raises(scopa.IllegalMoveError) as refused:
        scopa.resolve_move(state, absent, **options)
    (word,) = re.findall(r"\b(?:QC|Cba|[QJ]♣)", str(refused.value))
    assert scopa.resolve_move(at([[absent], "KD"], "", rules), word, **options).card == absent


def test_the_two_of_cups_is_not_shown_as_the_two_of_batons():
    state = at(["2H 2C", "KD KH"], "")
    shown = render.text(state.hands[0]).split()
    assert [str(scopa.resolve_move(state, word)) for word in shown] == ["2H", "2C"]


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Q♦", "JD"),
        ("queen of diamonds", "JD"),
        ("dame de carreau", "JD"),
        ("J♦", "QD"),
    ],
)
def test_a_tunisian_queen_is_the_eight(text, card):
    assert str(scopa.resolve_move(at(["JD QD", "KD KH"], "", variants.CHKOBBA), text)) == card
