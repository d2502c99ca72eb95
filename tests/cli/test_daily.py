"""The command may run at midnight, so these tests give it a time zone in which it is about noon."""

import json
import re
import time

import pytest

from cardtable.cards import PACK
from cardtable.store import Store
from cardtable.study import daily
from tests.study.test_daily import score
from tests.support import run

EVERY_CARD = "".join(f"{card.code}\n" for card in PACK)


@pytest.fixture(autouse=True)
def noon(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", f"NOON{time.gmtime().tm_hour - 12:+}")
        getattr(time, "tzset", int)()
        yield
    getattr(time, "tzset", int)()


def test_it_is_played_once_over_several_sittings_and_then_compared(tmp_path):
    record = tmp_path / "daily.json"
    left = run("hearts", "--daily", "--record", record, input="hint\nundo\ntutor\n")
    assert left.stderr.count("daily deal") == 3 and not record.exists()
    for command in (
        ("export", 1, record),
        ("review", 1),
        ("resume", "--open"),
        ("resume", "--tutor"),
    ):
        assert run(*command).returncode == 2, command
    Store().people.remember("ann", "Ann")
    score("ann", 27, daily.today())

    three = " ".join(card.code for card in Store().load(1).match.view(0).hand[:3])
    played = run("hearts", "--daily", "--record", record, input=f"{three}\n{EVERY_CARD * 13}")
    own = json.loads(record.read_text())["deals"][0]["scores"][0]
    results = played.stdout[played.stdout.index("THE DAILY DEAL") :].partition("\n\n")[0]
    expert = re.search(rf"You scored {own}\. In your seat, expert scored (\d+)", results)
    assert int(expert[1]) == Store().dailies.expert_score(str(daily.today()))
    assert re.search(rf"1\. +{own}  You\n +2\. 27  Ann\nYour streak: 1 day", results)

    again = run("hearts", "--daily", input=three)
    assert results in again.stdout and again.returncode == 0 and Store().count() == 1


@pytest.mark.parametrize(
    "flags", [("--seed", 0), ("--seats", "human,easy,easy"), ("--open",), ("--rules", "omnibus")]
)
def test_a_flag_that_would_change_it_is_refused_before_it_is_dealt(flags):
    refused = run("hearts", "--daily", *flags)
    assert refused.returncode == 2 and "the same for everyone" in refused.stderr
    assert Store().count() == 0
