"""What a simulation found."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from cardtable.war.kernel import DRAW, PLAYER1
from cardtable.war.rules import OUTCOMES, Rules
from cardtable.war.stats import Estimate, Spread, share
from cardtable.war.tally import Notable, Tally


@dataclass(frozen=True)
class Example:
    """One game of the run. `War(seed=seed)` with the same options replays it, as `command` does."""

    seed: int
    rounds: int | None
    cycle_length: int | None
    command: str


@dataclass(frozen=True, repr=False)
class Summary:
    """The figures of a simulation; print it for a report.

    Means, spreads and the chances by aces are of finished games, those won or drawn. They are
    `None` where there is no such game.
    """

    games: int
    seed: int
    rules: Rules
    outcomes: dict[str, int]
    outcome_shares: dict[str, Estimate | None]
    mean_rounds: float | None
    median_rounds: float | None
    mean_wars: float | None
    rounds: Spread | None
    wars: Spread | None
    wars_in_a_row: Spread | None
    """Of each game's longest run of wars."""
    win_by_aces: list[Estimate | None]
    """Player 1's chance of winning when dealt 0 to 4 aces."""
    finished_by_aces: list[int]
    shortest: Example | None
    longest: Example | None
    endless: Example | None
    games_per_second: float

    @classmethod
    def of(cls, tally: Tally, rules: Rules, seed: int, seconds: float) -> Summary:
        """The figures in the `tally` of a run."""
        outcomes = dict(zip(OUTCOMES, tally.outcomes.sum(axis=0).tolist(), strict=True))
        games = sum(outcomes.values())
        rounds, wars = Spread.of(tally.rounds), Spread.of(tally.wars)
        finished = tally.outcomes[:, : DRAW + 1].sum(axis=1).tolist()
        return cls(
            games=games,
            seed=seed,
            rules=rules,
            outcomes=outcomes,
            outcome_shares={outcome: share(count, games) for outcome, count in outcomes.items()},
            mean_rounds=rounds.mean.value if rounds else None,
            median_rounds=rounds.percentiles[50].value if rounds else None,
            mean_wars=wars.mean.value if wars else None,
            rounds=rounds,
            wars=wars,
            wars_in_a_row=Spread.of(tally.wars_in_a_row),
            win_by_aces=list(map(share, tally.outcomes[:, PLAYER1].tolist(), finished)),
            finished_by_aces=finished,
            shortest=_example(tally.shortest, rules),
            longest=_example(tally.longest, rules),
            endless=_example(tally.endless, rules, is_endless=True),
            games_per_second=games / seconds,
        )

    def as_dict(self) -> dict[str, Any]:
        """The figures as `--json` prints them."""
        return asdict(self)

    def __repr__(self) -> str:
        return f"<Summary of {self.games:,} games of War: {self.rules}>"

    def __str__(self) -> str:
        from cardtable.war.report import report

        return report(self)


def _example(game: Notable | None, rules: Rules, is_endless: bool = False) -> Example | None:
    if game is None:
        return None
    flags = "".join(
        f" --{option.replace('_', '-')} {value}"
        for option, value in asdict(rules).items()
        if value != getattr(Rules, option)
    )
    rounds, cycle_length = (None, game.rounds) if is_endless else (game.rounds, None)
    return Example(game.seed, rounds, cycle_length, f"cardtable war --seed {game.seed}{flags}")
