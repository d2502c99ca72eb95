"""The rules as a page meets them: the set-up dialog's choices, and words for those in force."""

from functools import lru_cache

import msgspec

from cardtable.bots.levels import LEVELS
from cardtable.cards import PACK
from cardtable.hearts import Rules
from cardtable.hearts.describe import form_data, nearest_preset, rules_in_force, rules_name
from cardtable.hearts.rules import DEFAULT_TARGET, OPTIONS
from cardtable.hearts.values import USUAL_VALUES
from cardtable.runtime.text import counted
from cardtable.web.wire import table as wire
from cardtable.web.wire.forms import USUAL_PRESET
from cardtable.web.wire.pages import SetupChoices

USUAL_DEALS = 4


def setup_choices() -> SetupChoices:
    """Every table, preset, option and level."""
    form = form_data()
    form["presets"].sort(key=lambda preset: preset["name"] != USUAL_PRESET)
    lengths = {"target": DEFAULT_TARGET, "deals": USUAL_DEALS}
    values = {card.code: cost for card, cost in USUAL_VALUES.items()}
    more = {"levels": LEVELS, "lengths": lengths, "usual_values": values}
    return msgspec.convert(form | more, SetupChoices)


@lru_cache
def describe(rules: Rules, players: int) -> wire.Rules:
    """What the page needs in order to show these rules, and to play by them."""
    options = rules.as_dict()
    deals, target = rules.deals or 0, rules.target or 0
    return wire.Rules(
        name=rules_name(rules),
        length=counted(deals, "deal") if deals else f"to {counted(target, 'point')}",
        deals=rules.deals,
        sentences=rules_in_force(rules),
        pass_size=rules.pass_size,
        teams=sorted({rules.team(seat) for seat in range(players)}),
        marked_values=_marked_values(rules),
        form=wire.Setup(players, *nearest_preset(rules)),
        unused=[key for key, option in OPTIONS.items() if option.is_unused(options)],
    )


def _marked_values(rules: Rules) -> dict[str, int]:
    """The values that a player of the classic game would not expect."""
    costs = {card: rules.points(card) for card in PACK}
    return {card.code: cost for card, cost in costs.items() if cost != USUAL_VALUES.get(card, 0)}
