"""On a phone: what a player must be told, and must be able to see."""

from itertools import count

import pytest

import scopa
from scopa import variants
from tests.examples.web_pages import PHONE, PLAYABLE, capture, enter, expect, take_turn, tap
from tests.examples.web_support import played_on

pytestmark = pytest.mark.browser
FRIENDS = {0: "Anna", 1: "Bea"}
HELP = "Tap a card in your hand"


def go(page, *steps):
    for step in steps:
        tap(page, step)


def is_all_in_view(page, selector):
    return page.locator(selector).evaluate("(box) => box.scrollHeight <= box.clientHeight + 1")


@pytest.mark.parametrize(("plays", "declared"), [(0, 1), (1, 1), (3, 1), (15, 3), (16, 2)])
def test_every_declaration_and_the_first_turns_help_are_in_view(serve, new_page, plays, declared):
    server, match = serve(), played_on(scopa.new_match(variants.CIRULLA, seed=842), plays)
    room = server.plant(match, {plays % 4: "A"}, "cirulla")
    page = enter(new_page(PHONE), server.address, room, "A")
    expect(page, "#notes p:has-text('declared')").to_have_count(declared)
    expect(page, f"#notes p:has-text('{HELP}')").to_have_count(int(plays < 4))
    capture(page, f"cirulla-notes-{plays}")
    assert is_all_in_view(page, "#notes")


def test_the_help_follows_a_cut(serve, new_page):
    server, match = serve(), scopa.new_match(variants.SCOPA.with_deal(cut=True), seed=1)
    page = enter(new_page(PHONE), server.address, server.plant(match, {0: "A"}), "A")
    tap(page, "#choose-keep")
    expect(page, "#notes").to_contain_text(HELP)


def test_a_sheet_says_who_declared_what(serve, new_page):
    server, match = serve(), played_on(scopa.new_match(variants.CIRULLA, seed=842), 36)
    page = enter(
        new_page(PHONE), server.address, server.plant(match, {0: "Anna"}, "cirulla"), "Anna"
    )
    tap(page, "#score-0")
    expect(page, ".declared").to_have_count(len(match.round.declarations))
    expect(page, ".declared >> nth=0").to_have_text("Anna declared 10: three of a kind.")
    capture(page, "cirulla-declared")


def test_a_level_score_at_the_target_says_why_play_goes_on(serve, new_page):
    server = serve()
    room = server.plant(scopa.new_match(seed=1, totals=(11, 11)), {0: "Anna"})
    expect(enter(new_page(PHONE), server.address, room, "Anna"), "#notes").to_contain_text(
        "goes on"
    )


def test_a_false_call_shows_what_was_counted(serve, new_page):
    rules, server = variants.SCOPA.with_end(claim=True), serve()
    matches = (played_on(scopa.new_match(rules, seed=n, totals=[8, 0]), 6) for n in count())
    match = next(m for m in matches if "7D" in str(m.round.piles[0]) and m.round.scopas == (0, 0))
    page = enter(new_page(PHONE), server.address, server.plant(match, {0: "Anna"}), "Anna")
    go(page, "#choose-claim", "#confirm")
    expect(page, "#result").to_contain_text(
        "Match 8 + Settebello 1. That makes only 9, short of 11"
    )
    capture(page, "false-call")


def test_an_open_sheet_hides_neither_a_warning_nor_a_resignation(serve, new_page, join):
    server, match = serve("--away", 1), scopa.next_round(played_on(scopa.new_match(seed=1), 36))
    room = server.plant(match, FRIENDS)
    anna, bea = join(server, room, "Anna"), enter(new_page(PHONE), server.address, room, "Bea")
    tap(bea, "#score-0")
    expect(bea, "#panel").to_contain_text("They may ask a bot to move for you.")
    capture(bea, "warning-over-sheet")
    anna.send(type="resign")
    expect(bea, "#panel").to_contain_text("The match is over. Resigned: Anna")
    anna.send(type="leave")
    go(bea, "#close")
    expect(bea, "#notes").to_contain_text("Anna has left")
    expect(bea, "#score-0").to_have_attribute("title", "Anna")
    go(bea, "#rematch", "#menu", "#open-matches")
    expect(bea, "#panel").to_contain_text("Resigned: Anna")
    capture(bea, "finished-matches")


def test_a_match_that_nobody_won_is_over_on_every_part_of_the_screen(serve, new_page):
    server, match = serve(), scopa.concede(scopa.new_match(variants.SCOPA.replace(players=3)), 0)
    page = enter(new_page(PHONE), server.address, server.plant(match, FRIENDS), "Bea")
    expect(page, ".verdict h2").to_have_text("Nobody wins.")
    expect(page, "#status").to_have_text("The match is over.")
    expect(page, "#game").not_to_contain_text("won the match")


def test_a_spectator_is_told_how_to_bring_a_seat_over(serve, new_page):
    server = serve()
    page = enter(new_page(PHONE), server.address, server.plant(scopa.new_match(), FRIENDS))
    expect(page, "#notes").to_contain_text("You are watching.")


def test_the_start_screens_cards_stay_in_their_tiles_in_arabic(serve, new_page):
    page = new_page(PHONE, locale="ar")
    page.goto(f"http://{serve().address}/")
    tile = page.locator(".games.main .game").first
    box = tile.bounding_box()
    for card in tile.locator("img").all():
        inner = card.bounding_box()
        assert box["x"] <= inner["x"] <= inner["x"] + inner["width"] <= box["x"] + box["width"]
    capture(page, "arabic-start")


def test_someone_alone_goes_straight_to_the_cards(serve, new_page):
    page = new_page(PHONE)
    page.goto(f"http://{serve().address}/")
    tap(page, "#alone")
    take_turn(page)


def test_a_marked_position_can_be_tried_again(serve, new_page):
    server, match = serve(), scopa.concede(played_on(scopa.new_match(seed=1), 36), 0)
    room = server.plant(match, {0: "Anna"})
    page = enter(new_page(PHONE), server.address, room, "Anna")
    tap(page, "#review")
    page.wait_for_selector(".again", timeout=120_000)
    shown = page.locator(".compared > div").first.locator("[data-card]").count()
    capture(page, "review-again")
    tap(page, ".again")
    expect(page, PLAYABLE).to_have_count(shown)
    assert room not in page.url
