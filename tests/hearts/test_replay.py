"""Rebuilding deals and matches from their moves, and the records of house rules."""

import json
from pathlib import Path
from random import Random

import pytest

from cardtable.errors import BadInput, Notice
from cardtable.hearts import Match, OutOfTurn, Rules
from cardtable.hearts.record import match_from_record, to_record
from cardtable.hearts.replay import choices
from cardtable.hearts.rules import OPTIONS
from tests.support import move_at_random, random_deal
from tests.variants import after_a_sun, play_out, random_table


def some_match(seed):
    """Up to three deals under any rules, the last of them unfinished."""
    rng = Random(seed)
    match = Match(*random_table(rng), seed=seed)
    while len(match.deals) < 3 and play_out(match.deal, rng) and not match.is_over:
        match.next_deal()
    if not match.is_over:
        move_at_random(match.deal, rng)
    return match


def record_of(match):
    return json.loads(json.dumps(to_record(match.deals, [], match.starting_totals)))


@pytest.mark.parametrize("seed", range(30))
def test_any_match_comes_back_from_its_record(seed):
    match = some_match(seed)
    loaded, _ = match_from_record(record_of(match), seed=seed)
    assert (loaded.sheet, loaded.view(0), loaded.winners) == (
        match.sheet,
        match.view(0),
        match.winners,
    )


def test_a_record_is_version_2_with_every_option():
    record = record_of(Match())
    assert (record["version"], len(record["rules"])) == (2, len(OPTIONS))
    assert "opener" not in record["deals"][0]


def test_a_record_of_version_2_loads_and_is_written_again_as_it_was():
    record = json.loads((Path(__file__).parents[1] / "fixtures/record-v2.json").read_text())
    match, _ = match_from_record(record)
    assert match.rules == Rules.preset("black-maria", pass_size=2, reset_to=50)
    assert [deal.opener for deal in match.deals] == [0, 1]
    assert record_of(match) == record


def test_a_record_has_the_opener_after_the_dealer_and_needs_it():
    match = Match(Rules.preset("black-maria"))
    play_out(match.deal, Random(1))
    match.next_deal()
    record = record_of(match)
    assert [deal["opener"] for deal in record["deals"]] == [0, 1]
    del record["deals"][1]["opener"]
    with pytest.raises(BadInput, match="deal 2: the opener is missing"):
        match_from_record(record)


def test_a_record_has_the_scores_that_the_better_moon_gave():
    record = record_of(after_a_sun((60, 80, 20, 30), moon="best"))
    assert record["deals"][0]["scores"] == [-26, 0, 0, 0]
    assert match_from_record(record)[0].totals == (34, 80, 20, 30)
    del record["starting_totals"]
    with pytest.raises(BadInput, match=r"the play gives \[0, 26, 26, 26\]"):
        match_from_record(record)


@pytest.mark.parametrize("key", ["trumps", "sun"])
def test_a_key_that_the_version_has_not_gets_a_notice(key):
    record = record_of(Match()) | {"version": 1}
    record["rules"] = {k: record["rules"][k] for k in OPTIONS if OPTIONS[k].since == 1} | {
        key: True
    }
    with pytest.warns(Notice, match=key):
        match, _ = match_from_record(record)
    assert match.rules == Rules()


@pytest.mark.parametrize(
    ("totals", "why"), [([1, 2], "2 totals for 4"), ([1, 2, 3, 2], "partners share one total")]
)
def test_totals_that_the_table_cannot_have_are_refused(totals, why):
    with pytest.raises(BadInput, match=why):
        match_from_record(record_of(Match(Rules(partners=True))) | {"starting_totals": totals})


def test_no_deals_and_deals_past_the_end_make_no_match():
    with pytest.raises(BadInput, match="needs a deal"):
        Match.from_deals([])
    deal = random_deal(Random(1), rules=Rules(deals=1), moves=60)
    with pytest.raises(OutOfTurn, match="deal 2: the match is over"):
        Match.from_deals([deal, deal])


def test_a_copy_and_a_rebuilt_match_go_their_own_way():
    match = Match(seed=1)
    for other in match.copy(), Match.from_deals(match.deals):
        play_out(other.deal, Random(1))
        other.next_deal()
    assert (len(match.deals), match.deal.plays, match.sheet) == (1, (), ())


def test_later_hands_are_dealt_before_any_shuffle_and_checked_at_once():
    hands = Match(seed=2).deal.dealt
    match = Match(seed=1, later_hands=[hands])
    for _ in range(2):
        play_out(match.deal, Random(1))
        match.next_deal()
    assert [deal.dealt == hands for deal in match.deals] == [False, True, False]
    with pytest.raises(BadInput, match="deal 2: the deal has 4 hands for 3 players"):
        Match(players=3, later_hands=[hands])


def test_the_choices_of_a_seat_are_the_views_that_it_had():
    rng = Random(1)
    deal, seen = random_deal(rng, 3, Rules.preset("black-maria", pass_size=2)), []
    while not deal.is_over:
        if deal.waiting_on[0] == 1 and len(deal.legal(1)) > 1:
            seen.append(deal.view(1))
        move_at_random(deal, rng)
    turns = list(choices(deal, 1))
    assert [turn.before.view(1) for turn in turns] == seen
    assert set(turns[0].cards) == set(deal.passes[1])
