"""Hearts as a person meets it, through a pseudo-terminal."""

import json
import re
import signal
import time

import pytest

from cardtable.store import Store
from cardtable.study.rating import rating_of
from tests.terminal.keyboard import CARD, ONE_SUIT_EACH, Keyboard

MOON = ("--deal", ONE_SUIT_EACH, "--pass", "none")


def table(keyboard):
    """The status line, the headings and the cards."""
    return [row for row in keyboard.rows if re.search(rf"Deal \d|point|\[::|^{CARD}\*?$", row)]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_match_is_played_to_its_end_on_pages_that_fit(hearts, players):
    seats = "human" + ",easy" * (players - 1)
    person = hearts("--deals", 2, "--open", "--auto", "--rules", "omnibus", seats=seats)
    person.play_until("Press Enter to finish")
    assert person.finish("\n") == 0
    assert max(len(page) - (page[-1] == "") for page in person.pages) <= 24
    assert max(len(row) for page in person.pages for row in page) <= 80
    match = Store().load(1).match
    assert match.is_over
    assert re.search("Total +" + " +".join(map(str, match.totals)), person.text)
    assert f"HAND {match.winners[0] + 1} wins the match" in person.text


def test_a_level_is_suggested_after_a_match(hearts):
    person = hearts(*MOON, "--deals", 1)
    person.play_until("Press Enter to finish")
    assert person.finish("\n") == 0
    assert f"For an even game, play {rating_of(Store()).level} bots." in " ".join(
        person.text.split()
    )


def test_the_table_tells_the_state_of_the_deal(hearts):
    person = hearts("--rules", "standard")
    assert person.rows[0] == "Deal 1 | Pass to HAND 2 | Hearts not broken"
    assert person.prompt == "Pass three cards to HAND 2: "
    assert len(re.findall(CARD, person.text)) == 13
    person.move()
    assert re.match(r"Deal 1 \| Pass to HAND 2 \| Received \S+ \S+ \S+ \|", person.rows[0])
    person.play_until("Hearts broken").move()
    assert re.search(r"Last trick: HAND \d took \S+ \S+ \S+ with \S+ \(\d+ points?\)", person.text)
    person.play_until("SCORE SHEET").type()
    assert person.rows[0] == "Deal 2 | Pass to HAND 4 | Hearts not broken"


def test_a_refusal_names_the_rule_and_the_cards_that_would_do(hearts):
    person = hearts(*MOON)
    before = table(person)
    for answer, refusal in {
        "ac": "must open with the lowest club, the 2 of Clubs. You may play: 2♣",
        "qs": "You do not hold the Queen of Spades. You may play: 2♣",
        "2c 3c": "Type one card",
        "": "Type one card",
        "[bold]x": "'[bold]x' is not a card",
    }.items():
        assert refusal in person.type(answer).text
        assert table(person) == before
    assert "Last trick: HAND 1 took" in person.type(" Two of CLUBS ").text


@pytest.mark.parametrize("prompt", ["Hand the keyboard", "Pass three", "enter card", "SCORE SHEET"])
def test_commands_work_at_every_prompt(hearts, prompt):
    person = hearts("--auto", seats="human,human,easy").play_until(prompt)
    page, asked = person.rows[0], person.prompt
    assert "each heart 1, Q♠ 13" in person.type("HELP").text
    assert "The lowest club opens." in person.type("rules").text
    assert re.search("Total +\\d+ +\\d+ +\\d+", person.type("score").text)
    assert person.prompt == asked
    assert person.type().rows[0] == page
    assert re.search("No trick has been|Trick 17: HAND . led", person.type("last").text)
    assert person.prompt == asked
    assert person.finish("quit\n") == 0
    assert "cardtable resume 1" in person.text


def test_a_moon_is_announced_and_the_sheet_waits(hearts):
    person = hearts(*MOON, "--auto").play_until("SCORE SHEET")
    assert "HAND 1 shot the moon!" in person.text
    assert re.search(r"1 +moon 0 +26 +26 +26", person.text)
    assert "'qs' is not a command" in person.type("qs").text
    assert Store().load(1).match.deal_number == 1
    assert person.type().rows[0].startswith("Deal 2")


def test_a_finished_trick_stays_even_at_a_quick_pace(hearts):
    person = hearts(*MOON, pace=0.01)
    played = time.monotonic()
    person.type("2c")
    assert time.monotonic() - played >= 0.75
    shown = [page[-1] for page in person.pages[1:5]]
    assert [len(re.findall(CARD, row)) for row in shown] == [1, 2, 3, 4]


def test_forced_cards_play_themselves_on_request(hearts):
    person = hearts(*MOON)
    assert "Club 2*" in person.text
    assert "Last trick: HAND 1" in person.type("auto").text
    assert "no longer" in person.type("auto").text


def test_people_who_share_a_keyboard_see_only_their_own_hands(hearts):
    person = hearts("--deal", ONE_SUIT_EACH, seats="human,easy,human,easy")
    for seat, suit in ((1, "Club"), (3, "Heart")):
        assert person.prompt == f"HAND {seat}, press Enter to see your cards: "
        assert not re.search(f"{CARD}|[♠♥♦♣]", person.text)
        assert {card.split()[0] for card in re.findall(CARD, person.type().text)} == {suit}
        person.move()
    assert "Hand the keyboard" in person.text
    assert "Received" not in person.text
    assert person.output.startswith("\x1b[?1049h")  # The alternate screen has no scrollback.


def test_open_hands_need_no_hand_over_and_count_as_assisted(hearts):
    person = hearts("--open", seats="human,human,easy,easy")
    assert len(re.findall(CARD, person.text)) == 52
    assert person.move().prompt == "Pass three cards to HAND 3: "
    assert Store().load(1).assisted


def test_undo_goes_back_to_the_last_decision(hearts):
    person = hearts("--pass", "none")
    assert "nothing to undo" in person.type("undo").text
    while len(Store().load(1).match.view(0).legal) == 1:
        person.move()
    before = table(person)
    assert table(person.move()) != before
    assert table(person.type("undo")) == before


def test_a_hint_fits_beside_a_full_hand(hearts):
    person = hearts().type("hint")
    assert re.search(r"Hint: pass \S+ \S+ \S+\. \w+", person.text)
    assert re.search(r"Expected points: \S+ \S+ \S+ -?\d+\.\d, ", person.text)
    assert len(re.findall(rf"^{CARD} ", person.text, re.MULTILINE)) == 13
    assert "HAND 1          HAND 2" in person.text


def test_a_finished_deal_is_played_again_outside_the_match(hearts):
    person = hearts("--rules", "standard", "--auto")
    assert "No deal has been finished" in person.type("again").text
    person.play_until("SCORE SHEET").type()
    hand = re.findall(CARD, person.text)
    sheet = person.play_until("SCORE SHEET").text
    assert person.type("again").rows[0].startswith("Replay | Pass to HAND 4")
    assert re.findall(CARD, person.text) == hand
    assert person.play_until("end the replay").type().text == sheet


@pytest.mark.parametrize(("keys", "status"), [("quit\n", 0), ("\x04", 0), ("\x03", 130)])
def test_leaving_writes_the_record_and_gives_the_screen_back(hearts, tmp_path, keys, status):
    person = hearts(*MOON, "--record", tmp_path / "r.json").type("2c")
    assert person.finish(keys) == status
    assert "cardtable resume 1" in person.output.split("\x1b[?1049l")[1]
    assert len(json.loads((tmp_path / "r.json").read_text())["deals"][0]["plays"]) == 4


def test_a_closed_terminal_writes_the_record(hearts, tmp_path):
    person = hearts(*MOON, "--record", tmp_path / "r.json").type("2c")
    person.child.kill(signal.SIGHUP)
    person.finish()
    assert len(json.loads((tmp_path / "r.json").read_text())["deals"][0]["plays"]) == 4


def test_resume_returns_to_the_same_prompt_after_a_kill(hearts, terminal):
    person = hearts().play_until("Hearts broken")
    person.child.kill(signal.SIGKILL)
    person.finish()
    resumed = terminal("resume")
    assert (table(resumed), resumed.prompt) == (table(person), person.prompt)


def test_a_second_window_cannot_fork_the_match(hearts, terminal):
    first = hearts(*MOON)
    terminal("resume", "--pace", 0).type("2c")
    assert first.finish("2c\n") == 1
    assert "has moved on in another window" in first.output


def test_a_notice_is_shown_on_the_page(hearts, home):
    home.write_text("a file, where the folder should be")
    person = hearts(*MOON)
    assert "This match is not being saved" in person.text
    assert "HAND 1          HAND 2" in person.text
    assert person.type("2c").finish("quit\n") == 0
    assert "could not be saved" in person.text


def test_colour_follows_no_color(hearts):
    def colours(person):
        return {cell.fg for row in person.screen.buffer.values() for cell in row.values()}

    assert "red" in colours(hearts("--open"))
    assert colours(hearts("--open", NO_COLOR="1")) == {"default"}


def test_a_terminal_without_suit_symbols_gets_letters(hearts):
    person = hearts(*MOON, encoding="ascii")
    assert "You may play: 2C" in person.type("ac").text
    assert "is not a card" in person.type("2♣").text
    assert person.type("2C").finish("quit\n") == 0


def test_a_dumb_terminal_scrolls_a_hand_out_of_sight(hearts):
    person = hearts(seats="human,human,easy", TERM="dumb").type()
    assert re.search(CARD, person.text)
    assert not re.search(CARD, person.move().text)
    assert "\x1b" not in person.output


def test_the_menu_starts_a_game(terminal):
    person = terminal()
    assert all(game in person.text for game in ("Hearts", "War"))
    assert "'poker' is not on the menu" in person.type("poker").text
    assert person.type("1").prompt == "Pass three cards to HAND 2: "
    assert person.finish("quit\n") == 0


@pytest.mark.parametrize(("keys", "status"), [("q\n", 0), ("\x04", 0), ("\x03", 130)])
def test_the_menu_can_be_left(terminal, keys, status):
    assert terminal().finish(keys) == status


def test_the_verb_has_to_fit_the_move(hearts):
    person = hearts(*MOON)
    assert "It is time to play" in person.type("pass 2c").text
    assert "Last trick" in person.type("Play the two of clubs.").text
    assert person.finish("“quit”\n") == 0


def test_a_short_screen_shows_the_hand_and_pages_the_help(hearts):
    person = hearts(*MOON, size=(120, 12), COLUMNS="0")
    assert "HAND 1: A♣ K♣ Q♣ J♣ 10♣ 9♣ 8♣ 7♣ 6♣ 5♣ 4♣ 3♣ 2♣*" in person.rows
    assert person.type("help").rows[0].startswith("Take as few points")
    assert "hint    the coach" in person.type().text
    assert "quit    leave" in person.type().text
    assert "2♣*" in person.type().text


@pytest.mark.posix
def test_a_killed_progress_bar_leaves_the_cursor_in_sight():
    person = Keyboard("arena", "random", "random", "--deals", "1e9", "--jobs", 1).until("━")
    person.child.kill(signal.SIGKILL)
    person.finish()
    assert not person.screen.cursor.hidden
