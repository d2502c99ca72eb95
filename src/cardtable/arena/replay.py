"""The command that plays some rounds of a contest again."""

from cardtable.arena.contest import Contest
from cardtable.hearts.describe import rules_as_flags
from cardtable.hearts.rules import PRESETS
from cardtable.seats.names import command_line

DEALS_FLAG = "--match-deals"
"""The flag for the length of a match, since `--deals` counts rounds."""


def replay_command(contest: Contest, numbers: range) -> str:
    """A shell command for these rounds alone, with the same cards, seats and bots' seeds.

    If a bot is one that no command can name, it is a call of `compare`.
    """
    flags: dict[str, object] = {
        "seed": contest.seed,
        "start": numbers.start,
        "matches" if contest.whole_matches else "deals": len(numbers),
        "jobs": 1 if len(numbers) > 1 else None,  # So that one process sees them all.
        "players": contest.players,
        "solo": contest.solo or None,
        "samples": contest.samples,
        "bot-timeout": contest.bot_timeout,
    }
    if any(bot.is_object for bot in contest.bots):
        return _call(contest, flags)
    words = [word for flag, value in flags.items() for word in _spell(flag, value)]
    rules = rules_as_flags(contest.rules, DEALS_FLAG)
    return command_line(["cardtable", "arena", *(bot.seat for bot in contest.bots), *words, *rules])


def _call(contest: Contest, flags: dict[str, object]) -> str:
    presets = {rules: name for name, rules in PRESETS.items()}
    given = flags | {"rules": presets.get(contest.rules, contest.rules)}
    bots = [bot.seat if bot.is_object else repr(bot.seat) for bot in contest.bots]
    keywords = [
        f"{flag.replace('-', '_')}={value!r}" for flag, value in given.items() if value is not None
    ]
    return f"compare({', '.join(bots + keywords)})"


def _spell(flag: str, value: object) -> list[str]:
    if value is True:
        return [f"--{flag}"]
    return [] if value is None else [f"--{flag}", str(value)]
