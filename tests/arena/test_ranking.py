from itertools import combinations
from random import Random

import pytest

from cardtable.arena import Pairing
from cardtable.arena.round_robin.ranking import rank


def pairing(first, second, margin, ci95=1.0):
    return Pairing(first=first, second=second, deals=50, margin=margin, ci95=ci95)


@pytest.mark.parametrize(
    ("margin", "ci95", "ranks", "clear"),
    [
        (1.1, 1, [1, 2], True),
        (0.9, 1, [1, 2], False),
        (9, None, [1, 2], False),
        (0, 0, [1, 1], False),
    ],
)
def test_two_entries_are_judged_as_in_the_arena(margin, ci95, ranks, clear):
    first, second = rank("ab", [pairing("a", "b", margin, ci95)])
    assert (first.margin, first.ci95, second.margin) == (margin, ci95, -margin)
    assert [first.rank, second.rank] == ranks
    assert (first.clear_of_next, second.clear_of_next) == (clear, None)


def test_an_unfinished_tournament_allows_for_whom_each_has_met():
    """So far b has lost to the best, and c has beaten the worst; but b has beaten c."""
    standings = rank("edcba", [pairing("a", "b", 9), pairing("b", "c", 1), pairing("c", "d", 9)])
    assert [each.name for each in standings] == list("abcde")
    assert (standings[-1].rank, standings[-1].fault) == (None, None)


def test_intervals_and_leads_are_right_95_times_in_100():
    rng, covered, falsely_clear = Random(1), 0, 0
    for _ in range(1000):
        gaps = {pair: 0 if pair == ("a", "b") else 50 for pair in combinations("abc", 2)}
        pairings = [pairing(*pair, rng.gauss(gap, 1), 1.96) for pair, gap in gaps.items()]
        top, second, last = rank("abc", pairings)
        covered += abs(last.margin + 50) < last.ci95
        falsely_clear += top.clear_of_next
        assert second.clear_of_next
    assert 930 < covered < 970 and 30 < falsely_clear < 70
