import pytest

from cardtable.errors import BadInput
from cardtable.hearts import Match
from cardtable.seats import BotFailure, close_player, make_player, outside
from tests.outside import CMD, PY

BOTH = pytest.mark.parametrize("seat", [PY, CMD], ids=["py", "cmd"])


def opening_view():
    match = Match(seed=1)
    for seat in range(4):
        match.pass_cards(seat, match.view(seat).hand[:3])
    return match.view(match.waiting_on[0])


def after_a_pass(seat, **options):
    """The bot, once it has given the answer that it may take long over."""
    bot, view = make_player(seat, **options), Match(seed=1).view(0)
    assert len(set(bot.choose_pass(view)) & set(view.hand)) == 3
    return bot


@pytest.mark.parametrize(
    ("seat", "fault", "message"),
    [
        (PY, "crash", r"ZeroDivisionError: division by zero \(faulty_bot.py, line \d+\)"),
        (PY, "exit", "SystemExit: 3"),
        (PY, "input", "EOFError"),
        (PY, "text", "choose_card returned 'QS', not a Card"),
        (PY, "kill", "signal 9"),
        (PY, "orphan", "exited with status 4"),
        (PY, "flood", "flooded its output"),
        (PY, "illegal", "illegal move: it played 3C"),
        (CMD, "crash", "exited with status 1"),
        (CMD, "exit", "exited with status 3"),
        (CMD, "kill", "signal 9"),
        (CMD, "orphan", "exited with status 4"),
        (CMD, "flood", "limit of 64 KiB"),
        (CMD, "print", "answered 'thinking hard'"),
        (CMD, "illegal", "illegal move: it played 3C"),
    ],
    ids=lambda value: value[:7],
)
def test_a_fault_is_named_and_ends_the_bot(seat, fault, message, pids, monkeypatch):
    monkeypatch.setenv("FAULT", fault)
    bot = after_a_pass(seat)
    for _ in range(2):
        with pytest.raises(BotFailure, match=f"faulty_bot.*{message}"):
            bot.choose_card(opening_view())
    pids.assert_all_ended()


@BOTH
def test_a_bot_that_hangs_is_ended_with_its_children(seat, pids, monkeypatch):
    monkeypatch.setenv("FAULT", "hang")
    bot = after_a_pass(seat, timeout=0.5)
    with pytest.raises(BotFailure, match=r"timed out.* 0\.5 s"):
        bot.choose_card(opening_view())
    pids.assert_all_ended()


def test_what_a_py_bot_prints_goes_to_standard_error(pids, monkeypatch, capfd):
    monkeypatch.setenv("FAULT", "print")
    bot = after_a_pass(PY)
    assert bot.choose_card(opening_view()).code == "2C"
    close_player(bot)
    assert capfd.readouterr() == ("", "thinking hard\n")


@pytest.mark.parametrize("seat", ["cmd:sleep 600", "py:tests.faulty_bot:SlowToLoad"])
def test_loading_has_a_limit_too(seat, pids, monkeypatch):
    monkeypatch.setattr(outside, "LOAD_SECONDS", 0.3)
    with pytest.raises(BotFailure, match=r"timed out.* 0\.3 s"):
        after_a_pass(seat, timeout=0.1)


def test_a_class_that_cannot_be_made_fails_at_its_first_move(pids):
    bot = make_player("py:tests.faulty_bot:Stillborn")
    with pytest.raises(BotFailure, match="OSError: no weights"):
        bot.choose_card(opening_view())


def test_a_bot_that_will_not_exit_is_killed(pids, monkeypatch):
    monkeypatch.setenv("FAULT", "linger")
    bot = after_a_pass(CMD)
    close_player(bot)
    close_player(bot)
    pids.assert_all_ended()


def test_a_py_bot_comes_from_the_current_folder_whatever_else_is_there(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("from cardtable.bots.random import RandomBot as Bot")
    (tmp_path / "random.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    close_player(after_a_pass("py:mine:Bot"))


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ("cmd:./no-such-bot", "cannot start .* No such file"),
        ("py:no_such_module:Bot", "no module no_such_module"),
        ("py:json:Bot", "json has no class Bot"),
        ("py:json:JSONDecoder", "not a subclass of cardtable.Player"),
    ],
)
def test_a_bot_that_is_not_there_is_bad_input(seat, message):
    with pytest.raises(BadInput, match=message):
        make_player(seat)


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_a_timeout_is_checked(seconds):
    with pytest.raises(BadInput, match="timeout"):
        make_player("easy", timeout=seconds)
