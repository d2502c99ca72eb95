"""The command that plays one round of a contest again."""

import shlex

from cardtable.arena.contest import Contest
from cardtable.hearts.rules import PRESETS, Rules


def replay_command(contest: Contest, number: int) -> str:
    """A shell command for round `number` alone, with the same cards, seats and bots' seeds."""
    flags = {
        "seed": contest.seed,
        "start": number,
        "matches" if contest.whole_matches else "deals": 1,
        "players": contest.players,
        **_rule_flags(contest.rules),
        "solo": contest.solo or None,
        "samples": contest.samples,
        "bot-timeout": contest.bot_timeout,
    }
    words = [word for flag, value in flags.items() for word in _spell(flag, value)]
    return shlex.join(["cardtable", "arena", *contest.bots, *words])


def _rule_flags(rules: Rules) -> dict[str, object]:
    """The nearest preset, and what differs from it."""

    def changes(preset: str) -> dict[str, object]:
        return {
            "match-deals" if option == "deals" else option.replace("_", "-"): value
            for option, value in rules.as_dict().items()
            if value != PRESETS[preset][option]
        }

    nearest = min(PRESETS, key=lambda preset: len(changes(preset)))
    return {"rules": nearest, **changes(nearest)}


def _spell(flag: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [f"--{flag}" if value else f"--no-{flag}"]
    return [] if value is None else [f"--{flag}", str(value)]
