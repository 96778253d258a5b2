"""Use the web table's page as a person does. Set SCOPA_SCREENSHOTS to a folder to keep pictures."""

import math
import os
import select
import socket
import threading
from contextlib import suppress

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
PLAYABLE = '#hand [aria-disabled="false"]'
NOT_A_REPEAT_MS = 450


def expect(page, selector):
    from playwright import sync_api

    return sync_api.expect(page.locator(selector))


def capture(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCOPA_SCREENSHOTS"):
        page.wait_for_function("[...document.images].every((image) => image.complete)")
        page.screenshot(path=f"{folder}/{name}.png")


def enter(page, address, room, token=None):
    page.goto(f"http://{address}/?room={room}" + (f"#seat={token}" if token else ""))
    page.wait_for_selector("#felt, #lobby")
    return page


def hand(page):
    cards = page.locator("#hand [data-card]")
    return cards.evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def tap(page, selector):
    """Tap near the left edge, which shows even in a crowded hand, and never as a double tap."""
    target = page.locator(selector).first
    box = target.bounding_box()
    spot = box["x"], box["y"] + box["height"] / 2
    if math.dist(spot, getattr(page, "last_tap", (-99, -99))) < 50:
        page.wait_for_timeout(NOT_A_REPEAT_MS)
    page.last_tap = spot
    target.click(position={"x": 12, "y": box["height"] / 2})


def press(page):
    """Activate what has the focus, by Enter and Space in turn so that it is no repeat."""
    page.last_key = "Space" if getattr(page, "last_key", None) == "Enter" else "Enter"
    page.keyboard.press(page.last_key)


def tab_to(page, selector):
    for _ in range(20):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def take_turn(page, by_keyboard=False):
    """Choose a card, then cards from the table for as long as it takes, and play it."""

    def activate(selector):
        if by_keyboard:
            page.wait_for_selector(f"{selector}:focus")
            press(page)
        else:
            tap(page, selector)

    page.wait_for_selector(PLAYABLE)
    activate(PLAYABLE)
    card = page.locator('#hand [aria-pressed="true"]').get_attribute("id")
    while not page.locator("#choices .primary").count():
        added = page.locator("#table .addable").first.get_attribute("id")
        activate(f"#{added}")
        page.wait_for_selector(f'#{added}[aria-pressed="true"]')
    activate("#choices .primary")
    page.wait_for_selector(f'#hand #{card}[aria-pressed="true"]', state="detached")


class Cable:
    """A relay to the server that can go dead in silence, closing nothing."""

    def __init__(self, port):
        self._port, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._ends, self._dead, self.is_cut, self._is_closed = {}, [], False, False
        self._thread = threading.Thread(target=self._relay)
        self._thread.start()

    def close(self):
        self._is_closed = True
        self._thread.join()
        for end in (self._listener, *self._ends, *self._dead):
            end.close()

    def _relay(self):
        while not self._is_closed:
            for end in select.select([self._listener, *self._ends], [], [], 0.05)[0]:
                if end is self._listener:
                    near, far = end.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                    self._ends |= {near: far, far: near}
                elif end in self._ends and not self.is_cut:
                    self._pass_on(end)
            if self.is_cut:
                self._dead += self._ends
                self._ends = {}

    def _pass_on(self, end):
        with suppress(OSError):
            if data := end.recv(1 << 16):
                return self._ends[end].sendall(data)
        other = self._ends.pop(end)
        del self._ends[other]
        end.close()
        other.close()
