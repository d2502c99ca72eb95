from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from cardtable.arena.round_robin import schedule
from cardtable.seats import Bot
from tests.arena.contests import contest_of


@pytest.mark.parametrize("entries", [2, 3, 4, 7, 30])
def test_nobody_has_two_pairings_in_a_round(entries):
    pairs = list(combinations(range(entries), 2))
    busy = {(schedule.round_of(*pair, entries), entry) for pair in pairs for entry in pair}
    assert len(busy) == 2 * len(pairs)
    assert len({number for number, _ in busy}) == entries - 1 + entries % 2


def test_every_deal_is_played_once_in_one_order_with_few_bots_kept():
    bots, usual = [Bot("easy", f"{n:02}") for n in range(13)], contest_of()

    def plan(seconds):
        chunks = list(
            schedule.chunks(bots, 60, lambda *pair: replace(usual, bots=pair), lambda _: seconds)
        )
        for stretches, kept in chunks:
            assert {bot.key for each in stretches for bot in each.contest.bots} <= kept
            assert len(kept) <= schedule.RESIDENTS + 1
        stretches = [stretch for chunk in chunks for stretch in chunk.stretches]
        return len(chunks), [(each.contest.names, n) for each in stretches for n in each.numbers]

    (few, order), (many, same) = plan(0.001), plan(2)
    assert few < many and order == same and len(set(order)) == len(order)
    assert len({names for names, _ in order[: 50 * 78]}) == 78, "all meet before any goes on"
    pairs = combinations([bot.name for bot in bots], 2)
    assert Counter(names for names, _ in order) == dict.fromkeys(pairs, 60)
