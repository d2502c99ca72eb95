"""Flags as people type them."""

import json
import shlex

import pytest

from cardtable.cli.respell import respell
from tests.support import run

KINDS = {"--games": "int", "--top": "int range", "--log": "path"}
KINDS |= dict.fromkeys(["--seats", "--deal", "--hand", "--pass", "--totals"], "str")


@pytest.fixture(autouse=True)
def user_home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("--games 1,000,000 --top=1E6", "--games=1000000 --top=1000000"),
        ("--games '1\u202f000' --top 2.5e3", "--games=1000 --top=2500"),
        ("--games 9,223,372,036,854,775,807", "--games=9223372036854775807"),
        ("--games 1,5 --top 1.000 --games 1.25e1", "--games=1,5 --top=1.000 --games=1.25e1"),
        ("--games 1e999999 --games", "--games=1e999999 --games"),
        ("--seats human easy easy --open", "--seats=human --seats=easy --seats=easy --open"),
        ("--seats human, 'easy; easy' 12", "--seats=human --seats=easy --seats=easy 12"),
        ("--seats human 'cmd:node a.js 1,2'", "--seats=human '--seats=cmd:node a.js 1,2'"),
        ("--deal N:a b c - -h", "'--deal=N:a b c -' -h"),
        ("--hand ♠AK ♥ - ♦Q ♣2 --open", "'--hand=♠AK ♥ - ♦Q ♣2' --open"),
        ("--pass left, Right across hard", "'--pass=left, Right across' hard"),
        ("--totals 85, -9, 70 95 -h", "'--totals=85, -9, 70 95' -h"),
        ("--log ~nobody-at-all.json", "--log=~nobody-at-all.json"),
    ],
)
def test_a_command_line_is_respelled(typed, meant):
    assert list(respell(shlex.split(typed), KINDS)) == shlex.split(meant)


def test_the_commands_read_what_is_respelled(tmp_path):
    flags = ("--seats", "random", "random", "random", "--seed", "1e3", "--deals", 1)
    assert run("hearts", *flags, "--record=~/a.json").returncode == 0
    assert json.loads((tmp_path / "a.json").read_text())["seats"] == ["random"] * 3
    assert json.loads(run("war", "--seed", "1,000", "--json").stdout)["seed"] == 1000
    assert str(tmp_path) in run("review", "~/none.json").stderr
