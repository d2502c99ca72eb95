"""What a new player meets while the search is being compiled."""

import signal

import pytest

from cardtable.bots.levels import SEARCH
from tests.terminal.keyboard import Keyboard
from tests.web.support import Server, save_match

pytestmark = pytest.mark.usefixtures("compiling")


@pytest.mark.posix
def test_a_hint_is_quick_and_expert_says_why_it_waits():
    person = Keyboard("hearts", "--seats", "human,expert,easy,easy", "--seed", 1).wait()
    assert "Hint: pass" in person.type("hint").text
    assert "This is a quick hint" in person.text
    person.child.sendline(person.text.partition("Hint: ")[2].partition(".")[0])
    assert "half a minute" in " ".join(person.until("minute").text.split())
    assert person.finish("\x03") == 130


@pytest.mark.posix
@pytest.mark.parametrize("command", ["review", "arena expert easy"])
def test_a_command_that_must_wait_says_so_once_and_can_be_stopped(command):
    save_match(moves=20)
    person = Keyboard(*command.split()).until("Compiling the search")
    for _ in range(3):  # The bar is drawn again while the command waits.
        person.read()
    assert person.output.count("Compiling") == 1
    person.child.kill(signal.SIGINT)
    assert person.finish() == 130


def test_a_browser_is_told_the_same():
    server = Server()
    try:
        player = server.host().start(level="expert", preset="house")
        assert player.read_until(lambda said: said["type"] == "notice")["text"] == SEARCH.notice
        assert player.http.get("/api/compiling").json() == {"notice": SEARCH.notice}
        player.send("hint")
        hint = player.read_until(lambda said: said["type"] == "hint")
        assert set(hint["options"][0]["cards"]) < set(player.scene["hand"])
        assert "quick hint" in hint["reason"]
    finally:
        server.stop()
