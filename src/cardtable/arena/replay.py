"""The command that plays one round of a contest again."""

import shlex

from cardtable.arena.contest import Contest
from cardtable.hearts.describe import rules_as_flags

DEALS_FLAG = "--match-deals"
"""The flag for the length of a match, since `--deals` counts rounds."""


def replay_command(contest: Contest, number: int) -> str:
    """A shell command for round `number` alone, with the same cards, seats and bots' seeds."""
    flags = {
        "seed": contest.seed,
        "start": number,
        "matches" if contest.whole_matches else "deals": 1,
        "players": contest.players,
        "solo": contest.solo or None,
        "samples": contest.samples,
        "bot-timeout": contest.bot_timeout,
    }
    words = [word for flag, value in flags.items() for word in _spell(flag, value)]
    rules = rules_as_flags(contest.rules, DEALS_FLAG)
    return shlex.join(["cardtable", "arena", *contest.bots, *words, *rules])


def _spell(flag: str, value: object) -> list[str]:
    if value is True:
        return [f"--{flag}"]
    return [] if value is None else [f"--{flag}", str(value)]
