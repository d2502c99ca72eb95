"""Hints, the tutor and practice, at the table in Chromium."""

import asyncio
from threading import Event

import pytest
from playwright.sync_api import expect

from cardtable import coach
from cardtable.cards import Card
from cardtable.hearts import Match, Rules
from cardtable.hearts.record import codes
from cardtable.store import Store
from cardtable.thinker.pool import ThinkerPool
from tests.web.browser.seat import CORNER, all_the_clubs
from tests.web.support import A_SUIT_EACH, PATIENCE, save_match

LONG = (
    "HAND 3 is going for the moon, and will get it 62% of the time unless someone takes a heart. "
    "Keep the Q♥ as a stopper: it wins a heart later 46% of the time, and nothing else of yours "
    "can. Duck this trick with the 9♣, which leaves you a low club to get off the lead with. "
    "The 8♣ is about as good, and the two are too close for the coach to tell apart."
)
LOG_THE_NEXT_CHECK = """async () => {
    const {prototype} = (await import("/static/js/table/screen.js")).Screen;
    const {showCheck} = prototype;
    prototype.showCheck = function (checked) { showCheck.call(this, checked); console.log(1); };
}"""


@pytest.fixture
def plain_coach(think_on_threads, monkeypatch):
    """Its choice is the first of the legal cards, and its reason names what it was asked about."""

    def hint(view, instead=()):
        size = view.rules.pass_size if view.ask == "pass" else 1
        options = [coach.Option(view.legal[at : at + size], 1.5) for at in range(4)]
        return coach.Hint(tuple(options), f"Not {codes(instead)[0]}." if instead else LONG)

    monkeypatch.setattr("cardtable.coach.hint", hint)


@pytest.fixture
def slow_tutor(monkeypatch):
    """It answers once it is let go, and objects to a pass of the ace of spades."""
    go = Event()

    async def check(self, person, decision):
        await asyncio.to_thread(go.wait, PATIENCE)
        return "HAND 2 will thank you." if Card.parse("AS") in decision.chosen else None

    monkeypatch.setattr(ThinkerPool, "check", check)
    return go


def test_a_long_hint_on_a_phone_is_whole_and_covers_nothing(plain_coach, resume):
    save_match(level="random")
    seat = resume(phone=True)
    seat.press("Hint")
    note = seat.page.locator(".hint > div")
    expect(note).to_contain_text("Finch is going for the moon")
    assert note.evaluate("note => note.scrollHeight <= note.clientHeight")
    seat.check_layout((360, 640), (360, 512), (740, 290))
    seat.press("Close the hint")
    expect(seat.button("Rules")).to_be_visible()


def test_a_card_against_the_hint_is_answered_first_and_played_next(plain_coach, resume):
    save_match(all_the_clubs(), moves=4)
    seat = resume()
    keys, note = seat.page.keyboard, seat.page.locator(".hint")

    def ask_for_hint():
        seat.wait_for_turn()
        keys.press("h")
        expect(note).to_contain_text("Best card")

    ask_for_hint()
    assert seat.codes(seat.page.locator(".hinted")) == ["AC"]
    seat.click("9C")
    expect(note).to_contain_text("Not 9C.")
    note.get_by_text("Not 9C.").click()
    expect(seat.prompt).to_have_text("Click it again to play it")
    seat.page.locator(".inlay").click(position={"x": 150, "y": 60})
    expect(note).to_contain_text("Best card")
    seat.card("9C").dblclick(position=CORNER)
    expect(seat.card("9C")).to_have_count(0)

    ask_for_hint()
    for key in "Home", "Enter":
        keys.press(key)
    expect(note).to_contain_text("Not 3C.")
    keys.press("Enter")
    expect(seat.card("3C")).to_have_count(0)

    ask_for_hint()
    seat.click("AC")
    expect(seat.card("AC")).to_have_count(0)


def test_a_card_picked_for_a_pass_is_answered_and_stays_picked(plain_coach, resume):
    save_match()
    seat = resume(phone=True)
    seat.press("Hint")
    note, hinted = seat.page.locator(".hint"), seat.page.locator(".hinted")
    expect(hinted).to_have_count(3)
    advised, other = seat.codes(hinted)[0], seat.codes(seat.page.locator(".own:not(.hinted)"))[0]
    for code, question in (other, "Why not pass"), (advised, "Why not keep"):
        seat.tap(code)
        expect(note).to_contain_text(f"Not {code}.")
        expect(note).to_contain_text(question)
    expect(seat.picked).to_have_count(2)


def test_the_tutor_drops_a_move_taken_back_and_warns_over_the_scores(slow_tutor, resume):
    save_match(Match(Rules(pass_size=1), hands=A_SUIT_EACH[::-1]))
    seat = resume(tutor=True)
    seat.click("2S")
    seat.press("Pass to Wren")
    expect(seat.prompt).to_have_text("The tutor is looking…")
    seat.click("2S")
    seat.click("AS")
    with seat.page.expect_event("console"):
        seat.page.evaluate(LOG_THE_NEXT_CHECK)
        slow_tutor.set()
    slow_tutor.clear()
    seat.press("Pass to Wren")
    seat.press("Scores")
    slow_tutor.set()
    expect(seat.page.get_by_role("dialog").last).to_contain_text("Wren will thank you.")
    seat.press("Do it anyway")
    expect(seat.card("AS")).to_have_count(0)
    assert codes(Store().load(1).match.deal.passes[0]) == ["AS"]


def test_practice_keeps_the_totals_and_leads_back_to_its_step(hasty_coach, server, browse):
    save_match(Match(Rules.preset("basic"), 6, seed=1, totals=range(6)), moves=48, level="random")
    saved = Store().load(1)
    mover = saved.match.deal.plays[45].seat
    step = f"/m/{saved.address}/replay?deal=1&seat={mover}&step=45"
    table = server.host().post(f"/m/{saved.address}/deals/1/replay/{mover}/45").json()["table"]
    seat = browse(server.host_link)
    seat.page.goto(server.url + table)
    seat.play()
    expect(seat.sheet.locator("tbody tr").first).to_have_text("Start012345")
    expect(seat.sheet).to_contain_text("The practice is over")
    expect(seat.button("Next deal")).to_have_count(0)
    expect(seat.sheet.get_by_role("link", name="Back to the replay")).to_be_focused()
    seat.page.keyboard.press("Enter")
    expect(seat.page).to_have_url(server.url + step)
