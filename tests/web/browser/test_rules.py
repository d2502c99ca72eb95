"""Choosing the rules, and seeing them at the table."""

import re

from playwright.sync_api import expect

from cardtable.hearts import Match, Rules
from cardtable.hearts.describe import rules_in_force
from cardtable.hearts.rules import NAMED_PRESETS, OPTIONS
from cardtable.store import Store
from cardtable.web.routes.pages import STATIC
from tests.web.browser.seat import HASTY, all_the_clubs
from tests.web.support import save_match


def set_up(seat):
    seat.page.locator(".game-summary").click()
    seat.page.get_by_text("More rules").click()
    return seat.page


def field(page, key):
    return page.get_by_label(OPTIONS[key].label, exact=True)


def test_the_dialog_spells_no_rule():
    script = (STATIC / "js/game-options.js").read_text(encoding="utf-8")
    script += (STATIC / "js/option-fields.js").read_text(encoding="utf-8")
    names = "|".join({*OPTIONS, *NAMED_PRESETS} - {"values"})  # That one is also a kind of field.
    assert re.findall(rf"""["'.]({names})\b""", script) == []


def test_choices_are_remembered_and_dealt(server, browse):
    seat = browse(server.host_link, size=(360, 512))
    page = set_up(seat)
    field(page, "moon").select_option("subtract")
    for choice in "Omnibus", "3", "Random":
        page.get_by_role("radio", name=choice).check()
    expect(page.locator(".changed")).to_contain_text("After a moon")
    page.get_by_label("Length", exact=True).select_option("deals")
    field(page, "safe_first_trick").uncheck()
    field(page, "values").select_option("KS")
    seat.press("Add")
    page.get_by_label("Value of the King of Spades").fill("9")
    seat.check_accessibility()
    seat.press("Done")
    expect(page.locator(".game-summary")).to_contain_text("Custom rules · 4 deals")
    seat.press("Settings")
    page.get_by_label("Four-colour deck").check()
    page.reload()
    seat.press("Play")
    expect(seat.hand).to_have_count(17)
    expect(page.locator("html")).to_have_class(re.compile("four-colour"))
    saved = Store().load(1)
    assert saved.seats == ("human", "random", "random")
    changes = {"deals": 4, "moon": "subtract", "safe_first_trick": False, "values": {"KS": 9}}
    assert saved.match.rules == Rules.preset("omnibus", **changes)

    seat.press("Rules")
    expect(page.locator(".in-force li")).to_have_text(rules_in_force(saved.match.rules))
    expect(page.locator("dialog")).not_to_contain_text("standard")


def test_a_refusal_is_said_at_once_and_nothing_refused_is_kept(server, browse):
    seat = browse(server.host_link)
    page = set_up(seat)
    refusal = page.locator(".refusal")
    page.get_by_label("Length", exact=True).select_option("deals")
    expect(page.get_by_role("spinbutton", name=OPTIONS["reset_to"].label)).to_be_disabled()
    for deals in "0", "6000":
        field(page, "deals").fill(deals)
        expect(refusal).to_contain_text(re.compile(f"1 to 5,000.*{deals[0]}"))
    field(page, "deals").fill("1")
    expect(refusal).to_be_empty()
    for choice in "Partners", "5":
        page.get_by_role("radio", name=choice, exact=True).check()
    expect(refusal).to_have_text("Partners need four players, not 5.")

    seat.press("Done")
    refusal.hover()
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    expect(page.locator("dialog")).to_be_visible()
    page.mouse.click(5, 5)
    expect(page.get_by_role("alert")).to_contain_text("Nothing was changed: partners need four")
    expect(page.locator(".game-summary")).to_contain_text("4 players")


IS_IN_SIGHT = """() => {
  const { x, y, width, bottom } = document.activeElement.getBoundingClientRect();
  return document.activeElement.contains(document.elementFromPoint(x + width / 2, bottom - 3));
}"""


def test_the_dialog_works_by_keyboard(server, browse):
    page = set_up(seat := browse(server.host_link, size=(1280, 800)))
    for _ in range(len(OPTIONS)):
        page.keyboard.press("Tab")
        assert page.evaluate(IS_IN_SIGHT)
    field(page, "values").focus()
    for _ in "23456789TJQ":
        page.keyboard.press("ArrowDown")
    expect(page.locator(".card-value")).to_have_count(0)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Value of the Queen of Spades")).to_have_value("13")
    seat.button("Remove the Queen of Spades").press("Enter")
    expect(field(page, "moon")).to_be_focused()
    page.keyboard.press("ArrowDown")
    seat.button("Reset").press("Enter")
    expect(page.get_by_text("More rules")).to_be_focused()
    field(page, "sun").check()
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was changed")
    expect(page.locator(".game-summary")).to_contain_text("Standard rules")


def test_a_preset_brings_its_length_and_a_cycle_is_built_step_by_step(server, browse):
    page = set_up(seat := browse(server.host_link, phone=True))
    field(page, "target").fill("50")
    for preset, target in ("Omnibus", "50"), ("Spot Hearts", "500"):
        page.get_by_role("radio", name=preset).check()
        expect(field(page, "target")).to_have_value(target)
    field(page, "pass").select_option(label="Your own cycle")
    for name in "+ Across", "+ No pass", "Remove step 2":
        seat.press(name)
    field(page, "pass_size").fill("5")
    seat.check_accessibility()
    seat.press("Done")
    expect(page.locator(".game-summary")).to_contain_text("Custom")
    expect(set_up(seat).locator(".cycle li")).to_have_text(["1. Left", "2. Across", "3. No pass"])
    seat.press("Done")
    seat.press("Play")
    seat.pass_cards(5)
    assert Store().load(1).match.rules == Rules.preset(
        "spot", passing="left,across,hold", pass_size=5
    )


def test_the_dialogs_outlast_a_server_that_does_not_answer(server, browse):
    page = set_up(seat := browse(server.host_link))
    page.context.set_offline(True)
    page.get_by_role("radio", name="3").check()
    expect(page.locator(".refusal")).to_contain_text("does not answer")
    page.context.set_offline(False)
    seat.press("Done")
    expect(page.locator(".game-summary")).to_contain_text("3 players")
    seat.press("Play")
    seat.wait_for_turn()
    page.route("**/rules.html", lambda route: route.abort())
    seat.press("Rules")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")


def test_the_first_page_names_saved_rules_and_tells_matches_apart(server, browse):
    name, game = "W" * 30, HASTY["game"] | {"changes": {"sun": True}}
    server.host().post("/api/rule-sets", name=name, rules=game)
    save_match(Match(Rules.preset("standard", sun=True), seed=1))
    save_match(all_the_clubs(), moves=52, level="random")
    page = browse(server.host_link, phone=True, game=game).page
    expect(page.locator(".game-summary")).to_contain_text(f"{name} rules")
    assert page.locator(".game-summary span").bounding_box()["width"] < 360
    lines = [re.compile(r"Basic rules.*\d:\d\d.*You 0, others 26"), f"{name} rules"]
    expect(page.locator(".own-tables li")).to_contain_text(lines)


def test_own_rules_are_saved_under_a_name(server, browse):
    seat = browse(server.host_link)
    page = set_up(seat)
    field(page, "sun").check()
    page.get_by_label("A name for these rules").fill("<b>Gran's")
    seat.press("Save")
    expect(seat.button("<b>Gran's")).to_be_visible()
    page.reload()
    expect(field(set_up(seat), "sun")).not_to_be_checked()
    seat.press("<b>Gran's")
    expect(field(page, "sun")).to_be_checked()
    seat.press("Reset")
    expect(field(page, "sun")).not_to_be_checked()
    page.get_by_label("A name for these rules").fill("<b>Gran's")
    seat.press("Save")
    expect(page.get_by_role("dialog", name="Replace")).to_be_visible()
    seat.press("Cancel")
    seat.press("Forget <b>Gran's")
    seat.press("Forget")
    expect(seat.button("<b>Gran's")).to_have_count(0)


def test_rules_that_the_browser_kept_go_to_the_persons_other_devices(server, browse):
    set_up(
        seat := browse(
            server.host_link, ownRules={"Old": {"players": 3, "preset": "spot", "changes": {}}}
        )
    )
    expect(seat.button("Old")).to_be_visible()
    set_up(other := browse(server.host_link))
    expect(other.button("Old")).to_be_visible()


def test_partners_share_points_a_column_and_the_sun(resume):
    save_match(all_the_clubs(partners=True, sun=True), moves=48, level="random")
    seat = resume(phone=True)
    partner = seat.page.locator(".plate[data-seat='2']")
    expect(partner).to_contain_text("partner")
    points = Store().load(1).match.deal.points[0]
    expect(partner.locator(".points")).to_contain_text(f"+{points}")
    seat.play()
    expect(seat.sheet.locator("h2")).to_have_text("You and Finch shoot the sun!")
    expect(seat.sheet.locator("thead .name")).to_have_text(["You & Finch", "Wren & Lark"])
    expect(seat.sheet.locator("tfoot td")).to_have_text(["0", "52"])


def test_a_reset_is_shown_on_the_sheet(resume):
    save_match(all_the_clubs(target=26, reset_to=5), moves=48, level="random")
    seat = resume()
    seat.play()
    expect(seat.sheet.locator("tbody td")).to_have_text(["0", *["26back to 5"] * 3])
    expect(seat.sheet.locator("tfoot td")).to_have_text(["0", "5", "5", "5"])


def test_unusual_values_are_written_on_the_cards_and_a_bonus_is_not_red(resume):
    save_match(all_the_clubs(values={"2C": -50, "AC": 7}), moves=4, level="random")
    seat = resume()
    expect(seat.card("AC")).to_have_accessible_name("Ace of Clubs, 7 points")
    red = seat.card("AC").locator(".value").evaluate("e => getComputedStyle(e).backgroundColor")
    bonus = seat.page.locator(".dock .points")
    expect(bonus).to_contain_text("\N{MINUS SIGN}")
    expect(bonus).not_to_have_css("background-color", red)
