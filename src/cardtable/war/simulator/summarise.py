"""From a run's counts to its figures."""

from dataclasses import asdict

from cardtable.war.report.figures import Example
from cardtable.war.rules import OUTCOMES, Rules
from cardtable.war.simulator.kernel import DRAW, PLAYER1
from cardtable.war.simulator.tally import Notable, Tally
from cardtable.war.stats import Spread, share
from cardtable.war.summary import Summary


def summarise(tally: Tally, rules: Rules, hands: str | None, seed: int, seconds: float) -> Summary:
    """The figures in the `tally` of a run."""
    outcomes = dict(zip(OUTCOMES, tally.outcomes.sum(axis=0).tolist(), strict=True))
    flags = _flags(rules) + (f' --hands "{hands}"' if hands else "")
    games = sum(outcomes.values())
    rounds, wars = Spread.of(tally.rounds), Spread.of(tally.wars)
    finished = tally.outcomes[:, : DRAW + 1].sum(axis=1).tolist()
    by_strength = tally.strengths[:, : DRAW + 1].sum(axis=1)
    strengths = {at: int(by_strength[at]) for at in by_strength.nonzero()[0].tolist()}
    wins = tally.strengths[:, PLAYER1].tolist()
    return Summary(
        games=games,
        seed=seed,
        rules=rules,
        hands=hands,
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
        win_by_strength={at: share(wins[at], games) for at, games in strengths.items()},
        finished_by_strength=strengths,
        shortest=_example(tally.shortest, flags),
        longest=_example(tally.longest, flags),
        endless=_example(tally.endless, flags, is_endless=True),
        games_per_second=games / seconds,
    )


def _flags(rules: Rules) -> str:
    return "".join(
        f" --{option.replace('_', '-')} {value}"
        for option, value in asdict(rules).items()
        if value != getattr(Rules, option)
    )


def _example(game: Notable | None, flags: str, is_endless: bool = False) -> Example | None:
    if game is None:
        return None
    rounds, cycle_length = (None, game.rounds) if is_endless else (game.rounds, None)
    return Example(game.seed, rounds, cycle_length, f"cardtable war --seed {game.seed}{flags}")
