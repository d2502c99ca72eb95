"""From a run's counts to its figures."""

from dataclasses import asdict

from cardtable.war.report.figures import Example
from cardtable.war.rules import OUTCOMES, Rules
from cardtable.war.simulator.kernel import DRAW, PLAYER1
from cardtable.war.simulator.tally import Notable, Tally
from cardtable.war.stats import Spread, share
from cardtable.war.summary import Summary


def summarise(tally: Tally, rules: Rules, seed: int, seconds: float) -> Summary:
    """The figures in the `tally` of a run."""
    outcomes = dict(zip(OUTCOMES, tally.outcomes.sum(axis=0).tolist(), strict=True))
    games = sum(outcomes.values())
    rounds, wars = Spread.of(tally.rounds), Spread.of(tally.wars)
    finished = tally.outcomes[:, : DRAW + 1].sum(axis=1).tolist()
    return Summary(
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
