"""Real play in headless Chromium. Set SCOPA_SCREENSHOTS to a folder to keep pictures of it."""

import os
import shutil

import pytest

pytestmark = pytest.mark.browser
NAME = "<b>Host</b>"
FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def new_page():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the extra dev-heavy")
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        pytest.skip("no Chromium was found on PATH")
    errors = []
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):

        def new_page(width):
            page = browser.new_context(viewport={"width": width, "height": 760}).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            return page

        yield new_page
    assert errors == []


def capture(page, name):
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCOPA_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True, animations="disabled")


def take_turn(page, by_keyboard, name):
    """Activate a card, then outlined cards, until the move is made."""
    count, target = page.evaluate("() => table.view.move_count"), "#hand button"
    while page.evaluate("() => table.view.move_count") == count:
        picks = page.evaluate("() => JSON.stringify(selection)")
        if by_keyboard:
            page.keyboard.press("Enter")
        else:
            page.locator(target).first.click()
        page.wait_for_function(
            "([n, picks]) => table.view.move_count > n || JSON.stringify(selection) !== picks",
            arg=[count, picks],
        )
        target = '#table :enabled[aria-pressed="false"], #choices button'
        if page.locator("#table :enabled").count():
            capture(page, f"{name}-picking")


@pytest.mark.parametrize(("preset", "players"), [("scopa", "2"), ("cirulla", "4")])
def test_two_people_play_a_whole_round(server, new_page, preset, players):
    host, guest = new_page(1000), new_page(360)
    host.goto(f"http://{server}/")
    host.fill("#name", NAME)
    host.select_option("#preset", preset)
    host.select_option("#players", players)
    capture(host, "setup")
    host.click("text=Open a table")
    host.wait_for_selector("#start")
    guest.goto(host.input_value("#link"))
    guest.locator("#name").press_sequentially("Guest")
    capture(guest, "lobby")
    guest.click("#sit-1")
    host.wait_for_selector("#seats >> text=Guest")
    host.click("#start")

    for turn in range(36 // int(players)):
        for page, name in ((host, "desktop"), (guest, "phone")):
            page.wait_for_selector("#hand :enabled")
            if turn == 4:
                hand = page.inner_html("#hand")
                page.reload()
                page.wait_for_selector("#hand :enabled")
                assert page.inner_html("#hand") == hand
            take_turn(page, by_keyboard=page is guest, name=f"{preset}-{name}")

    for page in (host, guest):
        page.wait_for_selector("#sheet >> text=Primiera")
    assert host.text_content("#sheet") == guest.text_content("#sheet")
    assert NAME in guest.text_content("#seats")
    assert (
        guest.locator("#sheet tr:last-child b").all_inner_texts()
        == guest.locator("#sides b").all_inner_texts()
    )
    capture(guest, f"{preset}-result")
