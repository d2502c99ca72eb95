"""The table of options, and all that is made from it: words, flags, forms and records."""

import copy
import json
import pickle
import re
from pathlib import Path
from random import Random

import pytest
import typer

from cardtable import Card
from cardtable.cli.rule_flags import with_rule_flags
from cardtable.errors import BadInput
from cardtable.hearts import Rules
from cardtable.hearts.describe import (
    form_data,
    rules_as_flags,
    rules_in_force,
    rules_name,
    values_in_words,
)
from cardtable.hearts.pack import HEARTS
from cardtable.hearts.rules import OPTIONS, PRESETS
from tests.variants import random_table

VARIANTS = [*PRESETS.values(), *(random_table(Random(seed))[0] for seed in range(150))]


@pytest.fixture(scope="module")
def read_flags():
    app, seen = typer.Typer(), []

    @app.command()
    @with_rule_flags()
    def command(rules: Rules) -> None:
        seen.append(rules)

    built = typer.main.get_command(app)

    def read(*flags):
        built(list(flags), standalone_mode=False)
        return seen.pop()

    return read


def test_the_variants_vary_every_option():
    for key in OPTIONS:
        assert len({str(rules[key]) for rules in VARIANTS}) > 1, key


def test_any_rules_survive_flags_json_and_pickling(read_flags):
    for rules in VARIANTS:
        copies = [
            read_flags(*rules_as_flags(rules)),
            Rules.from_dict(json.loads(json.dumps(rules.as_dict()))),
            pickle.loads(pickle.dumps(rules)),
            copy.deepcopy(rules),
            eval(repr(rules)),
        ]
        assert {rules, *copies} == {rules}


def test_values_read_in_any_spelling_and_cannot_be_changed():
    given = {"king of spades": 10, Card.parse("TD"): -10}
    rules = Rules(values=given)
    given.clear()
    assert rules.values == rules["values"] == {"KS": 10, "TD": -10}
    assert rules == Rules(values={"10d": -10, "KS": 10})
    with pytest.raises(TypeError):
        rules.values["KS"] = 0


def test_values_go_on_top_of_a_preset(read_flags):
    rules = read_flags("--rules", "Black-Maria", "--value", " a♠ = 3", "--value", "JD=-5")
    assert rules.values == {"KS": 10, "AS": 3, "JD": -5}


def test_a_preset_keeps_its_target_unless_another_length_is_given():
    assert Rules.preset("spot").target == 500
    assert Rules.preset("spot", deals=2).target is None


@pytest.mark.parametrize(
    ("entry", "why"),
    [("KS", "like KS=10"), ("KS=x", "like KS=10"), ("=3", "not a card"), ("KS=101", "to 100")],
)
def test_a_bad_value_is_refused(read_flags, entry, why):
    with pytest.raises(BadInput, match=f"^--value: .*{why}"):
        read_flags("--value", entry)


def test_an_unknown_key_is_refused():
    with pytest.raises(BadInput, match="no option 'trumps'"):
        Rules.from_dict({"trumps": True})


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (PRESETS["hooligan"], "each heart 1, Q♠ 13, 10♦ -10, 7♣ 7"),
        (PRESETS["spot"], "each heart its rank (J 11, Q 12, K 13, A 14), Q♠ 25"),
        (Rules(values={"AH": 5, "QS": 0}), "A♥ 5, each other heart 1"),
        (Rules(values=dict.fromkeys(HEARTS, 0)), "Q♠ 13"),
        (Rules(jack=True, values={"JD": -5}), "each heart 1, Q♠ 13, J♦ -5"),
    ],
)
def test_values_in_words(rules, words):
    assert values_in_words(rules) == words


def test_the_rules_in_force_leave_out_what_has_no_effect():
    assert rules_in_force(Rules.preset("basic", values={"KS": 10}, moon="subtract", deals=2)) == [
        "Points: each heart 1, K♠ 10, Q♠ 13.",
        "No cards are passed.",
        "The lowest club opens.",
        "Points may fall on the first trick.",
        "Hearts may be led at any time.",
        "A moon scores -36.",
        "The match ends after deal 2; the lowest total wins.",
    ]


def test_rules_are_named_for_their_preset_whatever_the_length():
    assert rules_name(Rules.preset("spot", deals=3)) == "Spot Hearts"
    assert rules_name(Rules.preset("spot", sun=True)) == "Custom"


def test_the_manual_has_every_option_and_preset():
    page = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(--[-\w]+)[^`]*` \| `(\w+)` \|", page, re.MULTILINE)
    assert rows == [(option.flag, key) for key, option in OPTIONS.items()]
    for name, rules in PRESETS.items():
        assert re.search(rf"^\| `{name}` .* {rules.moon_points} \|$", page, re.MULTILINE)


def test_a_form_gets_every_option_and_preset_as_json():
    form = json.loads(json.dumps(form_data()))
    assert [option["key"] for option in form["options"]] == list(Rules().as_dict())
    assert {each["name"]: Rules.from_dict(each["rules"]) for each in form["presets"]} == PRESETS
