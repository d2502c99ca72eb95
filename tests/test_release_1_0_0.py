"""What was written against release 1.0.0, or by it, still works. See `fixtures/1.0.0/`."""

import ast
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from cardtable import Player, War, coach
from cardtable.hearts import Match, Rules
from cardtable.hearts.record import to_record
from cardtable.seats.protocol import read_request, write_request
from cardtable.war import simulate
from tests.support import parse_record
from tests.test_surface import call, members, surface

RELEASE = Path(__file__).parent / "fixtures" / "1.0.0"


def lines(name):
    return (RELEASE / name).read_text().splitlines()


def parameters(line):
    """The parameters in a line of the surface, each as its name, its kind and its default."""
    if "(" not in line:
        return []
    spec = ast.parse(f"def f{line[line.index('(') :]}: ...").body[0].args
    placed = [*spec.posonlyargs, *spec.args]
    defaults = [None] * (len(placed) - len(spec.defaults)) + spec.defaults
    rows = [(each, at, defaults[at]) for at, each in enumerate(placed)]
    rows += [
        (each, "keyword", default)
        for each, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True)
    ]
    rows += [(each, "rest", ast.Constant(())) for each in (spec.vararg, spec.kwarg) if each]
    return [(each.arg, kind, default and ast.unparse(default)) for each, kind, default in rows]


def keeps(old, new):
    """Whether `new` is `old`, with nothing but optional arguments or further flags added."""
    if old.startswith("cardtable "):
        return new.split()[:3] == old.split()[:3] and set(old.split()) <= set(new.split())
    if old.partition("(")[:2] != new.partition("(")[:2]:
        return False
    before, after = set(parameters(old)), set(parameters(new))
    return before <= after and all(default for _, _, default in after - before)


def test_every_released_name_call_and_flag_is_kept():
    now = list(surface())
    assert [old for old in lines("surface.txt") if not any(keeps(old, new) for new in now)] == []


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("f(a, b=1, c=2, *, d=3, e=4)", True),
        ("f(a, b=1, *, d=3, e)", False),
        ("f(a, c=2, b=1, *, d=3)", False),
        ("f(a, b=2, *, d=3)", False),
        ("f(a, *, b=1, d=3)", False),
        ("f(a, b=1)", False),
        ("f", False),
    ],
)
def test_a_call_may_only_gain_optional_arguments(new, is_kept):
    assert keeps("f(a, b=1, *, d=3)", new) == is_kept


def test_the_attributes_that_the_docs_used_are_kept():
    match, game, summary = Match(seed=1), War(seed=1), simulate(10, seed=1, jobs=1)
    used = [
        (match, "deals rules players seed"),
        (match.deal, "hands plays players rules pass_offset dealt passes points taken"),
        (Player(), "name"),
        (game, "hands rounds wars result"),
        (game.play_round(), "laid face_up wars winner sizes ran_out"),
        (game.play(), "outcome rounds wars cycle_length"),
        (summary, "games seed rules outcomes outcome_shares mean_rounds median_rounds mean_wars"),
        (summary, "wars wars_in_a_row win_by_aces finished_by_aces shortest endless"),
        (summary, "games_per_second"),
        (summary.rounds, "mean percentiles sd most"),
        (summary.longest, "seed rounds cycle_length command"),
    ]
    for thing, names in used:
        assert [name for name in names.split() if not hasattr(thing, name)] == []


def test_the_coach_is_called_and_read_as_the_docs_showed():
    assert keeps("f(view)", f"f{call(coach.hint)}")
    assert keeps("f(deals, seat, *, only=None, progress=None)", f"f{call(coach.review)}")
    assert {".options", ".reason", ".cards"} <= set(members(coach.Hint))
    assert {".cards", ".points"} <= set(members(coach.Option))
    assert {".view", ".chosen", ".better", ".loss", ".reason"} <= set(members(coach.Mistake))


@pytest.mark.parametrize("line", lines("records.jsonl"), ids=["three", "four", "five"])
def test_a_record_loads_whole(line):
    check_record(json.loads(line), to_record(*parse_record(line.encode())))


def check_record(old, new):
    assert old["rules"].items() <= new["rules"].items()
    assert (old["seats"], old["deals"]) == (new["seats"], new["deals"])


def test_a_seed_gives_the_same_deals_and_a_bot_the_same_requests():
    released = iter(lines("requests.jsonl"))
    for record in map(json.loads, lines("records.jsonl")):
        players = len(record["seats"])
        match = Match(Rules.from_dict(record["rules"]), players, seed=players)
        while not match.is_over:
            if match.deal.is_over:
                match.next_deal()
            view = match.view(seat := match.waiting_on[0])
            if seat == 0:
                check_request(next(released), view)
            if view.ask == "pass":
                match.pass_cards(seat, Random(view.seed).sample(view.legal, 3))
            else:
                match.play(seat, Random(view.seed).choice(view.legal))
        check_record(record, to_record(match.deals, record["seats"]))
    assert next(released, None) is None


def check_request(released, view):
    """Today's request has all that the released one had, and that one still reads."""
    old, new = json.loads(released), json.loads(write_request(view))
    assert old.pop("rules").items() <= new["rules"].items()
    assert old.items() <= new.items()
    assert replace(read_request(released.encode()), opener=view.opener) == view
