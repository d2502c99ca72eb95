"""The sets of rules that a person has saved under names of their own."""

import json
from collections.abc import Collection
from itertools import count
from sqlite3 import Connection
from typing import Literal

from cardtable.errors import BadInput, quote
from cardtable.hearts import Rules
from cardtable.store.database import Database

MAX_RULE_SETS = 100

IfTaken = Literal["refuse", "replace", "keep both"]


class NameTaken(BadInput):
    """The person has other rules under that name."""


class RuleSets:
    """A set is JSON, with a `preset` and the `changes` to it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, person: str) -> dict[str, str]:
        """A person's sets by their names, oldest first."""
        with self._database.reading() as db:
            return _sets(db, person)

    def names(self, person: str) -> dict[Rules, str]:
        """What a person calls each of the rules that they have saved."""
        with self._database.reading() as db:
            forms = {name: json.loads(text) for name, text in _sets(db, person).items()}
            return {
                Rules.from_dict(it["changes"], it["preset"]): name for name, it in forms.items()
            }

    def save(self, person: str, name: str, rules: str, if_taken: IfTaken) -> None:
        """Keep a set."""
        with self._database.writing() as db:
            if name not in (sets := _sets(db, person)) and len(sets) >= MAX_RULE_SETS:
                raise BadInput(f"a person is limited to {MAX_RULE_SETS} sets of rules")
            _save(db, person, name, rules, if_taken)

    def delete(self, person: str, name: str) -> None:
        """Forget a set, if it is there."""
        with self._database.writing() as db:
            db.execute("DELETE FROM rule_sets WHERE person = ? AND name = ?", (person, name))


def move_rule_sets(db: Connection, old: str, new: str) -> None:
    """Give `new` the sets of `old` too."""
    for name, rules in _sets(db, old).items():
        _save(db, new, name, rules, "keep both")


def _sets(db: Connection, person: str) -> dict[str, str]:
    query = "SELECT name, rules FROM rule_sets WHERE person = ? ORDER BY id"
    return dict(db.execute(query, (person,)).fetchall())


def _save(db: Connection, person: str, name: str, rules: str, if_taken: IfTaken) -> None:
    if (sets := _sets(db, person)).get(name, rules) != rules:
        if if_taken == "refuse":
            raise NameTaken(f"you have other rules called {quote(name)}")
        if if_taken == "keep both":
            name = _free_name(name, sets)
    db.execute(
        "REPLACE INTO rule_sets (person, name, rules) VALUES (?, ?, ?)", (person, name, rules)
    )


def _free_name(name: str, taken: Collection[str]) -> str:
    return next(each for number in count(2) if (each := f"{name} ({number})") not in taken)
