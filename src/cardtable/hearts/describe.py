"""Rules put into words, into the flags of a command, and into the data for a form."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from cardtable.cards import PACK, display_order, short_name
from cardtable.hearts.options import Choice, Option
from cardtable.hearts.pack import HEARTS, PACKS
from cardtable.hearts.passing import MOST_STEPS, STEPS, Passing
from cardtable.hearts.rules import NAMED_PRESETS, OPTIONS, PRESETS, Rules

_PASS_SIZES = {1: "one card", 2: "two cards", 3: "three cards", 4: "four cards", 5: "five cards"}
_FORM_KEYS = ("key", "flag", "default", "label", "help", "limits", "unused_when")


def rules_in_force(rules: Rules) -> list[str]:
    """A sentence for each rule that has an effect, the cards' values first."""
    values = rules.as_dict()
    sentences = (
        option.sentence(values[key]).format(moon=rules.moon_points)
        for key, option in OPTIONS.items()
        if option.is_stated and not option.is_unused(values)
    )
    return [f"Points: {values_in_words(rules)}.", *filter(None, sentences)]


def values_in_words(rules: Rules) -> str:
    """What the cards cost: "each heart 1, Q♠ 13"."""
    costs = {card: rules.points(card) for card in sorted(PACK, key=display_order)}
    hearts = [costs[card] for card in HEARTS]
    commonest = max(sorted(hearts), key=hearts.count)
    flat, ranked = dict.fromkeys(HEARTS, commonest), {card: card.rank for card in HEARTS}
    usual = max(flat, ranked, key=lambda way: len(way.items() & costs.items()))
    odd = [card for card, cost in costs.items() if cost != usual.get(card, 0)]
    parts = [f"{short_name(card)} {costs[card]}" for card in odd]
    each = "each heart" if HEARTS.isdisjoint(odd) else "each other heart"
    if usual is ranked or commonest:
        cost = "its rank (J 11, Q 12, K 13, A 14)" if usual is ranked else commonest
        parts.insert(0 if HEARTS.isdisjoint(odd) else len(parts), f"{each} {cost}")
    return ", ".join(parts)


def pass_in_words(rules: Rules) -> str:
    """The size of a pass: "three cards"."""
    return _PASS_SIZES[rules.pass_size]


def rules_name(rules: Rules) -> str:
    """The label of the preset that these rules are, the match's length aside, or "Custom"."""
    labels = {preset.rules.for_deals(1): preset.label for preset in NAMED_PRESETS.values()}
    return labels.get(rules.for_deals(1), "Custom") if rules.reset_to is None else "Custom"


def nearest_preset(rules: Rules) -> tuple[str, dict[str, Any]]:
    """The preset that takes the fewest changes to give these rules, and those changes by key."""

    def changes(preset: Rules) -> dict[str, Any]:
        values = {code: n for code, n in rules.values.items() if n != preset.values.get(code)}
        given = rules.as_dict() | {"values": values or None}
        return {key: value for key, value in given.items() if value not in (preset[key], None)}

    # No change takes a card out of a preset's values.
    ways = {
        name: changes(preset)
        for name, preset in PRESETS.items()
        if set(preset.values) <= set(rules.values)
    }
    return min(ways.items(), key=lambda way: len(way[1]) + len(way[1].get("values", ())))


def rules_as_flags(rules: Rules, deals_flag: str = OPTIONS["deals"].flag) -> list[str]:
    """The shortest command line for these rules: a preset, and what differs from it."""
    options = OPTIONS | {"deals": replace(OPTIONS["deals"], flag=deals_flag)}
    name, changes = nearest_preset(rules)
    words = (word for key, value in changes.items() for word in options[key].arguments(value))
    return ["--rules", name, *words]


def form_data() -> dict[str, Any]:
    """What a form needs in order to offer every table, preset and option, ready for JSON."""
    return {
        "players": list(PACKS),
        "presets": [
            {"name": name} | preset._asdict() | {"rules": preset.rules.as_dict()}
            for name, preset in NAMED_PRESETS.items()
        ],
        "options": [_form_field(option) for option in OPTIONS.values()],
    }


def _form_field(option: Option) -> dict[str, Any]:
    data = {key: value for key, value in asdict(option).items() if key in _FORM_KEYS}
    if isinstance(option, Choice):
        data["choices"] = {word: way.label for word, way in option.ways.items()}
    if isinstance(option, Passing):
        data["steps"] = {word: step.label for word, step in STEPS.items()}
        data["most_steps"] = MOST_STEPS
    if isinstance(option.default, Mapping):
        data["default"] = dict(option.default)
    return data | {"kind": option.kind}
