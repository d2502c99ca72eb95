"""How a person compares with others: their friends, and those who have chosen to be listed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import product

from msgspec import Struct

from cardtable.store import Store
from cardtable.store.outcomes import Outcome
from cardtable.study.rating import Rating, Ratings


class Rival(Struct):
    """A friend, and in how many finished matches the reader ended ahead of them, or not."""

    name: str
    ahead: int
    behind: int
    tied: int


class RatedPerson(Struct):
    """A line of the standings."""

    name: str
    rating: int
    uncertainty: int
    matches: int
    is_own: bool


class Comparison(Struct):
    """All that a person is told of how they compare."""

    rating: Rating | None
    rivals: list[Rival]
    is_listed: bool
    standings: list[RatedPerson]


def comparison(store: Store, person: str) -> Comparison:
    """The standings go by the least that each rating may be, so one lucky match tops nothing."""
    listed = store.people.listed()
    ratings = Ratings(outcomes := store.outcomes.around([person, *listed]))
    standings = [
        RatedPerson(name, rating.rating, rating.uncertainty, rating.matches, each == person)
        for each, name in listed.items()
        if (rating := ratings.of(each))
    ]
    standings.sort(key=lambda each: each.uncertainty - each.rating)
    return Comparison(ratings.of(person), _rivals(outcomes, person), person in listed, standings)


def _rivals(outcomes: Iterable[Outcome], person: str) -> list[Rival]:
    """The most played first, by the names that they last had at a table. Who leaves is behind."""
    names, records = {}, defaultdict[str, Counter[int]](Counter)
    for outcome in (each for each in outcomes if each.is_over):
        totals = outcome.standing.totals
        for own, other in product(outcome.entrants, repeat=2):
            is_team = any(own.seat in team and other.seat in team for team in outcome.teams)
            if own.person == person and not is_team:
                ours, theirs = ((it.has_left, totals[it.seat]) for it in (own, other))
                records[other.person][(ours < theirs) - (ours > theirs)] += 1
                names[other.person] = other.name
    rivals = [Rival(names[each], count[1], count[-1], count[0]) for each, count in records.items()]
    return sorted(rivals, key=lambda each: -(each.ahead + each.behind + each.tied))
