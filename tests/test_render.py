from typing import get_args
from xml.etree import ElementTree

import pytest

import scopa
from scopa import render, variants
from tests.support import SEATINGS, finished

HOSTILE = ["<script>&\x00\x1b[2J", '"><g onload="x']


def texts(svg):
    return {
        node.text: node
        for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    }


@pytest.mark.parametrize("style", get_args(scopa.Style))
def test_every_card_has_its_own_picture(style):
    pictures = [ElementTree.fromstring(render.svg(card, style=style)) for card in scopa.DECK]
    assert len({ElementTree.tostring(picture[1]) for picture in pictures}) == 40


@pytest.mark.parametrize("rules", SEATINGS.values(), ids=SEATINGS)
def test_views_and_scores_draw_for_every_seating(rules):
    state = scopa.new_round(rules, seed=1)
    assert f"Seat {rules.players - 1}" in texts(render.svg(scopa.observe(state, 0)))
    assert "Total" in texts(render.svg(scopa.score_round(finished(state))))


@pytest.mark.parametrize(
    ("direction", "on_the_right"), [("anticlockwise", "Seat 2"), ("clockwise", "Seat 0")]
)
def test_seats_go_round_in_the_rules_direction(direction, on_the_right):
    view = scopa.observe(scopa.new_round(variants.SCOPONE.replace(direction=direction)), 1)
    seats = {
        name: node for name, node in texts(render.svg(view)).items() if str(name).startswith("Seat")
    }
    assert max(seats, key=lambda name: float(seats[name].get("x"))) == on_the_right
    assert max(seats, key=lambda name: float(seats[name].get("y"))) == "Seat 1"


@pytest.mark.parametrize(
    "value", [scopa.observe(scopa.new_round(seed=1), 0), scopa.score_piles(["7D", None])]
)
def test_names_stay_text(value):
    assert HOSTILE[1] in texts(render.svg(value, names=HOSTILE))
    assert "\x1b" not in render.text(value, names=HOSTILE)


def test_a_view_as_text():
    assert render.text(
        scopa.observe(scopa.new_round(deck=scopa.DECK), 0), style="french"
    ).splitlines()[-3:] == [
        "Seat 1  ## ## ##  (dealer)",
        "Table   2♠ 2♣ 3♦ 3♥",
        "Seat 0  A♦ A♠ 2♦  (to play)",
    ]


def test_values_show_themselves_in_a_notebook():
    match = scopa.new_match(seed=1)
    cards = (scopa.DECK[0], match.round.table, scopa.legal_moves(match)[0])
    for value in (*cards, match, match.round, scopa.observe(match, None), scopa.tally(match)):
        assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")
