import json
import os
import shlex
import signal
import subprocess
import time

import pexpect
import psutil
import pytest

from tests.outside import CMD, PY, Pids, wait_until
from tests.support import COMMAND, run

pytestmark = pytest.mark.usefixtures("pids")


@pytest.fixture
def pids(tmp_path, monkeypatch):
    return Pids(tmp_path, monkeypatch)


def start(*arguments):
    """The arena in a process group of its own, as a shell would start it."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, "arena", *arguments], start_new_session=True, **pipes)


@pytest.mark.parametrize(("unit", "figure"), [("deals", "margin"), ("matches", "win_rate")])
def test_json_is_one_object_with_the_promised_keys(unit, figure):
    done = run("arena", "Easy", "RANDOM", f"--{unit}", 3, "--jobs", 1, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr, result[unit]) == (0, "", 3)
    lists = {"bots", "mean_points", "moons", "moon_rate", "ms_per_move"}
    assert set(result) == {unit, figure, "ci95", "seed", "rules", "players", "version"} | lists
    assert all(len(result[key]) == 2 for key in lists)


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ("random easy --deals 40", "easy is the stronger"),
        ("easy easy --deals 30", "shows no difference"),
        ("easy random --matches 30 --match-deals 1 --solo", "would win 25.0%\nAt 95%"),
        ("easy random --deals 1", "too few"),
    ],
)
def test_the_summary_says_what_the_figures_show(arguments, verdict):
    assert verdict in run("arena", *arguments.split(), "--seed", 1, "--jobs", 1).stdout


def test_bad_input_is_one_line_and_status_2():
    done = run("arena", "easy", "py:no_such_module:Bot", "--jobs", 1)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("bot", "flags"),
    [
        (PY, "--deals 99 --rules omnibus --moon subtract --no-queen-breaks --solo"),
        (CMD, "--matches 99 --rules standard --target 30 --bot-timeout 20"),
    ],
    ids=["py", "cmd"],
)
def test_the_command_in_a_fault_replays_it(bot, flags, pids, monkeypatch):
    monkeypatch.setenv("FAULT", "illegal")
    monkeypatch.setenv("ONE_MOVE_IN", "400")  # It strikes by the bot's seed.
    failed = run("arena", "random", bot, "--players", 3, "--seed", 6, "--jobs", 1, *flags.split())
    assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1)
    assert "faulty_bot" in failed.stderr and "illegal move" in failed.stderr
    assert "--start 1 " not in failed.stderr
    _, *replay = shlex.split(failed.stderr.partition("To replay it: ")[2])
    again = run(*replay).stderr
    assert again.endswith(failed.stderr) and "\nLegal  " in again
    pids.assert_all_ended()


@pytest.mark.posix
def test_ctrl_c_prints_the_figures_of_the_deals_in_the_log(tmp_path):
    log = tmp_path / "log"
    arena = start("easy", "random", "--deals", "10000000", "--jobs", "2", "--json", "--log", log)
    wait_until(lambda: log.exists() and log.read_text().count("\n") > 20)
    os.killpg(arena.pid, signal.SIGINT)
    output, errors = arena.communicate()
    assert (arena.returncode, errors) == (130, "Interrupted; these are the figures so far.\n")
    assert 0 < 2 * json.loads(output)["deals"] <= log.read_text().count("\n")


@pytest.mark.posix
@pytest.mark.parametrize(
    ("bot", "ending", "status"),
    [
        (CMD, signal.SIGINT, 130),
        ("py:tests.faulty_bot:SlowToLoad", signal.SIGTERM, 130),
        (PY, 9, -9),  # SIGKILL, for which Windows has no name
    ],
    ids=["ctrl-c twice", "terminated while loading", "killed"],
)
def test_no_process_outlives_the_arena(bot, ending, status, pids, monkeypatch):
    monkeypatch.setenv("FAULT", "hang")
    arena = start(bot, "random", "--players", "3", "--jobs", "1", "--bot-timeout", "600")
    pids.await_hang()
    family = psutil.Process(arena.pid).children(recursive=True)
    os.killpg(arena.pid, ending)
    if ending == signal.SIGINT:
        time.sleep(0.3)
        arena.send_signal(ending)
    _, errors = arena.communicate(timeout=30)
    assert arena.returncode == status
    assert "Traceback" not in errors
    pids.assert_all_ended(*(process.pid for process in family))


@pytest.mark.posix
def test_a_terminal_shows_a_bar_with_the_margin_so_far():
    arguments = [*COMMAND[1:], "arena", "easy", "random", "--deals", "1000000", "--jobs", "1"]
    environment = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(COMMAND[0], arguments, env=environment, encoding="utf-8") as terminal:
        terminal.expect(r"/1000000.*deals.*\d ± \d")
        terminal.sendintr()
        terminal.expect("Margin for the first bot")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130
