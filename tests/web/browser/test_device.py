"""What the page asks of the device: sound, the tab, the screen, and a place on the home screen."""

import struct

from playwright.sync_api import expect

from tests.web.browser.seat import all_the_clubs
from tests.web.support import save_match, wait_until

LISTEN = """async () => {
    const {SOUNDS} = await import("/static/js/sound.js");
    window.heard = [];
    for (const [name, play] of Object.entries(SOUNDS))
        SOUNDS[name] = audio => (heard.push(name), play(audio));
}"""
IS_AUDIBLE = """async () => {
    (await import("/static/js/sound.js")).sound("card");
    return heard.splice(0).length;
}"""
PEAKS = """async () => {
    const {SOUNDS} = await import("/static/js/sound.js");
    return Promise.all(Object.values(SOUNDS).map(async play => {
        const audio = new OfflineAudioContext(1, 88200, 44100);
        play(audio);
        const samples = (await audio.startRendering()).getChannelData(0);
        return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)));
    }));
}"""
SET_HIDDEN = """value => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    if (value) window.locks?.forEach(lock => lock.release());
    document.dispatchEvent(new Event("visibilitychange"));
}"""
"""A browser under test never hides a tab by itself."""
WAKE_LOCKS = """
    window.locks = [];
    window.held = () => locks.filter(lock => !lock.released).length;
    if (navigator.wakeLock) navigator.wakeLock.request = async () => {
        locks.push({released: false, release() { this.released = true; }});
        return locks.at(-1);
    };"""


def switch_sound(seat):
    seat.press("Settings")
    seat.page.get_by_label("Sound").click()
    seat.press("Close")


def test_cards_tricks_turns_and_a_moon_are_heard_quietly_unless_switched_off(resume):
    save_match(all_the_clubs(deals=1), moves=40)
    seat = resume(sound=False)
    seat.page.evaluate(LISTEN)
    seat.play()
    seat.wait_for_turn()
    assert seat.page.evaluate("heard") == []
    switch_sound(seat)
    wait_until(lambda: seat.page.evaluate(IS_AUDIBLE))
    seat.play()
    seat.play()
    expect(seat.sheet).to_be_visible()
    trick = ["card"] * 4 + ["trick"]
    assert seat.page.evaluate("heard") == [*trick, "turn", *trick, "moon"]
    assert all(0.02 < peak < 0.25 for peak in seat.page.evaluate(PEAKS))


def test_the_queen_and_the_first_heart_have_sounds_of_their_own(resume):
    save_match(all_the_clubs(break_hearts=True))
    seat = resume()
    seat.page.evaluate(LISTEN)
    seat.page.keyboard.press("Home")
    wait_until(lambda: seat.page.evaluate(IS_AUDIBLE))
    for _ in range(2):
        seat.play()
    seat.wait_for_turn()
    heard = seat.page.evaluate("heard")
    assert (heard.count("queen"), heard.count("broken"), heard.count("card")) == (1, 1, 6)


def test_a_hidden_tab_shows_the_turn_without_waiting_for_its_timers(resume):
    save_match(all_the_clubs(), moves=8)
    seat = resume(pace="relaxed")
    page, icon = seat.page, seat.page.locator("link[rel=icon]")
    expect(page).to_have_title("Hearts · cardtable")
    page.evaluate(SET_HIDDEN, True)
    expect(page).to_have_title("Your turn · Hearts · cardtable")
    assert page.request.get(page.evaluate("icon.href")).ok and "turn" in icon.get_attribute("href")
    page.evaluate("""() => {
        const setTimer = setTimeout;
        window.setTimeout = (act, ms) => ms < 100 && setTimer(act, ms);
    }""")
    seat.play()
    seat.wait_for_turn()
    expect(page).to_have_title("Your turn · Hearts · cardtable")
    page.evaluate(SET_HIDDEN, False)
    expect(page).to_have_title("Hearts · cardtable")
    expect(icon).to_have_attribute("href", "/static/art/icon.svg")


def test_the_screen_stays_awake_during_a_deal_and_no_longer(resume):
    save_match(all_the_clubs(), moves=44)
    seat = resume()
    seat.page.add_init_script(WAKE_LOCKS)
    seat.page.reload()
    seat.play()
    seat.wait_for_turn()
    assert seat.page.evaluate("[locks.length, held()]") == [1, 1]
    for is_hidden in True, False:
        seat.page.evaluate(SET_HIDDEN, is_hidden)
    assert seat.page.evaluate("[locks.length, held()]") == [2, 1]
    seat.play()
    expect(seat.sheet).to_be_visible()
    assert seat.page.evaluate("held()") == 0
    seat.press("Next deal")
    seat.wait_for_turn()
    assert seat.page.evaluate("held()") == 1


def test_chromium_accepts_the_manifest_and_each_icon_has_its_size(server, browse):
    page = browse(server.url).page
    parsed = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = page.request.get(parsed["url"]).json()
    assert parsed["errors"] == [] and parsed["manifest"]["scope"] == f"{server.url}/"
    assert manifest["display"] == "standalone"
    icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    icons[page.locator("[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    assert {"192x192", "512x512"} <= set(icons.values())
    for path, size in icons.items():
        png = page.request.get(server.url + path).body()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == size
