"""The daily deal: the same cards and bots for everyone who shares a store, once a day."""

import hmac
from contextlib import suppress
from datetime import date, timedelta
from itertools import count
from random import Random

from msgspec import Struct

from cardtable.bots.levels import SEARCHER
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.pack import shuffled_hands
from cardtable.runtime.seeds import derive_seed
from cardtable.seats import HUMAN
from cardtable.store import Conflict, SavedMatch, Store
from cardtable.store.dailies import Attempt
from cardtable.store.saved import Change, Member
from cardtable.table.draft import Draft, bot_turn
from cardtable.thinker import Thinker

RULES = Rules.preset("standard", deals=1)
OPPONENTS = ("hard", "hard", "hard")
LEADERS = 10


class Place(Struct, frozen=True):
    """A line of a day's standings. Equal scores share a rank."""

    rank: int
    name: str
    score: int
    is_own: bool


class Standings(Struct, frozen=True):
    """How a day's deal went for those who have finished it."""

    players: int
    mean: float | None
    places: list[Place]
    """The leaders, and the reader wherever they stand."""


def today() -> date:
    """The day by this computer's clock and time zone."""
    return date.today()


def daily_match(secret: bytes, day: date) -> Match:
    """The bots' seed is stored with the match, so it is derived apart from the cards."""

    def derived(purpose: str) -> bytes:
        return hmac.digest(secret, f"{purpose} {day}".encode(), "sha256")

    players = 1 + len(OPPONENTS)
    hands = shuffled_hands(players, Random(derived("cards")))
    return Match(RULES, players, seed=derive_seed(derived("bots")), hands=hands)


def begin(store: Store, person: str, day: date) -> Attempt:
    """Deal a person the day's cards, or find the attempt that they have begun."""
    if attempt := store.dailies.attempt(str(day), person):
        return attempt
    match = daily_match(store.dailies.secret(), day)
    saved = SavedMatch.of(match, (HUMAN, *OPPONENTS), [Member(person, 0)], daily=str(day))
    with suppress(Conflict):  # Another window was quicker.
        store.commit(Change(None, saved)).result()
    store.writer.flush()  # Or a second click would find no attempt, and deal again.
    return begin(store, person, day)


def is_spent(attempt: Attempt | None) -> bool:
    """Whether a person has no card left to play on that day: they have finished, or given up."""
    return attempt is not None and (attempt.score is not None or attempt.match_id is None)


def check_spent(store: Store, person: str, day: date) -> None:
    """Scores tell of the cards, as a moon does, so they are for those who cannot use them."""
    if not is_spent(store.dailies.attempt(str(day), person)):
        raise BadInput("the scores of a daily deal are shown once you have played it")


def standings(store: Store, person: str, day: date) -> Standings:
    """For a person who has played that day."""
    check_spent(store, person, day)
    attempts = store.dailies.finished(str(day))
    scores = [each.score or 0 for each in attempts]
    places = [
        Place(scores.index(score) + 1, each.name, score, each.person == person)
        for at, (each, score) in enumerate(zip(attempts, scores, strict=True))
        if at < LEADERS or each.person == person
    ]
    return Standings(len(scores), sum(scores) / len(scores) if scores else None, places)


def streak(store: Store, person: str, day: date) -> int:
    """How many days' deals in a row a person has finished. `day` itself may be yet to come."""
    finished = store.dailies.days_finished(person)
    last = day if str(day) in finished else day - timedelta(1)
    return next(back for back in count() if str(last - timedelta(back)) not in finished)


def play_as_expert(secret: bytes, day: date) -> int:
    """What `expert` scores in the person's seat of a `daily_match`. This searches."""
    draft = Draft(None, SavedMatch.of(daily_match(secret, day), (SEARCHER, *OPPONENTS)))
    with Thinker() as thinker:
        while turn := bot_turn(draft.saved):
            draft.apply(thinker.move(*turn))
    return draft.match.totals[0]
