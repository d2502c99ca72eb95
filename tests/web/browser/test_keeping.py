"""What a page must do so that nothing is lost, done twice or done for the wrong person."""

import re

import pytest
from playwright.sync_api import expect

from cardtable.hearts import Match, Rules
from cardtable.store import Store, writer
from cardtable.web.live import clock
from tests.store import playing
from tests.web.browser.seat import HASTY, all_the_clubs
from tests.web.browser.test_together import give_name, link_in
from tests.web.support import save_match, wait_until
from tests.web.test_finished_matches import SHORT, finished
from tests.web.test_friends import finish_deal, gather


def as_guest(server, browse, guest, **options):
    """A guest's table, in a browser that is another of their devices."""
    seat = browse(guest.post("/api/devices", page=guest.path).json()["url"], **options)
    seat.press("Continue as Bo")
    return seat


def tap_what_comes(seat, first, second):
    """A double tap, for which the `second` control comes up under the finger."""
    box = seat.button(first).first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    seat.page.evaluate("msBetweenClicks = 150")
    seat.page.touchscreen.tap(x, y)
    second.evaluate(
        """(button, [x, y]) => Object.assign(button.style,
            {position: 'fixed', left: `${x - 20}px`, top: `${y - 20}px`, zIndex: 9})""",
        [x, y],
    )
    seat.page.touchscreen.tap(x, y)


def test_a_double_tap_on_delete_does_not_confirm_it(server, browse):
    save_match()
    seat = browse(server.host_link, phone=True)
    seat.page.goto(f"{server.url}/history")
    confirm = seat.page.get_by_role("dialog").get_by_role("button", name="Delete")
    tap_what_comes(seat, "Delete", confirm)
    expect(confirm).to_be_visible()
    assert Store().count() == 1
    confirm.press("Enter")
    expect(seat.page.locator("main")).to_contain_text("No matches yet")


def test_an_untouched_tab_plays_nothing_for_a_terminal(resume):
    save_match(all_the_clubs(), moves=36)
    seat = resume()
    with (terminal := playing.resume()).changing() as draft:
        for _ in range(4):
            playing.draft_step(draft)
    expect(seat.hand).to_have_count(3)
    seat.page.evaluate(
        "import('/static/js/preferences.js').then(it => it.remember({playForced: true}))"
    )
    playing.steps(terminal, 8)
    expect(seat.hand).to_have_count(1)
    seat.page.wait_for_timeout(500)
    assert Store().newer(terminal.saved) is None
    seat.page.keyboard.press("Shift")
    expect(seat.sheet).to_be_visible()


def test_a_guest_is_told_while_moves_are_not_saved(server, browse, monkeypatch):
    seat = browse(server.url)
    seat.press("Play")
    seat.wait_for_turn()
    with monkeypatch.context() as failing:  # A full disk would stop the browser too.
        failing.setattr(writer.Writer, "_write", lambda *_: 1 / 0)
        seat.pass_three()
        expect(seat.page.locator(".banner")).to_contain_text("cannot save")
    expect(seat.page.locator(".banner")).to_be_empty()


def test_a_review_stays_with_its_match_through_a_rematch(hasty_coach, server, browse):
    host, guest = finished(server)
    seat = as_guest(server, browse, guest)
    seat.press("Review")
    link = seat.page.get_by_role("link", name="Step through it").get_attribute("href")
    seat.page.goto(server.url + link.replace("replay", "review"))
    for person in host, guest:
        person.send("rematch")
    host.read_scene(lambda scene: not scene["winners"])
    seat.page.reload()
    expect(seat.page.locator(".grid tbody tr")).to_have_count(1)
    with seat.page.expect_download() as saved:
        seat.page.get_by_role("link", name="Save the record").click()
    assert b'"scores":[' in saved.value.path().read_bytes()


def test_an_open_score_sheet_loses_a_deleted_name(server, browse):
    host, guest = finished(server)
    seat = as_guest(server, browse, guest)
    expect(seat.sheet).to_contain_text("Ann")
    host.http.delete("/api/account")
    expect(seat.sheet).to_contain_text("Player 1")
    expect(seat.sheet).not_to_contain_text("Ann")


def test_history_names_the_rules_and_calls_practice_practice(server, browse):
    table = playing.finish(playing.start(Store(), rules=Rules.preset("spot", deals=1)))
    playing.finish(table.play_again())
    page = browse(server.host_link).page
    page.goto(f"{server.url}/history")
    expect(page.locator(".history .badge").first).to_have_text("Practice")
    expect(page.locator("h2").first).to_contain_text("Practice deal")
    expect(page.locator(".history li").last).to_contain_text("Spot Hearts rules")
    page.goto(f"{server.url}/stats")
    expect(page.get_by_role("heading", name="129 points at stake")).to_be_visible()


def test_an_app_takes_a_link_in_a_field_and_is_listed_and_signed_out(server, browse):
    laptop, app = browse(server.host_link), browse(server.url, phone=True)
    app.press("Play")
    app.wait_for_turn()
    for seat in laptop, app:
        seat.page.goto(f"{server.url}/account")
    laptop.press("Add a device")
    app.press("Enter a link")
    app.page.get_by_label("The link from").fill(
        f" {link_in(laptop, 'Link for your other device')} "
    )
    app.press("Continue")
    expect(app.page.get_by_label("Bring the 1 match")).to_be_checked()
    app.page.get_by_role("button", name="Continue").press("Enter")
    app.press("Continue your match")
    app.wait_for_turn()
    laptop.page.reload()
    expect(laptop.page.locator(".devices li")).to_have_count(2)
    laptop.check_accessibility()
    laptop.press("Sign out")
    laptop.page.get_by_role("dialog").get_by_role("button", name="Sign out").press("Enter")
    expect(app.page.locator("main")).to_contain_text("signed out")
    assert Store().count() == 1


def test_a_name_being_typed_outlasts_a_change_of_maker_and_a_double_click_sits(server, browse):
    host, _ = gather(server)
    seat = browse(server.url + host.path)
    seat.page.get_by_label("Your name").fill("Cy")
    host.send("vacate", seat=0)
    expect(seat.page.locator("h1")).to_have_text("Bo's table")
    expect(seat.page.get_by_label("Your name")).to_have_value("Cy")
    seat.button("Sit here").first.evaluate("button => { button.click(); button.click(); }")
    expect(seat.button("Leave")).to_be_visible()
    expect(seat.page.locator("#toast")).to_be_empty()


def test_latecomers_are_told_what_is_so(server, browse):
    host, _ = gather(server, players=3, changes={"deals": 1})
    host.send("begin")
    late = browse(server.url + host.path)
    late.press("Join")
    give_name(late, "Cy", "Ask for this seat")
    host.read_scene(lambda scene: scene["requests"]).send("admit", seat=1)
    expect(late.page.locator(".strip")).to_contain_text("You play if there is a rematch")

    host, _ = gather(server, players=3)
    server.visitor().enter(f"{host.path}/seat", seat=1, name="Di")
    host.send("begin")
    late.page.goto(server.url + host.path)
    late.page.locator(".strip").get_by_role("button", name="Players").click()
    expect(late.page.get_by_role("dialog")).to_contain_text("Every seat is taken")
    expect(late.page.get_by_label("Your name")).to_have_count(0)


def test_a_guest_goes_on_without_an_idle_maker_and_sees_a_refusal_in_front(serve, browse):
    host, guest = gather(server := serve(stand_in_after=1), **SHORT)
    seat = as_guest(server, browse, guest)
    host.send("begin")
    for person in host, guest:
        person.read_scene(lambda scene: scene["type"] == "scene")
    finish_deal(host, guest)
    seat.press("Rematch")
    seat.press("Go on without them")
    expect(seat.hand).to_have_count(8)

    seat.page.get_by_role("button", name="Players").first.click()
    seat.page.get_by_label("Time for a move").evaluate("menu => menu.add(new Option('', 601))")
    seat.page.get_by_label("Time for a move").select_option("601")
    expect(seat.page.get_by_role("dialog").locator("#toast")).to_contain_text("0 to 600")


def test_the_clock_starts_when_the_page_has_shown_the_moves_before(server, resume, monkeypatch):
    monkeypatch.setattr(clock, "LONGEST_ANIMATION", 1000)
    save_match(all_the_clubs(), moves=4)
    host = server.host().resume(1)
    host.ask("clock", seconds=60)
    seat = resume(pace="relaxed")
    seat.play()
    assert host.read_scene(lambda scene: len(scene["plays"]) == 8).scene["seconds_left"] is None
    host.read_scene(lambda scene: scene["seconds_left"])
    assert seat.playable.count() == 11


@pytest.fixture
def as_shipped(monkeypatch):
    """Ask for this before a server, to have the background compiler and reviews on."""
    monkeypatch.delenv("CARDTABLE_PRECOMPILE")


def test_as_shipped_hints_expert_and_background_reviews_all_work(as_shipped, resume):
    save_match(Match(Rules.preset("standard"), 6, seed=1), moves=36, level="expert")
    seat = resume()
    seat.press("Hint")
    expect(seat.page.locator(".hint")).to_be_visible()
    seat.press("Close the hint")
    for _ in range(2):
        seat.play()
    expect(seat.sheet).to_contain_text("After deal 1")
    wait_until(lambda: Store().reviews.all("host"))
    seat.press("Review")
    expect(seat.page.locator(".review")).to_contain_text(re.compile("costliest|no clear mistake"))


def test_as_shipped_a_first_run_plays_and_hints_while_it_compiles(compiling, server, browse):
    seat = browse(server.host_link, game=HASTY["game"] | {"level": "hard"})
    seat.press("Play")
    seat.pass_three()
    seat.wait_for_turn()
    seat.press("Hint")
    expect(seat.page.locator(".hint")).to_contain_text("quick hint")
    seat.press("Close the hint")
    seat.play()
