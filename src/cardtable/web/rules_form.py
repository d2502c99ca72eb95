"""The rules as a browser meets them: the form that sets them, and the words for those in force."""

from functools import lru_cache
from typing import Any

from msgspec import Struct, field

from cardtable.bots.levels import LEVELS
from cardtable.cards import PACK
from cardtable.hearts import Rules
from cardtable.hearts.describe import form_data, nearest_preset, rules_in_force, rules_name
from cardtable.hearts.pack import DEFAULT_PLAYERS
from cardtable.hearts.rules import DEFAULT_TARGET, OPTIONS
from cardtable.hearts.values import USUAL_VALUES
from cardtable.runtime.text import counted

USUAL_PRESET = "standard"
USUAL_DEALS = 4


class RulesForm(Struct, frozen=True):
    """A size of table, a preset, and changes to it by the options' keys."""

    players: int = DEFAULT_PLAYERS
    preset: str = USUAL_PRESET
    changes: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rules().check_table(self.players)

    def rules(self) -> Rules:
        """The preset, with the changes made."""
        return Rules.from_dict(self.changes, self.preset)


def blank_form() -> dict[str, Any]:
    """All that the set-up dialog offers. `lengths` are the options that can end a match."""
    form = form_data()
    form["presets"].sort(key=lambda preset: preset["name"] != USUAL_PRESET)
    return form | {"levels": LEVELS, "lengths": {"target": DEFAULT_TARGET, "deals": USUAL_DEALS}}


@lru_cache
def describe(rules: Rules, players: int) -> dict[str, Any]:
    """What the page needs in order to show these rules, and to play by them."""
    options = rules.as_dict()
    deals, target = rules.deals or 0, rules.target or 0
    return {
        "name": rules_name(rules),
        "length": counted(deals, "deal") if deals else f"to {counted(target, 'point')}",
        "sentences": rules_in_force(rules),
        "pass_size": rules.pass_size,
        "teams": sorted({rules.team(seat) for seat in range(players)}),
        "marked_values": _marked_values(rules),
        "form": _as_form(rules, players),
        "unused": [key for key, option in OPTIONS.items() if option.is_unused(options)],
    }


def _marked_values(rules: Rules) -> dict[str, int]:
    """The values that a player of the classic game would not expect."""
    costs = {card: rules.points(card) for card in PACK}
    return {card.code: cost for card, cost in costs.items() if cost != USUAL_VALUES.get(card, 0)}


def _as_form(rules: Rules, players: int) -> dict[str, Any]:
    preset, changes = nearest_preset(rules)
    return {"players": players, "preset": preset, "changes": changes}
