"""Whole matches in headless Chromium, and what a newcomer sees on the way."""

import pytest

import scopa
from scopa import records, variants
from tests.examples.web_pages import (
    DESKTOP,
    NOT_A_REPEAT_MS,
    PHONE,
    PLAYABLE,
    capture,
    enter,
    expect,
    hand,
    press,
    tab_to,
    take_turn,
    tap,
)
from tests.examples.web_support import played_on

pytestmark = pytest.mark.browser
NAME = "<b>Host</b>"


def totals(page):
    return [int(total) for total in page.locator("#scores b").all_inner_texts()]


def go_on_from_the_sheet(page, by_keyboard):
    if by_keyboard:
        tab_to(page, "#next")
        press(page)
    else:
        tap(page, "#next")
    expect(page, "#panel").to_be_hidden()


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_a_match_in_pairs_against_bots_by_taps_or_by_keyboard_alone(serve, new_page, device):
    server, by_keyboard = serve("--seed", 5), device == "desktop"
    page = new_page(DESKTOP if by_keyboard else PHONE)
    page.goto(f"http://{server.address}/")
    page.wait_for_selector("#name:focus")
    page.keyboard.type("Anna\n")
    page.last_key = "Enter"
    page.wait_for_selector("#start")
    expect(page, "#seat-2").to_contain_text("your partner")
    capture(page, f"pairs-{device}-lobby")
    tab_to(page, "#start")
    press(page)

    places = set()
    while not page.locator(".verdict").count():
        for turn in range(9):
            page.wait_for_selector(PLAYABLE)
            places.add(page.locator("#hand").bounding_box()["y"])
            if turn == 7:
                capture(page, f"pairs-{device}-turn")
            take_turn(page, by_keyboard)
        page.wait_for_selector("#sheet")
        capture(page, f"pairs-{device}-sheet")
        go_on_from_the_sheet(page, by_keyboard)
    assert len(places) == 1
    match = server.match_at(page.url.partition("=")[2])
    assert match.is_over
    assert totals(page) == list(match.totals)
    expect(page, "#result").to_contain_text(["Anna & Bot 3", "Bot 2 & Bot 4"][match.winner])
    capture(page, f"pairs-{device}-result")

    with page.expect_download() as download:
        page.click("#record")
    assert next(records.read(download.value.path().read_text())).totals == match.totals
    tab_to(page, "#rematch")
    press(page)
    page.wait_for_selector(PLAYABLE)
    assert totals(page) == [0, 0]


def test_two_friends_play_a_match_each_in_their_own_language(serve, new_page):
    server = serve("--seed", 5)
    host = new_page(DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    guest = new_page(PHONE, locale="it-IT")
    host.goto(f"http://{server.address}/")
    host.fill("#name", NAME)
    host.check("[value=scopa]")
    host.select_option("#deck", "spanish")
    host.reload()
    expect(host, "#deck").to_have_value("spanish")
    host.select_option("#deck", "italian")
    tap(host, "#open")
    tap(host, "#copy-link")
    expect(host, "#copy-link").to_have_text("Copied")
    guest.goto(host.evaluate("navigator.clipboard.readText()"))
    guest.wait_for_selector("#name:focus")
    guest.keyboard.type("Guest\n")
    guest.last_key = "Enter"
    expect(host, "#seat-1").to_contain_text("Guest")
    expect(guest, "#status").to_have_text(f"In attesa che {NAME} inizi.")
    capture(guest, "friends-phone-lobby")
    tap(host, "#start")

    order = [host, guest]
    while not host.locator(".verdict").count():
        for turn in range(18):
            for page in order:
                if turn == 4:
                    page.wait_for_selector(PLAYABLE)
                    held = hand(page)
                    page.reload()
                    page.wait_for_selector(PLAYABLE)
                    assert hand(page) == held
                take_turn(page, by_keyboard=page is guest)
            if turn == 12:
                capture(host, "friends-desktop-turn")
                capture(guest, "friends-phone-turn")
        expect(host, "#sheet").to_contain_text("Cards")
        expect(guest, "#sheet").to_contain_text("Carte")
        figures = [page.locator("#sheet b").all_inner_texts() for page in order]
        assert figures[0] == figures[1]
        assert list(map(int, figures[0][-2:])) == totals(guest)
        capture(host, "friends-desktop-sheet")
        capture(guest, "friends-phone-sheet")
        for page in order:
            go_on_from_the_sheet(page, by_keyboard=page is guest)
        order.reverse()
    expect(guest, "#seat-0").to_contain_text(NAME)
    tap(host, "#rematch")
    expect(host, "#result").to_contain_text("Waiting for Guest.")
    capture(host, "friends-desktop-result")
    capture(guest, "friends-phone-result")
    tap(guest, "#rematch")
    host.wait_for_selector(PLAYABLE)


def test_a_repeated_key_or_tap_never_starts_plays_or_deals(serve, new_page):
    server, page = serve(), new_page(PHONE)

    def hold_enter():
        for _ in range(8):
            page.keyboard.down("Enter")
            page.wait_for_timeout(60)
        page.keyboard.up("Enter")

    page.goto(f"http://{server.address}/")
    page.wait_for_selector("#name:focus")
    hold_enter()
    expect(page, "#start").to_be_visible()
    assert len(server.sql("SELECT key FROM rooms")) == 1

    room = server.plant(played_on(scopa.new_match(seed=1), 34), {0: "Anna"})
    enter(page, server.address, room, "Anna").wait_for_selector(f"{PLAYABLE}:focus")
    hold_enter()
    expect(page, "#choices .primary").to_be_focused()
    assert server.match_at(room).move_count == 34
    page.wait_for_timeout(NOT_A_REPEAT_MS)
    hold_enter()
    page.wait_for_selector("#sheet")
    page.wait_for_timeout(NOT_A_REPEAT_MS)
    page.keyboard.press("Enter")
    assert server.match_at(room).round.is_over

    # The second half of a double tap falls on whatever has come to be under the finger.
    page.evaluate("""() => {
      const tap = (target) => {
        target.dispatchEvent(new PointerEvent("pointerdown", { clientX: 9, clientY: 9 }));
        target.click();
      };
      tap(document.querySelector("#panel-title"));
      tap(document.querySelector("#next"));
    }""")
    expect(page, "#sheet").to_be_visible()
    page.click("#next")
    page.wait_for_selector(PLAYABLE)
    page.locator(PLAYABLE).first.dblclick()
    expect(page, '#hand [aria-pressed="true"]').to_have_count(1)
    assert len(hand(page)) == 3


def test_cirulla_announces_a_declaration_and_marks_the_matta(serve, new_page):
    server, page = serve(), new_page(PHONE)
    room = server.plant(scopa.new_match(variants.CIRULLA, seed=842), {0: "A", 1: "B"}, "cirulla")
    enter(page, server.address, room, "A")
    expect(page, "#notes").to_contain_text("10 points: three of a kind. The matta counts as 6.")
    expect(page, "#hand #card-7H .wild").to_have_text("6")
    tap(page, "#card-7H")
    expect(page, "#choices").to_have_text("Lay it down")
    capture(page, "cirulla-before")
    assert server.match_at(room).move_count == 0
    tap(page, "#choices .primary")
    expect(page, "#table #card-7H .wild").to_have_text("6")
    other = enter(new_page(PHONE), server.address, room, "B")
    expect(other, "#notes").to_contain_text("three of a kind")
    expect(other, "#seat-0 [data-card]").to_have_count(2)
    expect(other, "#recent .wild").to_have_text("6")
    capture(other, "cirulla-after")

    deals = (scopa.new_match(variants.CIRULLA, seed=seed) for seed in range(1000))
    taken = next(match for match in deals if match.round.sweeps)
    enter(page, server.address, server.plant(taken, {0: "A"}, "cirulla"), "A")
    expect(page, "#notes").to_contain_text("it totals")
    expect(page, "#pile-1 [data-card]").to_have_count(taken.round.scopas[1])
    capture(page, "cirulla-dealer")


def cappotto():
    """Seat 0, far behind in the match, goes for the coins and seat 1 shuns them."""
    rules = variants.CIRULLA.replace(players=2)
    for seed in range(1000):
        match = scopa.new_match(rules, seed=seed, totals=[0, 40])
        while not match.round.is_over:
            pick = max if match.round.turn == 0 else min
            match = scopa.apply(match, pick(scopa.legal_moves(match), key=coins_taken))
        if match.scores[0].outright_winner == 0 and match.totals[0] < match.totals[1]:
            return match
    raise AssertionError("no cappotto was found")


def coins_taken(move):
    cards = [move.card, *move.captures] if move.captures else []
    return sum(card.suit is scopa.Suit.COINS for card in cards)


def test_a_cappotto_says_why_the_lower_total_won(serve, new_page):
    server = serve()
    page = enter(
        new_page(PHONE), server.address, server.plant(cappotto(), {0: "A"}, "cirulla"), "A"
    )
    expect(page, "#result").to_contain_text("Cappotto wins the match outright")
    capture(page, "cappotto-result")
    tap(page, "#score-0")
    expect(page, "#sheet").to_contain_text("★")
    capture(page, "cappotto-sheet")


@pytest.mark.parametrize(
    ("preset", "players", "plays"),
    [("scopone-scientifico", 4, 4), ("scopa-partners", 4, 12), ("scopa", 3, 9), ("cirulla", 6, 12)],
)
def test_everything_is_in_view_on_a_small_phone(serve, new_page, preset, players, plays):
    server, rules = serve(), variants.get(preset).replace(players=players)
    match = played_on(scopa.new_match(rules, seed=3), plays)
    room = server.plant(match, {0: "Anna"}, preset)
    page = enter(new_page(PHONE), server.address, room, "Anna")
    capture(page, f"phone-{preset}-{players}")
    for part in page.locator("#hand .card, #table .card, #status, .seat, .play").all():
        box = part.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert 0 <= box["y"] <= 640 - box["height"]
    expect(page, "#recent .play").to_have_count(players - 1)
    is_on_the_left = page.locator("#seat-1").bounding_box()["x"] < 100
    assert is_on_the_left == (rules.direction == "clockwise")
    tap(page, "#pile-1")
    scopas = match.round.scopas[1]
    expect(page, "#panel .card").to_have_count(len(match.round.piles[1]) + scopas)


@pytest.mark.parametrize("preference", ["no-preference", "reduce"])
def test_cards_move_unless_motion_is_reduced(serve, new_page, preference):
    server, page = serve("--pause", 60), new_page(DESKTOP, reduced_motion=preference)
    page.add_init_script("""{
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...how) {
        window.moved = true;
        return animate.apply(this, how);
      };
    }""")
    enter(page, server.address, server.plant(scopa.new_match(seed=7), {0: "Anna"}), "Anna")
    take_turn(page)
    assert page.evaluate("window.moved === true") == (preference == "no-preference")
    expect(page, "#flying > *").to_have_count(0)


def test_hints_resigning_and_the_review(serve, new_page):
    server = serve()
    room = server.plant(played_on(scopa.new_match(seed=7), 6), {0: "Anna"})
    page = enter(new_page(PHONE), server.address, room, "Anna")
    tap(page, "#hint")
    expect(page, "#panel .advice li li >> nth=0").to_be_visible()
    capture(page, "hints")
    tap(page, "#panel .primary")
    expect(page, "#choices .primary").to_be_focused()
    tap(page, "#menu")
    capture(page, "menu")
    tap(page, "#open-resign")
    tap(page, "#confirm")
    expect(page, "#result").to_contain_text("Resigned: Anna")
    tap(page, "#review")
    expect(page, "#panel .chart").to_be_visible(timeout=120_000)
    capture(page, "review")
