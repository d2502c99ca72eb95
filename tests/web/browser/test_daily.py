from datetime import date

from playwright.sync_api import expect

from cardtable.store import Store
from cardtable.study import daily
from tests.study.test_daily import score

DAY = date(2031, 12, 25)
MARKUP = "<b>Ann</b>"


def test_the_daily_deal_is_played_once_and_compared(hasty_coach, server, browse, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: DAY)
    monkeypatch.setattr(daily, "play_as_expert", lambda secret, day: 7)
    Store().people.remember("ann", MARKUP)
    score("ann", 27, DAY)
    seat = browse(server.host_link, phone=True, size=(360, 512), tutor=True)
    seat.button("Daily deal").evaluate("button => { button.click(); button.click(); }")
    seat.pass_three()
    expect(seat.page.locator(".tool:visible")).to_have_text(["Last trick", "Scores"])
    seat.page.goto(server.url)
    seat.press("Daily deal")
    for _ in range(13):
        seat.play()

    expect(seat.sheet).to_be_visible()
    own = str(Store().dailies.attempt(str(DAY), "host").score)
    expect(seat.sheet.locator("dd")).to_have_text([own, "7", "1"])
    expect(seat.sheet.locator(".standings .name")).to_contain_text(["You", MARKUP])
    expect(seat.sheet.locator(".actions > :visible")).to_have_text(["Review", "Home"])
    seat.check_accessibility()
    seat.press("Add your name")
    seat.page.get_by_role("textbox").fill("Bo")
    seat.press("Save")
    expect(seat.sheet.locator(".mine .name")).to_have_text("You")
    assert daily.standings(Store(), "ann", DAY).places[0].name == "Bo"

    seat.page.goto(f"{server.url}/history")
    expect(seat.page.locator(".history li")).to_contain_text("Daily deal")
    seat.press("Delete")
    expect(seat.page.get_by_role("dialog")).to_contain_text("not be dealt to you again")
    seat.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(seat.page.locator("main")).to_contain_text("No matches yet")
    seat.page.goto(server.url)
    seat.page.get_by_role("button", name="played").click()
    expect(seat.page.locator("dd")).to_have_text([own, "7", "1"])
