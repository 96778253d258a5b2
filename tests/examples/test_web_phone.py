"""In a browser the size of a small phone: what is shown, the house rules, and Arabic."""

from itertools import combinations, count
from random import Random

import pytest

import scopa
from scopa import bots, variants
from tests.examples.web_pages import PHONE, PLAYABLE, capture, enter, expect, take_turn, tap
from tests.examples.web_support import played_on

pytestmark = pytest.mark.browser
CIRULLA = variants.CIRULLA


@pytest.fixture
def at(serve, new_page):
    """Sit down at a match, with people in every seat so that nothing moves."""
    server = serve("--away", 600)

    def at(match, preset="scopa", seat=None, names=None, **options):
        names = names or dict(enumerate("ABCDEF"[: match.rules.players]))
        room = server.plant(match, names, preset)
        token = names[match.round.turn if seat is None else seat]
        return enter(new_page(PHONE, **options), server.address, room, token)

    return at


def first_match(rules, wanted, plays=0):
    matches = (played_on(scopa.new_match(rules, seed=seed), plays) for seed in count())
    return next(filter(wanted, matches))


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_declarations_leave_the_tables_cards_large(at, level):
    end = bots.play_match([level] * 4, scopa.new_match(CIRULLA, seed=842), Random(1))
    for plays, match in enumerate(list(scopa.replay(end))[:19]):
        if any(scopa.observe(match, None).face_up) and plays % 2 == 0:
            page = at(match, "cirulla")
            capture(page, f"cirulla-{level}-{plays}")
            widths = [card.bounding_box()["width"] for card in page.locator("#table .card").all()]
            assert min(widths, default=99) >= 36
            page.close()


def test_the_sheet_shows_and_explains_every_row(at):
    page = at(played_on(scopa.new_match(CIRULLA, seed=842), 36), "cirulla")
    tap(page, "#score-0")
    for words in ("Grande: ", "Piccola: ", "Cappotto: ", "is declared for 10 points"):
        expect(page, "#unusual").to_contain_text(words)
    capture(page, "cirulla-sheet")
    last, sums = (
        page.locator(f"#sheet {part}").last.bounding_box() for part in ("tbody tr", "tfoot")
    )
    assert last["y"] + last["height"] <= sums["y"] + 1


def test_a_hint_labels_its_numbers_and_keeps_the_mattas_value(at):
    def has_wild_values(match):
        return len({move.wild for move in scopa.legal_moves(match)}) > 1

    page = at(first_match(CIRULLA, has_wild_values), "cirulla", names={0: "A"})
    tap(page, "#hint")
    expect(page, "#panel").to_contain_text("Expected lead in this round", timeout=120_000)
    expect(page, "#panel").to_contain_text("Chance of winning the match")
    capture(page, "matta-hint")
    value = page.locator("#panel .matta").first.inner_text().split()[-1]
    tap(page, "#panel .primary")
    expect(page, "#choices button").to_have_text([value])


def test_the_review_shows_the_hand_and_a_chart_that_can_be_read(at):
    def worst(view, rng):
        return min(scopa.legal_moves(view), key=lambda move: len(move.captures))

    match = bots.play_match([worst, "hard"], scopa.new_match(seed=1, totals=[5, 5]))
    page = at(match, seat=0)
    tap(page, "#review")
    expect(page, ".compared >> nth=0").to_contain_text("Your hand", timeout=120_000)
    capture(page, "review-marked")
    assert page.locator(".chart").evaluate("(chart) => chart.width / chart.naturalWidth") > 0.9


def test_scopas_are_counted_on_the_felt(at):
    match = first_match(variants.QUINDICI, lambda match: match.round.scopas[1] > 2, 30)
    page = at(match, "quindici")
    expect(page, "#pile-1 .scopas").to_have_text(f"★{match.round.scopas[1]}")
    capture(page, "scopas")


def test_a_newcomer_is_told_how_to_capture_and_may_tap_the_table_first(at):
    def takers(match, card):
        return {move.card for move in scopa.legal_moves(match) if card in move.captures}

    def has_every_case(match):
        return {min(len(takers(match, card)), 2) for card in match.round.table} == {0, 1, 2}

    match = first_match(variants.SCOPA, has_every_case)
    by_takers = {min(len(takers(match, card)), 2): card for card in match.round.table}
    page = at(match)
    expect(page, "#notes").to_contain_text("takes one card of equal value")
    assert page.locator("#notes").evaluate("(notes) => notes.scrollHeight <= notes.clientHeight")
    capture(page, "opening")
    tap(page, f"#card-{by_takers[0]}")
    expect(page, "#status").to_have_text("None of your cards takes that one.")
    tap(page, f"#card-{by_takers[2]}")
    expect(page, "#hand .addable").to_have_count(len(takers(match, by_takers[2])))
    tap(page, f"#card-{by_takers[1]}")
    (taker,) = takers(match, by_takers[1])
    for card in (taker, by_takers[1]):
        expect(page, f"#card-{card}").to_have_attribute("aria-pressed", "true")


def test_long_names_keep_to_one_line_and_apart_and_the_secret_link_is_put_away(at):
    names = {seat: f"{letter}assimilianoBonaccio" for seat, letter in enumerate("MWQXYZ")}
    match = played_on(scopa.new_match(variants.SCOPA.replace(players=6), seed=1), 12)
    page = at(match, names=names)
    capture(page, "long-names")
    assert all(name.bounding_box()["height"] < 20 for name in page.locator(".plate b").all())
    boxes = [part.bounding_box() for part in page.locator(".plate, .pile .stack, #stock").all()]
    for a, b in combinations(boxes, 2):
        sizes = (("x", "width"), ("y", "height"))
        assert any(a[at] + a[n] <= b[at] or b[at] + b[n] <= a[at] for at, n in sizes)
    tap(page, "#menu")
    expect(page, "#table-link").to_be_visible()
    expect(page, "#private-link").to_be_hidden()
    tap(page, "#secret summary")
    expect(page, "#secret").to_contain_text("whoever opens this link plays as you")
    capture(page, "secret")


@pytest.mark.parametrize(("locale", "preset"), [("ar-TN", "chkobba"), ("pt-BR", "escopa")])
def test_a_round_with_the_cut_in_each_new_language(serve, new_page, locale, preset):
    server, page = serve("--seed", 1), new_page(PHONE, locale=locale)
    page.goto(f"http://{server.address}/")
    page.fill("#name", "Anna")
    tap(page, "#other-games summary")
    page.check(f"[value={preset}]")
    tap(page, "#house-rules summary")
    page.check(f"#cut-{preset}")
    capture(page, f"{preset}-setup")
    tap(page, "#open")
    tap(page, "#start")
    expect(page, "html").to_have_attribute("dir", "rtl" if preset == "chkobba" else "ltr")
    cut = page.locator("#hand .card").get_attribute("data-card")
    capture(page, f"{preset}-cut")
    tap(page, "#choose-table")
    expect(page, f"#table #card-{cut}").to_be_visible()
    for turn in range(18):
        if turn == 9:
            page.wait_for_selector(PLAYABLE)
            capture(page, f"{preset}-turn")
        take_turn(page)
    expect(page, "#sheet").to_contain_text("الكارطة" if preset == "chkobba" else "Sete belo")
    capture(page, f"{preset}-sheet")
    tap(page, "#next")
    page.wait_for_selector(PLAYABLE)  # The bot has answered its own cut.


def test_a_hand_is_declared_only_by_choice(at):
    rules = CIRULLA.replace(declarations=CIRULLA.declarations.replace(optional=True))
    page = at(scopa.new_match(rules, seed=842), "cirulla")
    expect(page, "#notes").to_contain_text("You may declare this hand for 10 points: three of a")
    tap(page, "#choose-declare")
    expect(page, "#choose-declare").to_have_count(0)
    take_turn(page)
    expect(page, "#score-0").to_contain_text("+10")


@pytest.mark.parametrize(("total", "verdict"), [(10, "You win!"), (0, "The match goes to")])
def test_calling_out_is_confirmed_and_then_decides_the_match(at, total, verdict):
    rules = variants.SCOPA.replace(end=variants.SCOPA.end.replace(claim=True))
    matches = (played_on(scopa.new_match(rules, seed=n, totals=[total, 0]), 6) for n in count())
    page = at(next(match for match in matches if "7D" in str(match.round.piles[0])))
    tap(page, "#choose-claim")
    expect(page, "#panel").to_contain_text("If not, you lose.")
    tap(page, "#confirm")
    expect(page, "#result").to_contain_text(verdict)
    expect(page, "#result").to_contain_text("claimed")
    capture(page, f"claim-{total}")
