"""A person's settings, in Chromium."""

from playwright.sync_api import expect

from cardtable.cards import Card
from tests.web.support import save_match, wait_until


def choose(seat, *labels):
    seat.press("Settings")
    for label in labels:
        seat.page.get_by_label(label).check()
    seat.press("Close")


def looks(seat):
    return seat.page.evaluate(
        "['.inlay', '.back'].map(it => getComputedStyle(document.querySelector(it)).background)"
    )


def test_the_looks_change_at_once_and_follow_a_person_to_another_device(server, resume):
    save_match()
    desk = resume()
    before = looks(desk)
    choose(desk, "Large print", "By rank", "Wine", "Black")
    ranks = [Card.parse(code).rank for code in desk.codes()]
    assert ranks == sorted(ranks) and not set(looks(desk)) & set(before)
    host = server.host()
    wait_until(lambda: host.get("/api/preferences").get("back") == "black")

    phone = resume(phone=True)
    assert phone.codes() == desk.codes() and "back-black" in looks(phone)[1]
    index = phone.hand.first.locator(".index:visible").first
    assert index.bounding_box()["height"] > 22
    phone.check_layout()


def test_a_change_made_without_the_server_is_sent_by_the_next_page(server, browse):
    seat = browse(server.host_link)
    seat.page.route("**/api/preferences", lambda route: route.abort())
    choose(seat, "Navy")
    seat.page.unroute("**/api/preferences")
    server.host().post("/api/preferences", felt="wine", pace="quick")
    seat.page.reload()
    seat.press("Settings")
    for label in "Navy", "Quick":
        expect(seat.page.get_by_label(label)).to_be_checked()
    assert server.host().get("/api/preferences")["felt"] == "navy"
