"""How a daily deal went: the person's score beside `expert`'s and the other players'."""

import sys
from datetime import date
from functools import partial

from rich.text import Text

from cardtable.bots.levels import SEARCHER
from cardtable.runtime.text import counted, printable
from cardtable.store import Store
from cardtable.store.saved import HOST
from cardtable.study import daily
from cardtable.thinker import Thinker


def daily_results(store: Store, day: date) -> list[Text]:
    """For the host, who has played that day. `expert` plays the cards now, if it has not."""
    standings = daily.standings(store, HOST, day)
    own = next((place for place in standings.places if place.is_own), None)
    yours = f"You scored {own.score}" if own else "You deleted your deal before its end"
    lines = [
        Text(f"THE DAILY DEAL of {day}", "bold"),
        Text(f"{yours}. In your seat, {SEARCHER} scored {_expert_score(store, day)}."),
    ]
    if standings.players > bool(own):
        lines.append(
            Text(f"{counted(standings.players, 'player')}, {standings.mean:.1f} on average:")
        )
        lines += map(_line, standings.places)
    if streak := daily.streak(store, HOST, daily.today()):
        lines.append(Text(f"Your streak: {counted(streak, 'day')}."))
    return [*lines, Text("There is a new deal every day, at midnight.", "dim")]


def _line(place: daily.Place) -> Text:
    name = "You" if place.is_own else printable(place.name) or "A guest"
    return Text(f"{place.rank:>4}. {place.score:>2}  {name}", "bold" if place.is_own else "")


def _expert_score(store: Store, day: date) -> int:
    if (score := store.dailies.expert_score(str(day))) is not None:
        return score
    thinker = Thinker()
    thinker.say = partial(print, file=sys.stderr)
    thinker.wait()
    score = daily.play_as_expert(store.dailies.secret(), day)
    return store.dailies.keep_expert_score(str(day), score)
