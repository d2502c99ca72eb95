"""The tables that training meets: every size and switch, early and late in a match."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from cardtable.engine.scoring import sides
from cardtable.engine.state import State, States, empty_state, stack
from cardtable.errors import BadInput
from cardtable.hearts.pack import PACKS
from cardtable.hearts.rules import PRESETS, Rules
from cardtable.model.match import ignore_match
from cardtable.model.weights import HOUSE, folder_for

TABLES = 40_000  # drawn once for a run; each deal is played at one of them

# The share of tables that have each feature.
CLASSIC_SEATS = {3: 0.1, 4: 0.8, 5: 0.1}
SWITCHES = {"safe_first_trick": 0.88, "break_hearts": 0.88, "queen_breaks": 0.8, "jack": 0.1}
MOON_ADDS = 0.88
LATE_IN_A_MATCH = 0.2
FIXED_LENGTH = 0.15  # of those late in a match

HOUSE_TABLES = {
    ("partners", 4): 0.26,
    ("black-maria", 3): 0.14,
    ("black-maria", 4): 0.05,
    ("spot", 4): 0.13,
    ("hooligan", 4): 0.12,
    ("standard", 6): 0.1,
    (None, None): 0.2,  # any size, with a few house rules
}
HOUSE_RULES: dict[str, list[Any]] = {
    "pass_size": [1, 2, 4, 5],
    "opening": ["any-club", "after-dealer"],
    "forced_queen": [False],
    "moon": ["best", "none"],
    "sun": [True],
    "clean_bonus": [True],
    "partners": [True],
}
ONE_HOUSE_RULE = 0.2  # the chance of each, at a table that mixes them
ODD_VALUES = [-10, -5, 0, 2, 3, 5, 7, 10, 13, 20]

Table = tuple[Rules, int]


def classic_table(rng: Random) -> Table:
    """The classic game, with any of its switches."""
    switches: dict[str, Any] = {name: rng.random() < share for name, share in SWITCHES.items()}
    moon = "add" if rng.random() < MOON_ADDS else "subtract"
    return Rules(moon=moon, **switches), _one_of(rng, CLASSIC_SEATS)


def house_table(rng: Random) -> Table:
    """A preset at its usual size of table, or any rules for which the house weights play."""
    preset, players = _one_of(rng, HOUSE_TABLES)
    if preset and players:
        return PRESETS[preset], players
    while True:
        players = rng.choice([3, 4, 4, 4, 5, 6])
        changes = {
            name: rng.choice(ways)
            for name, ways in HOUSE_RULES.items()
            if rng.random() < ONE_HOUSE_RULE
        }
        odd_cards = rng.sample(PACKS[players], rng.choice([0, 0, 1, 2, 3, 5]))
        values = dict(rng.choice(list(PRESETS.values())).values)
        values |= {card.code: rng.choice(ODD_VALUES) for card in odd_cards}
        try:
            rules = replace(classic_table(rng)[0], values=values, **changes)
            rules.check_table(players)
        except BadInput:
            continue
        if folder_for(rules, players) == HOUSE:
            return rules, players


def draw_tables(draw_table: Callable[[Random], Table], seed: int) -> States:
    """Empty tables, each with its rules, its pass and its place in a match."""
    rng, tables = Random(seed), []
    for _ in range(TABLES):
        rules, players = draw_table(rng)
        state = empty_state(rules, players, rng.randrange(players))
        if rng.random() < LATE_IN_A_MATCH:
            _draw_match(state, rng)
        elif rng.random() < 0.5:  # Under some rules a match is so short that it always counts.
            ignore_match(state)
        tables.append(state)
    return stack(tables)


def _draw_match(state: State, rng: Random) -> None:
    """The totals of a match that is nearing its end, close or not."""
    highest, spread = 101 - int(60 * rng.random() ** 2), rng.randrange(10, 100)
    shares = [highest - rng.randrange(spread) for _ in range(sides(state))]
    shares[rng.randrange(len(shares))] = highest
    for seat in range(state.players):
        state.totals[seat] = shares[seat % len(shares)] * state.target // 100
    if rng.random() < FIXED_LENGTH:
        state.target, state.reset_to, state.deals_left = 0, 0, 1 + int(6 * rng.random() ** 2)


def _one_of(rng: Random, shares: dict[Any, float]) -> Any:
    return rng.choices(list(shares), list(shares.values()))[0]
