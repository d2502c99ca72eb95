"""One person at the table, in Chromium."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from cardtable import coach
from cardtable.cards import Card
from cardtable.hearts import Match, Rules
from cardtable.store import Store
from cardtable.study.rating import rating_of
from tests.web.browser.seat import all_the_clubs
from tests.web.support import save_match

ALL_AT_ONCE = "Object.defineProperty(Event.prototype, 'timeStamp', {value: 0}) && null"
"""Makes two taps a double tap, however slow the machine is."""


def plays():
    return Store().load(1).match.deal.plays


def test_a_whole_deal_by_mouse(server, browse):
    seat = browse(server.host_link)
    seat.check_accessibility()
    seat.press("Play")
    expect(seat.prompt).to_have_text("Pick 3 cards for Wren")
    is_red = [code[1] in "DH" for code in seat.codes()]
    suits = [code[1] for code in seat.codes()]
    if len(set(suits)) > 2:
        changes = [sum(a != b for a, b in pairwise(row)) for row in (is_red, suits)]
        assert changes == [len(set(suits)) - 1] * 2

    seat.click(regretted := seat.codes()[-1])
    expect(seat.picked).to_have_count(1)
    seat.click(regretted)
    expect(seat.picked).to_have_count(0)
    seat.pass_three()
    expect(seat.page.get_by_role("button", name="passed to you")).to_have_count(3)
    seat.check_accessibility()
    for _ in range(13):
        seat.play()

    scores = Store().load(1).match.deal.scores
    expect(seat.sheet.locator("tbody td")).to_have_text(list(map(str, scores)))
    seat.check_accessibility()
    seat.press("Next deal")
    expect(seat.page.locator("h1")).to_contain_text("Deal 2")
    expect(seat.prompt).to_have_text("Pick 3 cards for Lark")


def test_a_whole_deal_by_keyboard(resume):
    save_match(Match(Rules.preset("standard"), 5, seed=1))
    seat = resume()
    keys = seat.page.keyboard
    for key in ["ArrowRight", "Space"] * 3 + ["Enter"]:
        keys.press(key)
    expect(seat.picked).to_have_count(0)
    for left in range(9, -1, -1):
        expect(seat.page.locator(".playable:focus")).to_have_count(1)
        if left < 9:
            expect(seat.page.get_by_role("log")).to_contain_text(f"the {plays()[-1].card}.")
        keys.press("Enter")
        expect(seat.hand).to_have_count(left)
    expect(seat.button("Next deal")).to_be_focused()
    keys.press("Enter")
    expect(seat.hand).to_have_count(10)


def test_on_a_phone_each_of_17_cards_can_be_hit_and_one_tap_plays_none(resume):
    save_match(Match(Rules.preset("basic"), 3, seed=1))
    seat = resume(phone=True)
    seat.check_layout()
    seat.tap(code := seat.codes(seat.playable)[0])
    expect(seat.prompt).to_have_text("Tap it again to play it")
    seat.check_accessibility()
    assert all(play.seat != 0 for play in plays())
    seat.tap(code)
    expect(seat.hand).to_have_count(16)


def test_illegal_cards_double_clicks_and_drags(resume):
    save_match(all_the_clubs(break_hearts=True))
    seat = resume()
    seat.click("AC")
    expect(seat.prompt).to_contain_text("must open with the lowest club")
    seat.play()

    seat.card("7C").hover(position={"x": 30, "y": 60})
    for click_count in 1, 2:  # The second click finds another card, on the next turn.
        seat.page.mouse.down(click_count=click_count)
        seat.page.mouse.up(click_count=click_count)
        expect(seat.hand).to_have_count(11)
        seat.wait_for_turn()
    seat.card("AC").drag_to(seat.page.locator(".inlay"))
    expect(seat.card("AC")).to_have_count(0)
    assert [play.card.code for play in plays()[::4]] == ["2C", "7C", "AC"]

    expect(seat.page.get_by_text("Hearts broken")).to_be_visible()
    seat.press("Last trick")
    expect(seat.page.locator("dialog .winner").get_by_label("Ace of Clubs")).to_be_visible()


def test_undo_takes_back_a_pass(resume):
    save_match()
    seat = resume()
    dealt = seat.codes()
    seat.pass_three()
    seat.press("Undo")
    seat.card(dealt[0]).wait_for()
    assert seat.codes() == dealt


def test_cards_travel_and_a_finished_trick_stays(resume):
    save_match(all_the_clubs(), moves=44)
    seat = resume(pace="quick", motion="no-preference")
    seat.page.evaluate("""() => {
        window.moved = new Set();
        addEventListener("transitionrun", ({target, propertyName}) =>
            propertyName === "transform" && target.matches(".played") && moved.add(target));
        window.stayed = new Promise(resolve => {
            let since;
            new MutationObserver(() => {
                const laid = document.querySelectorAll(".played[data-key]").length;
                if (laid === 4) since ??= Date.now();
                else if (since) resolve(Date.now() - since);
            }).observe(document.body, {subtree: true, attributes: true});
        });
    }""")
    seat.play()
    assert seat.page.evaluate("stayed") >= 750
    assert seat.page.evaluate("moved.size") == 4
    seat.page.emulate_media(reduced_motion="reduce")
    expect(seat.hand).to_have_css("transition-duration", "0s")


def test_a_moon_ends_the_match_and_is_reviewed_and_counted(hasty_coach, resume, monkeypatch):
    def mistakes_among(verdicts):
        view = all_the_clubs().view(0)
        return [coach.Mistake(view, (Card.parse("2C"),), (Card.parse("3C"),), 2.5, "Because.")]

    monkeypatch.setattr("cardtable.web.builders.coach.mistakes_among", mistakes_among)
    save_match(all_the_clubs(deals=1), moves=48)
    seat = resume()
    page = seat.page
    seat.press("Settings")
    page.get_by_label("Play a forced card for me").check()
    expect(seat.sheet).to_contain_text("You win the match")
    expect(seat.sheet).to_contain_text("You shoot the moon!")

    page.goto(page.url.partition("/t/")[0] + "/history")
    expect(page.locator(".history li")).to_contain_text("Won")
    seat.press("Review")
    expect(page.locator(".mistake")).to_contain_text("+2.5 points")
    board = page.get_by_role("link", name="See it on the board")
    expect(board).to_have_attribute("href", re.compile(r"replay\?deal=1&seat=0&step=0$"))
    seat.check_accessibility()
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator("dd")).to_have_text(["1 of 1", "1", "0.0", "1", "1", "0"])
    page.get_by_role("link", name="Rules").click()
    expect(page.get_by_role("img", name="Queen of Spades")).to_be_visible()
    seat.check_accessibility()


def test_an_ending_with_no_points_plays_itself(server, browse):
    match = Match(Rules.preset("basic"), seed=1)
    while sum(match.deal.points) < 26:  # Everyone throws points away as early as they can.
        (mover,) = match.waiting_on
        match.play(mover, max(match.deal.legal(mover), key=match.rules.points))
    assert len(match.deal.hands[0]) > 2
    save_match(match)
    seat = browse(server.host_link, playEnding=True)
    seat.press("Continue your match")
    expect(seat.sheet).to_be_visible()


def test_at_a_table_started_by_keyboard_enter_picks_a_card(server, browse):
    seat = browse(server.host_link)
    expect(seat.button("Play")).to_be_focused()
    seat.page.keyboard.press("Enter")
    seat.wait_for_turn()
    seat.page.keyboard.press("Enter")
    expect(seat.picked).to_have_count(1)


def test_plays_are_heard_under_the_scores_and_then_a_legal_card_has_the_focus(resume):
    save_match(Match(Rules.preset("basic"), seed=1), moves=9)
    seat = resume(pace="quick")
    seat.play()
    seat.press("Scores")
    expect(seat.sheet.get_by_role("log")).to_contain_text(re.compile("plays the.*Your (turn|lead)"))
    seat.page.keyboard.press("Escape")
    expect(seat.page.locator(".playable:focus")).to_have_count(1)


def test_after_a_match_one_press_deals_another_at_the_suggested_level(resume):
    save_match(all_the_clubs(deals=1, jack=True), moves=48, level="random")
    seat = resume()
    seat.play()
    expect(seat.sheet).to_contain_text("For an even game")
    seat.press(f"Play {(level := rating_of(Store()).level)} bots")
    expect(seat.hand).to_have_count(13)
    assert (Store().load(2).seats[1], Store().load(2).match.rules) == (
        level,
        Store().load(1).match.rules,
    )


def test_a_tie_past_the_target_is_explained(resume):
    save_match(all_the_clubs(target=20, moon="none"), moves=48)
    seat = resume()
    seat.play()
    expect(seat.sheet).to_contain_text("Wren, Finch and Lark tie for the lowest total")
    expect(seat.button("Next deal")).to_be_visible()


@pytest.mark.parametrize("preset", ["black-maria", "standard"])
def test_the_dealer_and_broken_hearts_show_only_where_the_rules_use_them(resume, preset):
    save_match(Match(Rules.preset(preset), 3, seed=1), moves=45)
    page = resume().page
    expect(page.locator(".plate .note")).to_have_text(["", "dealer" * (preset != "standard"), ""])
    expect(page.get_by_text("Hearts broken")).to_have_count(int(preset == "standard"))


def test_the_focus_is_on_a_card_or_a_control_after_every_step(resume):
    save_match()
    seat = resume()
    page, keys = seat.page, seat.page.keyboard
    on_a_card = page.locator(".own:focus")
    expect(on_a_card).to_have_count(1)
    keys.press("Enter")  # The first key shows where the focus is, and picks nothing.
    expect(on_a_card).to_have_css("outline-width", "4px")
    assert seat.codes(seat.picked) == []
    for key in ["Enter", "ArrowRight"] * 2 + ["Enter", "Enter"]:
        keys.press(key)
    expect(page.get_by_role("button", name="passed to you")).to_have_count(3)
    expect(on_a_card).to_have_count(1)
    keys.press("s")
    keys.press("Escape")
    expect(on_a_card).to_have_count(1)
    page.locator(".inlay").click(position={"x": 150, "y": 60})
    expect(on_a_card).to_have_count(1)


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])
def test_a_double_click_picks_one_card_and_a_reload_keeps_the_picks(resume, phone):
    save_match()
    seat = resume(phone=phone)
    picks = seat.codes()[2:5]
    box = seat.card(picks[0]).bounding_box()
    x, y = box["x"] + 20, box["y"] + 30  # Once this card has gone, its neighbour is under here.
    if phone:
        seat.page.evaluate(ALL_AT_ONCE)
        for _ in range(2):
            seat.page.touchscreen.tap(x, y)
    else:
        seat.page.mouse.dblclick(x, y)
    expect(seat.prompt).to_have_text("Pick 2 more cards for Wren")
    seat.page.reload()
    for code in picks[1:]:
        seat.click(code)
    expect(seat.prompt).to_have_text("Pass these, or take one back")
    assert seat.codes(seat.picked) == picks


def test_a_lifted_card_goes_down_at_a_tap_on_the_felt_or_just_above_it(resume):
    save_match(all_the_clubs(), moves=24)
    seat = resume(phone=True)
    touch = seat.page.context.new_cdp_session(seat.page)
    for above in 150, 5:
        seat.tap("9C")
        expect(seat.prompt).to_have_text("Tap it again to play it")
        box = seat.card("9C").bounding_box()
        finger = {"x": box["x"] + 30, "y": box["y"] - above, "radiusX": 20, "radiusY": 20}
        for step, points in ("touchStart", [finger]), ("touchEnd", []):
            touch.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": points})
        expect(seat.prompt).to_have_text("Your lead")
    seat.tap("3C")
    seat.tap("3C")
    expect(seat.card("3C")).to_have_count(0)
    assert plays()[24].card.code == "3C"
