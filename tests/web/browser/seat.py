"""What a person does in a browser."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
CORNER = {"x": 26, "y": 36}
"""The part of a card that shows in a fan."""


class Seat:
    def __init__(self, page):
        self.page = page
        self.prompt = page.locator(".prompt")
        self.hand = page.locator(".own[data-key]")
        self.playable = page.locator(".playable[data-key]")
        self.picked = page.locator(".own[data-key][aria-pressed=true]")
        self.sheet = page.locator("dialog.scores")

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
        self.wait_for_turn()
        picks = self.codes()[:3]
        for code in picks:
            self.click(code)
        self.page.get_by_role("button", name="Pass to").click()
        expect(self.card(picks[0])).to_have_count(0)

    def play(self):
        self.wait_for_turn()
        self.click(code := self.codes(self.playable)[0])
        expect(self.card(code)).to_have_count(0)

    def check_accessibility(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        violations = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [
            (each["id"], [node["html"] for node in each["nodes"]])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ] == []
