"""The analysis board, and any position."""

import re

from playwright.sync_api import expect

from tests.study.test_progress import save

FITS = """(({ scrollWidth, scrollHeight }) =>
  [scrollWidth <= innerWidth, scrollHeight <= innerHeight])(document.documentElement)"""


def test_the_board_is_one_screen_and_each_step_has_an_address(hasty_coach, server, browse):
    saved = save(1, more=0, players=6)
    seat = browse(server.host_link, size=(1280, 800))
    page, move = seat.page, seat.page.locator(".comment h2")
    page.goto(f"{server.url}/m/{saved.address}/replay?step=6")
    expect(page.locator(".played[data-key]")).to_have_count(6)
    expect(seat.prompt).to_contain_text("take")
    seat.press("Next")
    expect(move).to_contain_text(re.compile("Trick 2: .* lead"))
    expect(page.locator(".played[data-key]")).to_have_count(1)
    expect(page.locator(".tricks thead th").nth(2)).to_have_text("Wren")
    expect(page.locator(".known")).to_contain_text(re.compile("to Wren.*from Swift"))

    page.get_by_label("Step").click()
    page.keyboard.press("m")
    expect(page.locator(".badge.lost")).to_be_visible()
    page.get_by_label("Show all hands").check()
    expect(page.locator(".hands dt")).to_have_count(5)
    assert page.evaluate(FITS) == [True, True]
    page.locator(".comment .numbers button").nth(1).click()
    expect(page.locator(".why-not")).to_contain_text(re.compile(r"What about.*\d"))
    seat.check_accessibility()

    shown, address = move.text_content(), page.url
    seat.press("Play on from here")
    expect(page.locator("h1")).to_contain_text("practice")
    seat.wait_for_turn()
    page.go_back()
    expect(move).to_have_text(shown)
    page.get_by_label("Seat").focus()
    page.keyboard.press("ArrowDown")
    expect(page).to_have_url(address.replace("seat=0", "seat=1"))
    expect(page.get_by_label("Seat")).to_be_focused()
    expect(page.locator(".dock .name")).to_have_text("Wren")


def test_a_position_outlasts_a_reload_and_bad_numbers_are_named(hasty_coach, server, browse):
    seat = browse(f"{server.url}/analyze", phone=True)
    page, refusal = seat.page, seat.page.locator(".refusal")
    page.get_by_label("Your hand").fill("AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C")
    page.get_by_label("played so far").fill("2C 4C")
    page.get_by_text("The pass and the score").click()
    for typed in "abc", "1.5", "9" * 30:
        page.get_by_label("Which deal").fill(typed)
        seat.press("Analyze")
        expect(refusal).to_have_text("The deal is one whole number, such as 3.")
    page.get_by_label("Which deal").fill(" 2 ")
    page.reload()
    expect(page.get_by_label("Which deal")).to_have_value(" 2 ")
    page.get_by_role("button", name="King of Clubs").tap()
    expect(page.locator(".why-not")).to_contain_text(re.compile(r"What about.*\d"))
    assert page.evaluate(FITS)[0]
