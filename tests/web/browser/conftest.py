import json
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.web import tools
from tests.web.browser.seat import HASTY, PROBES, Seat
from tests.web.support import PATIENCE

DESKTOP = 1000, 640
PHONE = 360, 640
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*, EXCLUDE localhost",  # No calling home.
]

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture
def heartbeat():
    """Pages get the real one."""


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which others may mind.
def chromium():
    with sync_playwright() as playwright:
        path = tools.find("chromium", playwright) or pytest.fail(tools.advice("chromium"))
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def browse(chromium):
    """Opens a link in a new person's browser.

    An error in any page's script fails the test, and so does a focus that rests on the body.
    """
    contexts, errors = [], []

    def open_link(link, *, phone=False, size=None, motion="reduce", **preferences):
        width, height = size or (PHONE if phone else DESKTOP)
        context = chromium.new_context(
            viewport={"width": width, "height": height},
            has_touch=phone,
            is_mobile=phone,
            reduced_motion=motion,
            ignore_https_errors=True,  # The certificate for nginx is signed by nobody.
        )
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        stored = json.dumps(json.dumps(HASTY | preferences))
        context.add_init_script(f"if (location.host) localStorage.cardtable ??= {stored}")
        context.add_init_script(PROBES)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(link)
        return Seat(page)

    yield open_link
    for context in contexts:
        for page in context.pages:
            with suppress(Error):  # Closing a page in the middle of a reload can hang Chromium.
                page.goto("about:blank")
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
