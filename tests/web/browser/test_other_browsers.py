"""The main path through the page, in Firefox and in Safari's engine."""

import json
import sys
from contextlib import ExitStack, suppress

import pytest

from cardtable.store import Store
from tests.web.browser.drivers import Firefox, WebKit
from tests.web.browser.seat import HASTY, PROBES
from tests.web.support import wait_until

ENTER, HOME, RIGHT, ESCAPE = "\ue007", "\ue011", "\ue014", "\ue00c"
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK is built for Linux")


class Person:
    def __init__(self, browser):
        self.browser = browser

    def wait_for(self, expression):
        """Its first true value. While a page is being left, there is none to ask."""
        values = []

        def is_true():
            with suppress(AssertionError):
                values.append(self.browser.evaluate(expression))
            return values and values[-1]

        wait_until(is_true)
        return values[-1]

    def see(self, selector, text=""):
        """The place of the first such element, once there is one and it has stopped moving."""
        return self.wait_for(f"""(element => {{
            element.scrollIntoView({{block: "center"}});
            const {{x, y}} = element.getBoundingClientRect();
            return document.getAnimations().length ? null : [Math.round(x), Math.round(y)];
        }})([...document.querySelectorAll("{selector}")].find(e => e.textContent.match("{text}")))
        """)

    def click(self, selector, text=""):
        x, y = self.see(selector, text)
        steps = [{"type": "pointerMove", "x": x + 18, "y": y + 18}]
        steps += [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": steps})

    def type(self, *keys):
        steps = [{"type": step, "value": key} for key in keys for step in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": steps})


@pytest.fixture(params=[Firefox, pytest.param(WebKit, marks=ON_LINUX)])
def browser(request, tmp_path_factory):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path_factory.mktemp("profile"))


def test_rules_are_chosen_a_deal_is_played_and_war_is_flipped(server, browser):
    person = Person(browser)
    browser.go_to(f"{server.url}/rules")
    browser.evaluate(f"localStorage.cardtable = JSON.stringify({json.dumps(HASTY)})")
    browser.go_to(server.host_link)
    person.click(".game-summary")
    for text in "Hooligan", "5", "Random":
        person.click(".choices label", text)
    person.click("dialog button", "Done")
    person.see(".game-summary", "Hooligan")
    person.click(".home .primary", "Play")

    person.see(".playable")
    browser.evaluate("void addEventListener('error', ({message}) => window.failure = message)")
    browser.evaluate(f"(() => {{{PROBES}}})()")
    assert browser.evaluate("layoutFaults()") == []
    person.click(".own:last-of-type")
    person.type(HOME, " ", RIGHT, " ", ENTER)
    person.see(".own.new")
    person.type("s")
    person.see("dialog", "Scores")
    person.type(ESCAPE)
    for left in range(9, -1, -1):
        person.wait_for("document.activeElement.matches('.playable')")
        person.type(ENTER)
        person.wait_for(f"document.querySelectorAll('.own[data-key]').length === {left}")
    totals = person.wait_for("document.querySelector('dialog tfoot').innerText")
    totals = totals.replace("\N{MINUS SIGN}", "-").split()[1:]
    assert tuple(map(int, totals)) == Store().load(1).match.totals
    assert browser.evaluate("document.activeElement.textContent") == "Next deal"
    assert browser.evaluate("window.failure") is None

    browser.go_to(f"{server.url}/war")
    person.click("button", "Flip")
    person.see(".war-status", "Round 1:")
