import re

from playwright.sync_api import expect

from cardtable.coach.themes import THEMES
from cardtable.store import Store
from cardtable.store.saved import HOST
from cardtable.study.analyst import review_next
from cardtable.study.puzzles import all_puzzles
from cardtable.thinker import Thinker
from tests.known_answers import duck_the_queen, known_answers
from tests.study.test_progress import save
from tests.terminal.test_coaching import table_at
from tests.web.browser.seat import all_the_clubs
from tests.web.support import save_match


def test_the_tutor_warns_and_lets_the_player_choose_again(hasty_coach, resume):
    ((deal, _),) = known_answers(duck_the_queen, [4])
    table_at(deal)
    seat = resume(tutor=True)
    seat.click("KD")
    expect(seat.page.get_by_role("dialog")).to_contain_text("you take the queen 0% of the time")
    seat.press("Cancel")
    seat.click("6D")
    expect(seat.card("6D")).to_have_count(0)
    saved = Store().load(1)
    assert saved.assisted and saved.match.deal.plays[len(deal.plays)].card.code == "6D"


def test_a_settled_ending_is_played_out_on_request(resume):
    save_match(all_the_clubs(deals=1), moves=40)
    seat = resume(phone=True)
    seat.press("Play it out")
    expect(seat.sheet).to_contain_text("You shoot the moon!")


def test_a_mistake_is_replayed_counted_and_drilled_on_a_phone(hasty_coach, server, browse):
    saved = save(1, more=0, players=5)
    review_next(Store(), HOST, Thinker().review)
    seat = browse(server.host_link, phone=True)
    page, origin = seat.page, server.host_link.partition("/host/")[0]
    page.goto(f"{origin}/m/{saved.address}/replay")
    expect(page.locator(".graph")).to_be_visible()
    page.keyboard.press("m")
    expect(page.locator(".badge.lost")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    seat.check_accessibility()
    seat.press("Play on from here")
    seat.wait_for_turn()

    page.goto(f"{origin}/progress")
    expect(page.locator(".chart > div")).to_have_count(1)
    seat.check_accessibility()
    page.get_by_role("link", name="Practise").click()
    check = seat.button("Check")
    expect(check).to_be_disabled()
    for card in page.locator(".choosable :enabled").all()[:3]:
        card.tap()
    check.tap()
    expect(page.locator("h2")).to_have_text(re.compile("Right|come back"))

    page.get_by_role("link", name="Any position").click()
    page.get_by_label("Your hand").fill("AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C")
    page.get_by_label("played so far").fill("2C 9C")
    seat.press("Analyze")
    expect(page.locator(".refusal")).to_contain_text("9 of Clubs")
    page.get_by_label("played so far").fill("2C 4C")
    page.keyboard.press("Enter")
    expect(page.locator(".numbers tbody tr")).to_have_count(4)
    seat.check_accessibility()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_newcomer_learns_a_theme_by_its_puzzles(think_on_threads, server, browse):
    first, second, *_ = (each for each in all_puzzles() if each.theme == "stopper")
    seat = browse(server.host_link, phone=True)
    page = seat.page
    page.goto(f"{server.host_link.partition('/host/')[0]}/drills")
    page.get_by_label("Theme").select_option("stopper")
    expect(page.locator(".theme")).to_contain_text(THEMES["stopper"].lesson)
    expect(page.locator(".tricks tbody .chip")).to_have_count(4 * len(first.view().tricks))
    seat.check_accessibility()
    page.locator(f".choosable [value='{first.answer[:2]}']").tap()
    seat.button("Check").dblclick()
    expect(page.locator("h2")).to_have_text("Right!", timeout=30_000)
    expect(page.locator(".coach").last).not_to_contain_text("HAND")
    page.reload()
    expect(page.locator(".choosable button")).to_have_count(len(second.view().hand))
    expect(page.get_by_label("Theme")).to_have_value("stopper")
    assert Store().reviews.puzzles(HOST) == {first.id: None}
