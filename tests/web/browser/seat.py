"""What a person does in a browser."""

from pathlib import Path

from playwright.sync_api import expect

from cardtable.hearts import Match, Rules
from tests.web.support import A_SUIT_EACH

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
PROBES = Path(__file__).with_name("probes.js").read_text(encoding="utf-8")
HASTY = {
    "pace": "none",
    "playEnding": False,
    "game": {"players": 4, "level": "easy", "preset": "standard", "changes": {}},
}
CORNER = {"x": 20, "y": 30}
"""The part of a card that shows in a fan."""


def all_the_clubs(**rules):
    """A match in which the person takes every trick."""
    return Match(Rules.preset("basic", **rules), hands=A_SUIT_EACH)


class Seat:
    def __init__(self, page):
        self.page = page
        self.prompt = page.locator(".prompt")
        self.hand = page.locator(".own[data-key]")
        self.playable = page.locator(".playable[data-key]")
        self.picked = page.locator(".own[data-key][aria-pressed=true]")
        self.sheet = page.locator("dialog.scores[open]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).first.click()

    def card(self, code):
        return self.page.locator(f".own[data-key='{code}']")

    def codes(self, cards=None):
        return (cards or self.hand).evaluate_all("cards => cards.map(card => card.dataset.key)")

    def wait_for_turn(self):
        expect(self.playable.first).to_be_visible()

    def click(self, code):
        self.card(code).click(position=CORNER)

    def tap(self, code):
        self.card(code).tap(position=CORNER)

    def pass_three(self):
        self.pass_cards(3)

    def pass_cards(self, count):
        self.wait_for_turn()
        picks = self.codes()[:count]
        for code in picks:
            self.click(code)
        self.page.get_by_role("button", name="Pass to").click()
        expect(self.card(picks[0])).to_have_count(0)

    def play(self):
        self.wait_for_turn()
        self.click(code := self.codes(self.playable)[0])
        expect(self.card(code)).to_have_count(0)

    def check_layout(self, *sizes):
        """At each size, or as it is: nothing covers anything, and everything can be hit."""
        for size in sizes or [None]:
            if size:
                self.page.set_viewport_size({"width": size[0], "height": size[1]})
            self.page.evaluate(
                "new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
            )
            faults = self.page.evaluate("layoutFaults()")
            assert not faults, (size, faults)

    def check_accessibility(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        violations = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [
            (each["id"], [node["html"] for node in each["nodes"]])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ] == []
