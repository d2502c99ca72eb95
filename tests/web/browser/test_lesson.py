import re

from playwright.sync_api import expect

from cardtable.store import Store

SMALL = {"phone": True, "size": (360, 512)}
SIZES = (740, 290), (1000, 640), (360, 512)


def offer(seat):
    return seat.page.get_by_role("link", name="New to Hearts?")


def test_a_newcomer_is_led_to_a_moon_and_nothing_is_kept(server, browse):
    seat = browse(server.url, tutor=True, playForced=True, **SMALL)
    guide = seat.page.locator(".guide")
    offer(seat).wait_for()
    seat.check_layout()
    offer(seat).tap()
    seat.wait_for_turn()
    seat.check_layout(*SIZES)
    seat.check_accessibility()
    seat.tap("4H")
    expect(seat.prompt).to_have_text("Pick the cards that glow.")
    for code in "QS", "KS", "AD":
        seat.tap(code)
    seat.button("Pass to Wren").evaluate("button => { button.click(); button.click(); }")

    expect(guide).to_contain_text("you must play a club")
    seat.tap("AH")
    expect(seat.prompt).to_contain_text("follow suit")
    seat.click("QC")
    expect(guide).to_contain_text("highest card")
    seat.page.reload()
    seat.page.go_back()
    seat.page.go_forward()
    seat.tap("KD")
    expect(seat.prompt).to_contain_text("The king would take the trick")
    heights = set()
    for code in "3D", "4S", "AS", "AH", "KH", "QH":
        expect(seat.card(code)).to_have_class(re.compile("hinted"))
        heights.add(guide.bounding_box()["height"])
        seat.click(code)
    assert len(heights) == 1
    seat.press("Play it out")
    expect(seat.sheet).to_contain_text("You shoot the moon!")
    assert not Store().path.exists()
    seat.press("Play easy bots")
    expect(seat.prompt).to_have_text("Pick 3 cards for Wren")
    assert Store().in_room(seat.page.url.rpartition("/")[2]).seats[1] == "easy"


def test_it_is_offered_once_and_can_be_skipped_and_found_again(server, browse):
    seat = browse(server.url)
    offer(seat).click()
    seat.click("QS")
    seat.page.get_by_role("link", name="Skip the lesson").click()
    expect(seat.button("Play")).to_be_focused()
    assert offer(seat).count() == 0
    seat.page.get_by_role("link", name="Rules").click()
    seat.page.get_by_role("link", name="Learn by playing").click()
    expect(seat.page.locator(".guide")).to_contain_text("The pass")

    other = browse(server.url)
    other.press("No lesson, thanks")
    other.page.reload()
    expect(other.button("Play")).to_be_visible()
    assert offer(other).count() == 0
