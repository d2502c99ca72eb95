import json

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browser.seat import Seat
from tests.web.support import PATIENCE
from tests.web.tools import NO_CHROMIUM, find_chromium

DESKTOP = {"viewport": {"width": 1000, "height": 640}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
HASTY = {
    "pace": "none",
    "playEnding": False,
    "game": {"players": 4, "level": "easy", "preset": "standard", "changes": {}},
}

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which others may mind.
def chromium():
    with sync_playwright() as playwright:
        path = find_chromium(playwright) or pytest.fail(NO_CHROMIUM)
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def browse(chromium):
    """Opens a link in a new person's browser. An error in any page's script fails the test."""
    contexts, errors = [], []

    def open_link(link, *, phone=False, motion="reduce", **preferences):
        context = chromium.new_context(**(PHONE if phone else DESKTOP), reduced_motion=motion)
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        stored = json.dumps(json.dumps(HASTY | preferences))
        context.add_init_script(f"localStorage.cardtable ??= {stored}")
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(link)
        return Seat(page)

    yield open_link
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def resume(server, browse):
    """Opens the last match that was saved, from the first page."""

    def open_match(**options):
        seat = browse(server.host_link, **options)
        seat.press("Continue your match")
        seat.wait_for_turn()
        return seat

    return open_match
