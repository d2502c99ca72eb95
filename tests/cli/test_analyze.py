import json
from io import StringIO
from random import Random

import pytest

from cardtable.cli import app
from cardtable.coach import hint
from cardtable.errors import BadInput
from cardtable.seats.protocol import write_request
from tests.support import random_deal

HAND = "AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C"


def analyze(*arguments):
    return app.run(["analyze", *map(str, arguments)])


def test_flags_a_file_and_standard_input_give_the_hint_s_figures(tmp_path, capsys, monkeypatch):
    deal = random_deal(Random(4), moves=38)
    view = deal.view(*deal.waiting_on, totals=(20, 80, 90, 70))
    (path := tmp_path / "request.json").write_text(write_request(view).decode(), "utf-16")
    monkeypatch.setattr("sys.stdin", StringIO(write_request(view).decode()))
    lists = {"hand": view.hand, "passed": view.passed, "received": view.received}
    lists["plays"] = [card for _, card in view.plays]
    flags = [f"--{name}={' '.join(card.code for card in held)}" for name, held in lists.items()]
    for source in ([path], ["-"], [*flags, "--seat", view.seat + 1, "--totals", "20, 80,90,70"]):
        analyze(*source, "--json")
        printed = json.loads(capsys.readouterr().out)
        assert hint(view).as_dict().items() <= printed.items()
    keys = ["cards", "points", "ci95", "queen", "moon", "moon_against", "win"]
    assert list(printed["options"][0]) == keys


def test_a_hand_alone_is_a_pass_and_the_table_fits(capsys):
    analyze("--hand", HAND.lower(), "--pass-size", 4)
    shown = capsys.readouterr().out
    assert shown.startswith("HAND 1, the pass") and "  Why  " in shown
    assert max(map(len, shown.splitlines())) < 80


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ([], "give --hand"),
        (["--hand", "AS XX"], "--hand: .*XX"),
        (["--hand", HAND, "--totals", "a,b"], "--totals takes numbers"),
        (["--hand", HAND, "--totals", "1,2,3", "--players", 4], "3 totals for 4"),
        (["--hand", HAND, "--seat", 5], "seat must be .* 1 to 4"),
        (["--hand", HAND, "--players", 3], r"\(2D\) is left out"),
        (["missing.json"], "cannot read"),
        (["missing.json", "--jack"], "not both"),
    ],
)
def test_bad_input_is_named(arguments, why):
    with pytest.raises(BadInput, match=why):
        analyze(*arguments)
