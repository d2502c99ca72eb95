"""Who meets whom on which deals, and in what order the workers get to it.

As in a duplicate teams event, each entry meets one other in a *round*. All the pairings of a round
play the same deals, and the next round has new ones. So every entry holds the same cards, and yet
no entry's luck with one deal is counted once for each opponent.
"""

from collections.abc import Callable, Iterator, Sequence

from cardtable.arena.contest import Contest
from cardtable.arena.play import BLOCK_DEALS, Chunk, Stretch
from cardtable.seats import Bot

RESIDENTS = 5
"""How many entries a worker keeps running while the others visit them, one at a time.

Starting an entry takes as long as dozens of its deals, and keeping all would take too much memory.
"""
CHUNK_SECONDS = 10.0
"""Long enough for a visit of simple entries, so that only one worker has to start the visitor."""
AT_ONCE_SECONDS = 30.0
"""Slower bots gain nothing from many deals at once, and might take too long over so many moves."""


def round_of(first: int, second: int, entries: int) -> int:
    """The round, from 0, in which entry `first` meets the later entry `second`.

    This is the circle method. With an odd number of entries, each sits out one round.
    """
    rounds = entries if entries % 2 else entries - 1
    return (first + (first if second == rounds else second)) % rounds


def chunks(
    bots: Sequence[Bot],
    deals: int,
    contest_of: Callable[[Bot, Bot], Contest | None],
    seconds_a_deal: Callable[[Contest], float],
) -> Iterator[Chunk]:
    """Each pairing's `deals`, always in one order, in chunks that end after `CHUNK_SECONDS`.

    Every pairing plays one block of deals before any plays more, so that a stopped run has met all.
    `contest_of` gives `None` for a pairing that is no longer to be played.
    """
    for offsets, residents, visitor in _visits(len(bots), deals):
        kept = {bots[index].key for index in (*residents, visitor)}
        stretches: list[Stretch] = []
        seconds = 0.0
        for resident in range(residents.start, min(residents.stop, visitor)):
            if not (contest := contest_of(bots[resident], bots[visitor])):
                continue
            start = round_of(resident, visitor, len(bots)) * deals + 1
            numbers = range(start + offsets.start, start + offsets.stop)
            needed = len(numbers) * seconds_a_deal(contest)
            stretches.append(Stretch(contest, numbers, at_once=needed < AT_ONCE_SECONDS))
            if (seconds := seconds + needed) >= CHUNK_SECONDS:
                yield Chunk(stretches, kept)
                stretches, seconds = [], 0.0
        if stretches:
            yield Chunk(stretches, kept)


def _visits(entries: int, deals: int) -> Iterator[tuple[range, range, int]]:
    """Which of each pairing's deals are played, which entries are residents, and who visits."""
    for offsets in _batches(deals, BLOCK_DEALS):
        for residents in _batches(entries, RESIDENTS):
            for visitor in range(residents.start + 1, entries):
                yield offsets, residents, visitor


def _batches(count: int, size: int) -> Iterator[range]:
    return (range(count)[start : start + size] for start in range(0, count, size))
