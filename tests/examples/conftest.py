import shutil
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from tests.examples.web_support import Client, Server

CHROMIUM_FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def serve(tmp_path):
    """Start the web table on a free loopback port, as a user would, with any further flags."""
    with ExitStack() as stack:

        def serve(*flags):
            server = Server(tmp_path, flags)
            stack.callback(server.finish)
            return server.start()

        yield serve


@pytest.fixture
def join():
    with ExitStack() as stack:

        def join(server, room, token="", **hello):
            socket = connect(f"ws://{server.address}/rooms/{room}", proxy=None, max_queue=None)
            return Client(stack.enter_context(socket), token, **hello)

        yield join


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the extra dev-heavy")
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no Chromium was found on PATH")
    playwright.expect.set_options(timeout=20_000)
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS) as browser,
    ):
        yield browser


@pytest.fixture
def new_page(chromium):
    """Each page is in a browser of its own, unless it is a tab `beside` another."""
    errors = []

    def new_page(viewport=None, beside=None, **options):
        options = {"viewport": viewport, "reduced_motion": "reduce", **options}
        page = (beside.context if beside else chromium.new_context(**options)).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield new_page
    for context in chromium.contexts:
        context.close()
    assert errors == []
