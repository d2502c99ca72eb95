"""Editing a line, with whichever of GNU readline and libedit this Python has."""

import json
import os
import signal
import time

import pytest

from cardtable.terminal.signals import POLL_SECONDS
from tests.terminal.keyboard import ONE_SUIT_EACH
from tests.web.support import wait_until

MOON = ("--deal", ONE_SUIT_EACH, "--pass", "none")


def test_a_line_is_edited_and_recalled_with_the_arrow_keys(hearts):
    person = hearts(*MOON).press("c\x1b[Da\n")
    assert "must open with the lowest club" in person.until("You may play").text
    person.press("\x1b[A").until("enter card: ac").press("\x1b[D\x7f2\n")
    assert "with 2♣" in person.until("Last trick").text


def test_an_arrow_key_that_comes_in_two_parts_keeps_the_line(hearts):
    person = hearts(*MOON).press("c\x1b[")
    time.sleep(3 * POLL_SECONDS)
    assert "with 2♣" in person.press("D2\n").until("Last trick").text


def test_the_next_person_cannot_recall_a_pass(hearts):
    person = hearts("--deal", ONE_SUIT_EACH, seats="human,human,easy,easy").type()
    person.type("pass 2c, 3c and 4c").type().press("\x1b[A\n")
    assert "do not hold" not in person.until("Type any three").text


@pytest.mark.parametrize("on_hang_up", [signal.SIG_DFL, signal.SIG_IGN], ids=["usual", "nohup"])
def test_a_window_closed_in_the_middle_of_a_line_ends_the_game(hearts, tmp_path, on_hang_up):
    usual = signal.signal(signal.SIGHUP, on_hang_up)
    try:
        person = hearts(*MOON, "--record", tmp_path / "r.json")
    finally:
        signal.signal(signal.SIGHUP, usual)
    person.press("2c").until("enter card: 2c")
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), person.child.child_fd)
    wait_until(lambda: not person.child.isalive())
    assert json.loads((tmp_path / "r.json").read_text())["deals"][0]["plays"] == []
