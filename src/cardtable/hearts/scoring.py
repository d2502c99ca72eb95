"""From the cards taken to a deal's scores, and from those to the totals."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardtable.cards import Card
from cardtable.errors import BadInput, check_range
from cardtable.hearts.pack import LEFT_OUT, check_players, why_left_out

if TYPE_CHECKING:
    from cardtable.hearts.rules import Rules

MAX_TOTAL = 10**9
CLEAN_BONUS = -5
SUN_MOONS = 2
"""How many moons a sun is worth."""

Taken = Sequence[Collection[Card]]
"""The cards of each seat's own tricks."""


class ScoreLine(NamedTuple):
    """One finished deal on the score sheet."""

    scores: tuple[int, ...]
    """What each seat scored."""
    totals: tuple[int, ...]
    """The totals after it."""
    resets: tuple[int, ...]
    """The seats whose total landed on the target, and dropped."""


def check_seats(rules: Rules, players: int) -> None:
    """Refuse a number of players at which a deal could not be scored."""
    check_players(players)
    if rules.partners and players != 4:
        raise BadInput(f"partners need four players, not {players}")
    for card in LEFT_OUT[players]:
        if card.code in rules.values:
            raise BadInput(f"{why_left_out(card, players)}, so it can have no value")


def check_totals(rules: Rules, players: int, totals: Sequence[int]) -> None:
    """Refuse totals that this table cannot have."""
    if len(totals) != players:
        raise BadInput(f"there are {len(totals)} totals for {players} players")
    for seat, total in enumerate(totals):
        check_range("a total", total, -MAX_TOTAL, MAX_TOTAL)
        if total != totals[rules.team(seat)[0]]:
            raise BadInput("partners share one total")


def shooters(rules: Rules, taken: Taken) -> tuple[int, ...]:
    """The seat, or the partners, with every penalty card, where the rules have a moon."""
    if rules.moon == "none":
        return ()
    piles = enumerate(_pooled(rules, taken))
    return tuple(seat for seat, cards in piles if rules.penalty_cards <= cards)


def is_sun(rules: Rules, taken: Taken) -> bool:
    """Whether a finished deal's moon came with every trick, where the rules reward that."""
    takers = {seat for seat, cards in enumerate(taken) if cards}
    return rules.sun and takers.issubset(shooters(rules, taken))


def deal_scores(rules: Rules, taken: Taken, subtracts: bool) -> tuple[int, ...]:
    """Each seat's score for a finished deal, in which a moon adds or `subtracts`."""
    piles = _pooled(rules, taken)
    points = [sum(map(rules.points, cards)) for cards in piles]
    if not (shot := shooters(rules, taken)):
        empty = CLEAN_BONUS if rules.clean_bonus else 0
        return tuple(cost if cards else empty for cost, cards in zip(points, piles, strict=True))
    worth = rules.moon_points * (SUN_MOONS if is_sun(rules, taken) else 1)
    to_shooter, to_others = (-worth, 0) if subtracts else (0, worth)
    return tuple(
        cost - rules.moon_points + to_shooter if seat in shot else cost + to_others
        for seat, cost in enumerate(points)
    )


def score_line(rules: Rules, taken: Taken, totals: Sequence[int], number: int) -> ScoreLine:
    """What finished deal `number` does to the `totals` that it began with."""

    def line(subtracts: bool) -> ScoreLine:
        return _added(rules, deal_scores(rules, taken, subtracts), totals)

    def beats(seat: int, after: ScoreLine) -> bool:
        return rules.ends_match(after.totals, number) and after.totals[seat] > min(after.totals)

    if rules.moon == "best" and (shot := shooters(rules, taken)):
        return line(beats(shot[0], line(False)) and not beats(shot[0], line(True)))
    return line(rules.moon == "subtract")


def _added(rules: Rules, scores: tuple[int, ...], earlier: Sequence[int]) -> ScoreLine:
    sums = tuple(total + score for total, score in zip(earlier, scores, strict=True))
    if rules.reset_to is None:
        return ScoreLine(scores, sums, ())
    resets = tuple(seat for seat, total in enumerate(sums) if total == rules.target)
    totals = tuple(rules.reset_to if total == rules.target else total for total in sums)
    return ScoreLine(scores, totals, resets)


def _pooled(rules: Rules, taken: Taken) -> list[set[Card]]:
    """The cards that count for each seat: its team's."""
    teams = map(rules.team, range(len(taken)))
    return [{card for seat in team for card in taken[seat]} for team in teams]
