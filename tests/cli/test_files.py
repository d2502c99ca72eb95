"""Deals, records and logs as editors save them, and files that must not be written."""

import json
import os
from random import Random

import pytest

from cardtable.cli import app
from cardtable.cli.deal_option import read_deals
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.pbn import parse_deal
from cardtable.hearts.record import to_record
from cardtable.store import Store, read_records
from cardtable.table import Table
from tests.hearts.test_pbn import CLUB_NIGHT, LISTED, OTHER, PBN
from tests.support import random_deal, run

SAVED = [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")]
DEALS = [parse_deal(PBN), parse_deal(OTHER)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club night.pbn").write_text(CLUB_NIGHT)


def save(players=4):
    Table.start(Match(players=players, seed=0), ["human"] * players, Store()).close()


def as_sets(hands):
    return list(map(set, hands))


@pytest.mark.parametrize(("encoding", "newline"), SAVED)
def test_deals_and_logs_load_as_editors_save_them(tmp_path, encoding, newline):
    path = tmp_path / "saved"
    path.write_text(f'[Site "Zürich"]\n{CLUB_NIGHT}', encoding, newline=newline)
    assert read_deals(str(path), None, Rules()) == DEALS
    deals = [random_deal(Random(seed), moves=9) for seed in range(2)]
    log = "".join(f"\n{json.dumps(to_record([deal], []))}\n \n" for deal in deals)
    path.write_text(log, encoding, newline=newline)
    assert [match.deal.plays for match in read_records(path)] == [deal.plays for deal in deals]
    path.write_text(json.dumps(to_record(deals[:1], []), indent=2), encoding, newline=newline)
    assert [match.deal.plays for match in read_records(path)] == [deals[0].plays]


@pytest.mark.parametrize("given", ["club night.pbn", CLUB_NIGHT], ids=["file", "pasted"])
def test_a_board_is_picked(given):
    assert read_deals(given, 12, Rules()) == DEALS[1:]
    assert read_deals(given, None, Rules(deals=1)) == DEALS[:1]


def test_a_pasted_list_may_break_anywhere():
    assert read_deals(LISTED.replace("S ", "S\n"), None, Rules()) == DEALS[:1]


def test_a_file_s_deals_are_played_in_order_and_then_the_pack_is_shuffled(tmp_path):
    flags = ("--seats", "random,random,random,random", "--deals", 3, "--record", "out.PBN")
    assert run("hearts", "--deal", "club night.pbn", *flags).returncode == 0
    *given, shuffled = read_deals("out.PBN", None, Rules())
    assert given == DEALS
    assert shuffled not in DEALS


def test_a_match_is_exported_as_pbn():
    save()
    app.run(["export", "1", "match.pbn"])
    [hands] = read_deals("match.pbn", None, Rules())
    assert as_sets(hands) == as_sets(Store().load(1).match.deal.dealt)


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("hearts --deal none.pbn", "cannot read 'none.pbn': No such file"),
        ("hearts --deal bad", "'bad': line 2: HAND 1 has 12 cards"),
        ("hearts --deal huge", "'huge': a file of deals may hold 5 MB"),
        ("hearts --deal bad --board 3", "'bad': there is no board 3"),
        ("hearts --board 3", "needs --deal FILE"),
        ("hearts --players 3 --record a.pbn", "'a.pbn': PBN holds deals of four hands, not 3"),
        ("resume --record a.pbn", "four hands, not 3"),
        ("export 1 a.pbn", "four hands, not 3"),
        ("review bad", "'bad': the record is not JSON"),
        ("review log --line 2", "'log', line 3: this is not a Hearts record"),
    ],
)
def test_an_error_names_the_file(tmp_path, command, complaint):
    save(players=3)
    (tmp_path / "bad").write_text(f"{OTHER}\n{PBN.replace('AKT3', 'AKT')}")
    (tmp_path / "huge").write_text(" " * 5_000_001)
    (tmp_path / "log").write_text("{}\n\n{}\n")
    with pytest.raises(BadInput, match=complaint):
        app.run(command.split())


@pytest.mark.parametrize(
    "command",
    ["war --games 9 --csv", "war --games 9 --plot", "arena easy easy --log", "export 1"],
)
def test_no_output_may_replace_the_saved_matches(command):
    save()
    database = Store().path
    os.link(database, "twin.png")
    for name in (database, "twin.png", f"{database}-wal"):
        with pytest.raises(BadInput, match="holds the saved matches"):
            app.run([*command.split(), str(name)])
    assert Store().load(1)
