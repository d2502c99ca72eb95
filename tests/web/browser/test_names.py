"""How people appear to each other at the table."""

from playwright.sync_api import expect

from tests.web.browser.seat import HASTY


def test_names_are_whole_and_told_apart_and_teams_and_the_clock_are_shown(server, browse):
    host = browse(server.host_link, game=HASTY["game"] | {"players": 3, "level": "random"})
    host.press("Play with friends")
    host.page.get_by_label("Your name").fill("Christabella")
    host.press("Open a table")
    host.press("Change")
    for choice in "Partners", "4":
        host.page.get_by_role("radio", name=choice, exact=True).check()
    host.press("Done")
    expect(host.page.locator(".lobby li")).to_contain_text(["You", "", "your partner", ""])

    guest = browse(host.page.url, size=(360, 512))
    expect(guest.page.locator(".in-force")).to_contain_text("are a team")
    expect(guest.page.locator(".lobby li").nth(2)).to_contain_text("Christabella's partner")
    guest.page.get_by_label("Your name").fill("finch")
    guest.press("Sit here")
    expect(host.page.locator(".lobby")).to_contain_text("finch")
    late = browse(host.page.url)
    late.page.get_by_label("Your name").fill("YOU")
    late.button("Sit here").last.click()
    expect(host.page.locator(".lobby")).to_contain_text("Player 4")
    host.page.get_by_label("Time for a move").select_option("120")
    host.press("Deal")

    names = guest.page.locator(".stage .name")
    expect(names).to_have_text(["Christabella", "Finch (bot)", "Player 4"])
    expect(guest.page.locator(".bot-mark:visible")).to_have_count(1)
    assert names.first.bounding_box()["height"] < 20, "a name of 12 letters takes one line"
    expect(guest.page.get_by_role("timer")).to_contain_text(" s")
    guest.wait_for_turn()
    guest.check_layout((360, 512), (740, 290))
    guest.press("Players")
    expect(guest.page.locator("dialog")).to_contain_text("runs the table")
