"""Python bots from files, classes and scripts."""

import pickle
import random
import shutil
import threading

import numpy as np
import pytest

from cardtable import Player
from cardtable.errors import BadInput
from cardtable.hearts import Match
from cardtable.seats import BotFailure, close_player, make_player, read_bot
from tests.outside import LOWEST

VIEW = Match(seed=1).view(0)
LOW = sorted(VIEW.hand)[:3]


def pass_of(bot, view=VIEW):
    player = make_player(read_bot(bot))
    try:
        return player.choose_pass(view)
    finally:
        close_player(player)


@pytest.mark.parametrize("name", ["Ann Lee-2.v1.py", "json.py", "BOT.PY"])
def test_a_file_may_have_any_name_and_be_saved_on_windows(name, tmp_path):
    (tmp_path / name).write_text(LOWEST, encoding="utf-8-sig", newline="\r\n")
    assert pass_of(tmp_path / name) == LOW


def test_a_file_may_have_a_base_class_and_a_main_part(tmp_path):
    more = "class Mine(Bot): pass\nAlias = Mine\nif __name__ == '__main__': 1 / 0"
    (tmp_path / "mine.py").write_text(LOWEST + more)
    assert pass_of(tmp_path / "mine.py") == LOW


def test_a_file_travels_with_those_that_it_imports(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "base.py").write_text(LOWEST)
    (folder / "other.py").write_text("private")
    (folder / "mine.py").write_text("from base import Bot\nclass Mine(Bot): pass")
    sent = pickle.dumps(read_bot(folder / "mine.py"))
    shutil.rmtree(folder)
    assert b"private" not in sent
    assert make_player(pickle.loads(sent)).choose_pass(VIEW) == LOW


def test_a_neighbour_hides_no_module(tmp_path):
    (tmp_path / "statistics.py").write_text("raise SystemExit")
    (tmp_path / "mine.py").write_text("from statistics import mean\n" + LOWEST)
    assert pass_of(tmp_path / "mine.py") == LOW


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("from cardtable import Player", BadInput, "defines no subclass"),
        (LOWEST + "class Other(Player): pass", BadInput, "defines Bot, Other"),
        ("def oops(:", BotFailure, r"SyntaxError: .*\(mine.py, line 1\)"),
        ("\nimport no_such_module", BotFailure, r"no_such_module.*\(mine.py, line 2\)"),
        ("name = input('Name? ')", BotFailure, "asked for input"),
    ],
    ids=["no class", "two classes", "syntax", "import", "input"],
)
def test_a_file_with_no_working_bot_is_explained(text, error, message, tmp_path):
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(error, match=message):
        pass_of(tmp_path / "mine.py")


def test_a_file_that_is_not_there_is_named():
    with pytest.raises(BadInput, match=r"cannot read 'absent\.py'"):
        read_bot("absent.py")


def test_a_class_or_a_player_that_cannot_be_imported_is_copied():
    class Local(Player):
        skip = 0

        def choose_pass(self, view):
            return sorted(view.hand)[self.skip :][:3]

    player = Local()
    player.skip = 1
    assert (pass_of(Local), pass_of(player)) == (LOW, sorted(VIEW.hand)[1:4])
    player.lock = threading.Lock()
    with pytest.raises(BadInput, match="cannot send the bot 'Local'"):
        read_bot(player)


def test_a_bot_that_uses_the_shared_generators_and_a_set_repeats():
    class Careless(Player):
        def choose_pass(self, view):
            by_code = {card.code: card for card in view.hand}
            codes = list(np.random.permutation(list(set(by_code))))
            return [by_code[code] for code in random.sample(codes, 3)]

    assert pass_of(Careless) == pass_of(Careless)
