"""The pictures as pygame and Chromium really draw them."""

import io
import shutil
from itertools import combinations
from typing import get_args

import pytest

import scopa
from scopa import render, variants
from tests.support import SEATINGS, finished

pytestmark = pytest.mark.browser
FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
CORNER = (3, 3, 18, 13)  # Left, top, width and height of the index, clear of all other art.
LABEL_BOXES = """() => [...document.querySelectorAll("text")].map((label) => {
    const box = label.getBoundingClientRect();
    const frame = label.ownerSVGElement.getBoundingClientRect();
    return {words: label.textContent, left: box.left, right: box.right, top: box.top,
        bottom: box.bottom, inside: frame.left <= box.left && box.right <= frame.right
            && frame.top <= box.top && box.bottom <= frame.bottom};
})"""


@pytest.fixture
def pixels():
    pygame = pytest.importorskip("pygame", reason="needs the extra dev-heavy")

    def pixels(svg, region=(0, 0, 60, 90)):
        surface = pygame.image.load(io.BytesIO(svg.encode()), "card.svg")
        assert surface.get_size() == (60, 90)
        return pygame.image.tobytes(surface.subsurface(region), "RGBA")

    return pixels


@pytest.mark.parametrize("style", get_args(scopa.Style))
def test_pygame_draws_each_rank_in_the_corner(pixels, style):
    for suit in scopa.Suit:
        cards = [render.svg(scopa.Card(rank, suit), style=style) for rank in scopa.Rank]
        assert len({pixels(card, CORNER) for card in cards}) == 10


def test_pygame_tells_apart_every_card_its_mark_and_the_back(pixels):
    plain = [render.svg(card) for card in (*scopa.DECK, None)]
    marked = [render.svg(card, marked=[card]) for card in scopa.DECK]
    assert len({pixels(picture) for picture in plain + marked}) == 81


@pytest.fixture(scope="module")
def page():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the extra dev-heavy")
    paths = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    if (path := next(filter(None, paths), None)) is None:
        pytest.skip("no Chromium was found on PATH")
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):
        yield browser.new_page()


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > 0 and down > 1  # A line's box is a little taller than its letters.


def fitted_labels(page, pictures):
    page.set_content("".join(f"<p>{picture}</p>" for picture in pictures))
    labels = page.evaluate(LABEL_BOXES)
    assert [label["words"] for label in labels if not label["inside"]] == []
    assert [(a["words"], b["words"]) for a, b in combinations(labels, 2) if overlap(a, b)] == []
    return [label["words"] for label in labels]


def pictures_of(rules, names=None):
    """Tables with a matta declared, with the dealer to play, and at the end; and a score."""
    start = scopa.new_match(rules, seed=1, totals=[rules.target - 1] * rules.sides)
    states = list(scopa.replay(finished(start)))
    views = [scopa.observe(state, 0) for state in states]
    view = next((view for view in views if view.wild), views[rules.players - 1])
    values = (view, views[rules.players - 1], views[-1], scopa.tally(views[-1]))
    return [render.svg(value, names=names) for value in values]


@pytest.mark.parametrize("language", scopa.languages())
def test_labels_fit_whole_in_each_language(page, language):
    crowded = [SEATINGS[name] for name in ("cirulla-6p6s", "escoba-3p3s", "chkobba-4p4s")]
    for rules in [*map(variants.get, variants.names()), *crowded]:
        with scopa.language(language):
            labels = fitted_labels(page, pictures_of(rules))
        labels = [words.strip("\u202b\u202c") for words in labels]  # Marks of direction.
        assert "1" in labels
        assert [words for words in labels if words.endswith("…")] == []


@pytest.mark.parametrize("letter", ["W", "m", "o", "Ж", "語"])
def test_long_names_are_cut_to_fit(page, letter):
    labels = fitted_labels(page, pictures_of(SEATINGS["scopa-6p6s"], [letter * 200] * 6))
    assert any(words.endswith("…") for words in labels)
