from playwright.sync_api import expect

from cardtable.store import Store
from cardtable.store.saved import HOST
from cardtable.study.rating import rating_of
from tests.study.test_rating import begin, finish

MARKUP = "<b>bo</b>"


def test_a_rating_a_record_and_joining_the_standings_on_a_phone(server, browse):
    finish(begin(MARKUP, HOST))
    seat = browse(server.host_link, phone=True)
    page = seat.page
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator("h2 b")).to_have_text(str(rating_of(Store()).rating))
    expect(page.locator(".numbers tbody tr > *")).to_have_text([MARKUP.title(), "1", "0", "0"])
    seat.press("Join the standings")
    page.get_by_role("textbox").fill("  ")
    seat.press("Save")
    expect(page.get_by_role("alert")).to_have_text("Please give a name.")
    page.get_by_role("textbox").fill("W" * 20)
    seat.press("Save")
    expect(page.locator(".mine")).to_have_text("1. " + "W" * 20)
    assert page.get_by_role("alert", include_hidden=True).text_content() == ""
    seat.check_accessibility()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    seat.press("Leave the standings")
    expect(seat.button("Join the standings")).to_be_focused()
    assert Store().people.listed() == {}
