"""What the best choice gains over another: each figure that clearly differs, and its sentence."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cardtable.coach.chances import MOON, MOON_AGAINST, POINTS, QUEEN, THROWN, WIN, percent, roughly
from cardtable.coach.comparison import Comparison, capital, the
from cardtable.engine.bits import HEARTS, SPADE_QUEEN, to_numbers
from cardtable.engine.scoring import sides
from cardtable.engine.state import State
from cardtable.hearts.scoring import CLEAN_BONUS
from cardtable.model.points import unit
from cardtable.search.estimates import Figure
from cardtable.search.outcomes import Outcomes, Samples

Stake = Literal["match", "moon", "moon against", "bonus", "queen", "points"]

LEAST_CHANCE, LEAST_OF_MATCH, LEAST_POINTS = 0.03, 0.011, 0.15
"""Smaller gaps are not worth a sentence."""
NOTABLE_ENDING = 0.1  # a gap in the chance that this deal is the last
REAL_MOON = 0.15  # A smaller chance of one is nothing to play for, or against.
PLAIN_GAIN = 1.5  # classic points
BIG_CARD = 1 / 8  # of all the penalties: a card that is worth a sentence of its own
LEAST_SHARE = 1 / 3  # of the gap, for a figure to be what it is about


class Evidence(NamedTuple):
    """A figure in a sentence, and about how many points of the gap it accounts for."""

    weight: float
    stake: Stake
    sentence: str


def evidence_for(pair: Comparison) -> list[Evidence]:
    """The weightiest first, down to the points themselves. If those are few, the match leads."""
    least = LEAST_SHARE * max(pair.saving(POINTS), pair.saving(pair.analysis.cost))
    found = sorted((each for each in _in_this_deal(pair) if each.weight > least), reverse=True)
    best, other = pair.means(POINTS)
    points = _contrast(pair, f"{pair.you} can expect {best:z.1f} points", f"{other:z.1f}")
    found.append(Evidence(0, "points", points))
    is_plain = pair.saving(POINTS) >= PLAIN_GAIN * unit(pair.state)
    return [*found, *_in_the_match(pair)] if is_plain else [*_in_the_match(pair), *found]


def _in_the_match(pair: Comparison) -> Iterator[Evidence]:
    """Where the points do not account for the choice, or the match may end now."""
    least = max(LEAST_POINTS, pair.saving(pair.analysis.cost) / 2)
    is_for_match = pair.analysis.match_weight > 0 and pair.saving(POINTS) < least
    if not is_for_match and abs(pair.saving(lambda outcomes: outcomes.ends)) < NOTABLE_ENDING:
        return
    extra = -pair.saving(POINTS)
    price = f" That is worth taking {extra:.1f} more points." if extra >= 2 * LEAST_POINTS else ""
    if sentence := (
        likelier(pair, THROWN, f"this deal loses {pair.you} the match", is_wanted=False)
        or likelier(pair, WIN, f"{pair.you} win the match", is_wanted=True)
    ):
        yield Evidence(0, "match", sentence + price)


def _in_this_deal(pair: Comparison) -> Iterator[Evidence]:
    state, you = pair.state, pair.you
    sentence = likelier(pair, MOON, f"{you} shoot the moon", is_wanted=True)
    if sentence and pair.chances(MOON)[0] >= REAL_MOON:
        yield Evidence(-pair.saving(MOON) * state.moon_points, "moon", sentence)
    sentence = likelier(pair, MOON_AGAINST, "an opponent shoots the moon", is_wanted=False)
    if sentence and pair.chances(MOON_AGAINST)[1] >= REAL_MOON:
        allowing = 2 * state.moon_points / sides(state)
        yield Evidence(pair.saving(MOON_AGAINST) * allowing, "moon against", sentence)
    big = [card for card in to_numbers(state.pack) if _is_big(state, card)]
    for card in big:
        yield from _about_card(pair, 1 << card, state.values[card])
    yield from _about_small_cards(pair, state.penalties & ~sum(1 << card for card in big))
    event = f"{you} earn the bonus for taking no trick"
    if state.clean_bonus and (sentence := likelier(pair, _is_clean, event, is_wanted=True)):
        yield Evidence(pair.saving(_is_clean) * CLEAN_BONUS, "points", sentence)


def _about_card(pair: Comparison, card: int, value: int) -> Iterator[Evidence]:
    event = f"{pair.you} take {'the queen' if card == SPADE_QUEEN else the(card)}"
    if sentence := likelier(pair, takes(card), event, is_wanted=value < 0):
        stake: Stake = "bonus" if value < 0 else "queen" if card == pair.state.queen else "points"
        counted = _outside_moons(takes(card)) if value > 0 else takes(card)
        yield Evidence(pair.saving(counted) * value, stake, sentence)


def _about_small_cards(pair: Comparison, cards: int) -> Iterator[Evidence]:
    def cost(outcomes: Outcomes) -> Samples:
        return outcomes.cost_of(pair.state, cards)

    best, other = pair.means(cost)
    if min(pair.saving(cost), other - best) >= LEAST_POINTS:
        noun = "points in small cards" if cards & ~HEARTS else "points in hearts"
        noun = "hearts" if cards == pair.state.ones == HEARTS else noun
        result = f"{pair.you} take {best:z.1f} {noun} on average"
        sentence = _contrast(pair, result, f"{other:z.1f}")
        yield Evidence(pair.saving(_outside_moons(cost)), "points", sentence)


def clear_chances(pair: Comparison, figure: Figure, *, is_wanted: bool) -> tuple[str, str] | None:
    """Each choice's chance of something in words, if the best is clearly ahead on it."""
    sign, (best, other) = -1 if is_wanted else 1, pair.chances(figure)
    least = LEAST_OF_MATCH if figure is WIN else LEAST_CHANCE
    if min(sign * pair.saving(figure), sign * (other - best)) < least:
        return None
    words = percent if roughly(best)[-3:] == roughly(other)[-3:] else roughly
    return words(best), words(other)


def likelier(pair: Comparison, figure: Figure, event: str, *, is_wanted: bool) -> str:
    """A sentence with those chances of an `event`, or none."""
    chances = clear_chances(pair, figure, is_wanted=is_wanted)
    return _contrast(pair, f"{event} {chances[0]} of the time", chances[1]) if chances else ""


def takes(cards: int) -> Figure:
    """Whether any of these cards is taken."""
    return QUEEN if cards == SPADE_QUEEN else lambda outcomes: outcomes.takes(cards)


def _contrast(pair: Comparison, result: str, instead: str) -> str:
    best, other = f"{pair.verb} {the(pair.shed)}", f"{pair.verb} {the(pair.kept)}"
    return capital(f"{best} and {result}; {other} and it is {instead}.")


def _is_big(state: State, card: int) -> bool:
    return not 0 <= state.values[card] < BIG_CARD * state.stake


def _outside_moons(figure: Figure) -> Figure:
    return lambda outcomes: figure(outcomes) * (1 - outcomes.moon)


def _is_clean(outcomes: Outcomes) -> Samples:
    return (1 - outcomes.takes(-1)) * (1 - outcomes.moon_against)
