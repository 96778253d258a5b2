from typing import get_args
from xml.etree import ElementTree

import pytest

import scopa
from scopa import parts, render, variants
from tests.support import ROOT, SEATINGS, after, at, finished, random_steps

STYLES = get_args(scopa.Style)
SVG = "{http://www.w3.org/2000/svg}"
DOCS_PICTURE, SEED = ROOT / "docs/images/table.svg", 53
HOSTILE = ["<script>&\x00\x1b[2J\ud800", '"><g onload="x']


def texts(svg):
    return {node.text: node for node in ElementTree.fromstring(svg).iter(f"{SVG}text")}


def fingerprint(group):
    """What a group draws, wherever it is placed."""
    return repr([(node.tag, node.attrib) for child in group for node in child.iter()])


def drawing_of(card, **options):
    _title, group = ElementTree.fromstring(render.svg(card, **options))
    return fingerprint(group)


@pytest.fixture(scope="module")
def cards_in():
    """Read a picture's cards back: `7D`, `7D!` when marked, and `##` when face down."""
    known = {drawing_of(None): "##"}
    for card in scopa.DECK:
        known[drawing_of(card)] = str(card)
        known[drawing_of(card, marked=[card])] = f"{card}!"

    def cards_in(svg, area=None):
        root = ElementTree.fromstring(svg)
        if area is not None:
            root = root.find(f".//*[@data-area='{area}']")
        drawn = (known.get(fingerprint(group)) for group in root.iter(f"{SVG}g"))
        return " ".join(filter(None, drawn))

    return cards_in


@pytest.mark.parametrize("style", STYLES)
def test_every_card_has_its_own_picture(style):
    assert len({drawing_of(card, style=style) for card in (*scopa.DECK, None)}) == 41


@pytest.mark.parametrize("language", scopa.languages())
@pytest.mark.parametrize("style", STYLES)
def test_cards_are_shapes_alone(style, language):
    with scopa.language(language):
        root = ElementTree.fromstring(render.svg([*scopa.DECK, None], style=style, marked="7D KS"))
    tags = {node.tag.removeprefix(SVG) for node in root.iter()}
    assert tags == {"svg", "title", "g", "path", "rect", "circle"}


def test_a_row_keeps_its_order_backs_and_marks(cards_in):
    king, seven = scopa.Card.parse("KS"), scopa.Card.parse("7D")
    picture = render.svg([king, None, seven], marked="7D 2H")
    assert cards_in(picture) == "KS ## 7D!"
    title = ElementTree.fromstring(picture).findtext(f"{SVG}title")
    assert title == "king of swords, a card face down, seven of coins (marked)"


def test_the_viewer_sees_their_own_hand_and_no_other(cards_in):
    state = at(["2H 7D KS", "3C 4C 6C"], "AD 5S")
    picture = render.svg(scopa.observe(state, 0))
    assert cards_in(picture, "seat 0") == "2H 7D KS"
    assert cards_in(picture, "seat 1") == "## ## ##"
    assert cards_in(picture, "table") == "AD 5S"
    assert cards_in(render.svg(scopa.observe(state, 1)), "seat 1") == "3C 4C 6C"
    assert cards_in(render.svg(scopa.observe(state, None)), "seat 0") == "## ## ##"


def test_a_declared_hand_lies_face_up(cards_in):
    state = after(at(["AD 2D 3D", "JH QH KH"], "KS", variants.CIRULLA.replace(players=2)), "2D")
    assert cards_in(render.svg(scopa.observe(state, 1), style="italian"), "seat 0") == "AD 3D"


def test_marking_a_hidden_card_gives_nothing_away(cards_in):
    view = scopa.observe(at(["2H 7D KS", "3C 4C 6C"], "AD 5S"), 0)
    picture = render.svg(view, marked="7D 5S")
    assert (cards_in(picture, "seat 0"), cards_in(picture, "table")) == ("2H 7D! KS", "AD 5S!")
    assert render.svg(view, marked="7D 5S 3C") == picture


def test_the_card_of_each_scopa_lies_face_up_in_its_sides_pile(cards_in):
    state = at(["5D 6D", "2H KH", "2S KS", "3C KC"], "AD 4S", variants.SCOPA_PARTNERS)
    picture = render.svg(scopa.observe(after(state, "5DxAD+4S", "2H", "2Sx2H"), 1), style="italian")
    assert (cards_in(picture, "pile 0"), cards_in(picture, "pile 1")) == ("## 5D 2S", "##")


def test_an_empty_pile_and_an_empty_stock_draw_no_card(cards_in):
    picture = render.svg(scopa.observe(scopa.new_round(variants.SCOPONE, seed=1), 0))
    assert cards_in(picture, "pile 0") == cards_in(picture, "stock") == ""


def test_a_dealers_fifteen_has_no_card_to_show(cards_in):
    first_cards = [*scopa.CardSet("QD QH QS KD KH KS"), *scopa.CardSet("2D 3D 4D 6D")]
    deck = [*first_cards, *(card for card in scopa.DECK if card not in first_cards)]
    view = scopa.observe(scopa.new_round(variants.ESCOBA, deck=deck), 0)
    assert view.scopas == (0, 1)
    assert cards_in(render.svg(view, style="italian"), "pile 1") == "##"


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
    labels = texts(render.svg(view))
    seats = {name: node for name, node in labels.items() if name.startswith("Seat")}
    assert max(seats, key=lambda name: float(seats[name].get("x"))) == on_the_right
    assert max(seats, key=lambda name: float(seats[name].get("y"))) == "Seat 1"


@pytest.mark.parametrize(
    "value", [scopa.observe(scopa.new_round(seed=1), 0), scopa.score_piles(["7D", None])]
)
def test_names_stay_text(value):
    assert HOSTILE[1] in texts(render.svg(value, names=HOSTILE))
    assert len(render.svg(value, names=["x" * 100_000, ""])) < len(render.svg(value)) + 200


def test_a_parts_name_stays_text():
    rules = variants.SCOPA.with_scoring(parts.Bonus("<b>&", "KD"))
    assert "<b>&" in texts(render.svg(scopa.score_piles(["KD", None], rules=rules)))


def test_values_show_themselves_in_a_notebook():
    match = scopa.new_match(seed=1)
    cards = (scopa.DECK[0], match.round.table, scopa.legal_moves(match)[0])
    for value in (*cards, match, match.round, scopa.observe(match, None), scopa.tally(match)):
        assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")


def picture_for_the_docs():
    states = random_steps(scopa.new_match(variants.SCOPA_PARTNERS, seed=SEED), seed=SEED)
    views = (scopa.observe(match, 0) for match in states)
    view = next(view for view in views if view.move_count == 24)
    return render.svg(view, style="italian", names=["South", "West", "North", "East"]) + "\n"


def test_the_picture_in_the_docs_is_current():
    """To draw it again: python -m tests.render.test_pictures"""
    assert DOCS_PICTURE.read_text(encoding="utf-8") == picture_for_the_docs()


if __name__ == "__main__":
    DOCS_PICTURE.write_text(picture_for_the_docs(), encoding="utf-8")
