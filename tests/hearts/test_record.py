import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.errors import BadInput
from cardtable.hearts import CardNotHeld, Match, MustFollowSuit, Rules
from cardtable.hearts.record import (
    MAX_BYTES,
    to_record,
)
from cardtable.store import read_records
from tests.support import parse_record, random_deal
from tests.variants import random_table

FIXTURE = Path(__file__).parents[1] / "fixtures" / "record-v1.json"
TEXT = FIXTURE.read_text()
CLEAN = json.loads(TEXT)
REWRITTEN = CLEAN | {"version": 2, "rules": Rules.preset("omnibus", deals=3).as_dict()}

JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("2C\ud800"),
    lambda values: st.lists(values, max_size=4) | st.dictionaries(st.text(), values, max_size=2),
    max_leaves=5,
)


def changed(path, value):
    """The bytes of the fixture, with the value at `path` replaced."""
    record = place = json.loads(TEXT)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return json.dumps(record).encode()


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def test_a_record_of_version_1_loads_whole():
    deals, seats = parse_record(FIXTURE.read_bytes())
    assert seats == ["easy", "human", "random"]
    assert deals[0].rules == Rules.preset("omnibus", deals=3)
    assert [deal.scores for deal in deals] == [(0, 7, 9), None]
    assert to_record(deals, seats) == REWRITTEN


def test_a_replayed_match_goes_on_where_it_stopped():
    match = Match.from_deals(parse_record(FIXTURE.read_bytes())[0])
    assert (match.totals, match.waiting_on, match.view(1).deal_number) == ((0, 7, 9), (1,), 2)


@pytest.mark.posix
@given(st.integers(0), st.integers(0, 60))
def test_any_position_survives_the_round_trip(seed, moves):
    rules, players = random_table(Random(seed))
    deal = random_deal(Random(seed), players, rules, moves)
    [loaded], _ = parse_record(json.dumps(to_record([deal], ["easy"] * players)).encode())
    assert vars(loaded) == vars(deal)


def test_a_record_that_cannot_be_read_says_why(tmp_path):
    with pytest.raises(BadInput, match=r"missing\.json.*No such file"):
        list(read_records(tmp_path / "missing.json"))
    with pytest.raises(BadInput, match="directory"):
        list(read_records(tmp_path))


def respelled(spell):
    record = json.loads(TEXT)
    for deal in record["deals"]:
        deal["plays"] = [spell(code) for code in deal["plays"]]
        for key in ("hands", "passes"):
            deal[key] = [[spell(code) for code in cards] for cards in deal[key]]
    return json.dumps(record).encode()


OTHER_WAYS = {
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "CRLF and tabs": json.dumps(CLEAN, indent="\t").replace("\n", "\r\n").encode(),
    "other key order": json.dumps(CLEAN, sort_keys=True).encode(),
    "unknown keys": changed(["comment"], {"by": "me"}),
    "numbers with a point": json.dumps(json.loads(TEXT, parse_int=float)).encode(),
    "lower case": respelled(str.lower),
    "10H": respelled(lambda code: code.replace("T", "10")),
    "stray spaces": respelled(" {} ".format),
    "hands in another order": changed(
        ["deals", 0, "hands", 0], CLEAN["deals"][0]["hands"][0][::-1]
    ),
    "scores left out": changed(["deals", 0, "scores"], None),
    "padded to the limit": TEXT.encode().ljust(MAX_BYTES),
}


@pytest.mark.parametrize("way", OTHER_WAYS)
def test_a_record_saved_another_way_loads_like_a_clean_one(way):
    assert to_record(*parse_record(OTHER_WAYS[way])) == REWRITTEN


def test_seats_of_another_design_are_called_by_their_numbers():
    _, seats = parse_record(changed(["seats"], [{"name": "Ann"}, "Bo"]))
    assert seats == ["HAND 1", "Bo", "HAND 3"]


@pytest.mark.parametrize(
    ("index", "code", "error", "where"),
    [
        (4, "KH", MustFollowSuit, r"^deal 2, trick 2, seat 2 \(HAND 3\), 'KH': "),
        (1, "2C", CardNotHeld, r"^deal 2, trick 1, seat 1 \(HAND 2\), '2C': "),
    ],
)
def test_an_illegal_move_is_named_with_its_deal_trick_and_seat(index, code, error, where):
    with pytest.raises(error, match=where):
        parse_record(changed(["deals", 1, "plays", index], code))


FIRST = CLEAN["deals"][0]
REFUSALS = {
    "not JSON": b"",
    "not JSON: 'utf-8' codec": b'{"format": "\xff"}',
    "not a Hearts record": b"[]",
    r"not a Hearts record.*\$\.format": changed(["format"], "chess"),
    r"not a Hearts record.*\$\.deals\[0\]\.plays": changed(["deals", 0, "plays"], "2C"),
    "version 3; this reads 1 to 2": changed(["version"], 3),
    "no deal": changed(["deals"], []),
    "the pass must be one of": changed(["rules", "pass"], "up"),
    "neither a target nor a number of deals": changed(["rules", "deals"], None),
    "deal 1: 'XX' is not a card": changed(["deals", 0, "hands", 0, 0], "XX"),
    "deal 1: .*Queen of Spades": changed(["deals", 0, "hands", 0, 0], "QS"),
    "deal 1: the pass offset": changed(["deals", 0, "pass_offset"], 3),
    "deal 2: these rules never have a pass offset of 2": changed(["rules", "pass"], "clockwise"),
    r"deal 1, the pass, seat 1 \(HAND 2\)": changed(["deals", 0, "passes", 1], ["QS"]),
    "4 passes for 3 players": changed(["deals", 0, "passes"], [*FIRST["passes"], []]),
    "until everyone has passed": changed(["deals", 0, "passes", 2], []),
    "more plays than cards": changed(["deals", 0, "plays"], [*FIRST["plays"], "2C"]),
    r"the play gives \[0, 7, 9\]": changed(["deals", 0, "scores"], [9, 7, 0]),
    "the play gives none yet": changed(["deals", 1, "scores"], [0, 0, 0]),
    "deal 1 is unfinished": changed(["deals"], CLEAN["deals"][::-1]),
    "another number of hands": changed(["deals", 1, "hands"], []),
    "limit of 5 MB": TEXT.encode().ljust(MAX_BYTES + 1),
    "nested deeper than the limit": b"[" * 1_000_000,
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_bad_record_is_refused_with_its_reason(reason):
    with pytest.raises(BadInput, match=reason):
        parse_record(REFUSALS[reason])


@pytest.mark.posix
def test_a_file_with_no_end_is_refused_at_the_limit():
    with pytest.raises(BadInput, match="limit of 5 MB"):
        list(read_records(Path("/dev/zero")))


@pytest.mark.parametrize("key", CLEAN)
@given(st.data(), JSON_VALUES)
def test_any_value_anywhere_loads_or_is_refused_in_one_line(key, data, value):
    path = data.draw(st.sampled_from([path for path in paths(CLEAN) if path[0] == key]))
    try:
        deals, seats = parse_record(changed(path, value))
    except BadInput as error:
        assert str(error).isprintable() and len(str(error)) < 300
    else:
        assert len(seats) == deals[0].players == 3
