from collections import Counter

import pytest

from cardtable.arena.contest import FIRST
from cardtable.hearts import Rules
from tests.arena.contests import contest_of as contest

EVERY_TABLE = pytest.mark.parametrize("players", [3, 4, 5, 6])


@EVERY_TABLE
@pytest.mark.parametrize("solo", [False, True])
def test_the_first_bot_holds_every_hand_once(players, solo):
    for number in range(1, 60):
        seatings = contest(players, solo=solo).seatings(number)
        assert [sides.count(FIRST) for sides in zip(*seatings, strict=True)] == [1] * players
        shares = sorted(seating.count(FIRST) for seating in seatings)
        assert shares == ([1] * players if solo else [players // 2, (players + 1) // 2])


@pytest.mark.parametrize(("players", "splits"), [(3, 3), (4, 3), (5, 10), (6, 10)])
def test_every_split_meets_every_pass_equally_often(players, splits):
    arena = contest(players)
    rounds = [
        (frozenset(arena.seatings(number)), arena.start(number).deal.pass_offset)
        for number in range(1, 2 * splits * players + 1)
    ]
    assert list(Counter(rounds).values()) == [2] * splits * players
    assert tuple(offset for _, offset in rounds[:players]) == arena.rules.pass_offsets(players)
    assert len({split for split, _ in rounds[:players]}) == 1


def test_each_bot_is_one_team_of_partners():
    arena = contest(rules=Rules.preset("partners"))
    assert all(arena.seatings(number) == [(0, 1, 0, 1), (1, 0, 1, 0)] for number in range(1, 20))


def test_the_opening_after_the_dealer_goes_round():
    arena = contest(3, rules=Rules.preset("black-maria"))
    assert [arena.start(number).deal.opener for number in range(1, 5)] == [0, 1, 2, 0]


def test_matches_take_the_splits_in_turn():
    arena = contest(whole_matches=True)
    assert len({frozenset(arena.seatings(number)) for number in (1, 2, 3)}) == 3


def test_neighbouring_seeds_share_no_deal():
    deals = {contest(seed=seed).start(n).deal.dealt for seed in range(5) for n in range(1, 6)}
    assert len(deals) == 25
