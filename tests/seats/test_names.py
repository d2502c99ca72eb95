from pathlib import Path

import pytest

from cardtable.errors import BadInput
from cardtable.seats import is_outside, names, parse_seats
from cardtable.seats.names import command_words


@pytest.mark.parametrize(
    ("flags", "seats"),
    [
        (["human,hard,hard"], ["human", "hard", "hard"]),
        ([" Human , EASY", "random"], ["human", "easy", "random"]),
        (["PY:bots.mine:Bot,easy"], ["py:bots.mine:Bot", "easy"]),
        (["human, CMD: Bot --w 1,2", "easy"], ["human", "cmd:Bot --w 1,2", "easy"]),
        ([r" Ann Lee.py,C:\bots\Bob.PY"], ["Ann Lee.py", r"C:\bots\Bob.PY"]),
        (["cmd:a,cmd:b"], ["cmd:a,cmd:b"]),
    ],
)
def test_seats_are_read_as_people_type_them(flags, seats):
    assert parse_seats(flags) == seats


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("hardest", "'hardest' is not a seat"),
        ("hard:x", "is not a seat"),
        ("easy,,easy", "'' is not a seat"),
        (",easy", "'' is not a seat"),
        ("py:mine", "not py:module:Name"),
        ("py:bots/mine.py:Bot", "py:bots.mine:Bot"),
        ("cmd:  ", "needs a command"),
        ("cmd:node 'bot.js", "No closing quotation"),
    ],
)
def test_a_bad_seat_is_named(flag, message):
    with pytest.raises(BadInput, match=message):
        parse_seats([flag])


def test_a_command_is_split_but_meets_no_shell():
    assert command_words("cmd:run 'my bot' $HOME; *") == ["run", "my bot", "$HOME;", "*"]


def test_a_command_keeps_its_backslashes_on_windows(monkeypatch):
    monkeypatch.setattr(names, "IS_WINDOWS", True)
    words = [r"C:\bots\mine.exe", r"C:\My Bots\w.bin", r"\\server\share", "#1"]
    line = r'C:\bots\mine.exe "C:\My Bots\w.bin" \\server\share #1'
    assert (command_words(f"cmd:{line}"), names.command_line(words)) == (words, line)


def test_a_file_may_be_in_the_home_folder():
    assert Path(*parse_seats(["~/mine.py"])) == Path.home() / "mine.py"


def test_only_files_and_py_and_cmd_seats_are_outside():
    seats = ["human", "expert", "a.py", "py:a:B", "cmd:a"]
    assert [is_outside(seat) for seat in seats] == [False, False, True, True, True]
