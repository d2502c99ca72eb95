"""Why one choice and not another: the figure that separates them, and what lies behind it."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from cardtable.cards import Card
from cardtable.coach.causes import cause_of_points, cause_of_prize
from cardtable.coach.comparison import POINTS, WIN, Comparison, percent, the
from cardtable.engine.bits import HEARTS, to_mask
from cardtable.engine.scoring import sides
from cardtable.hearts import View
from cardtable.hearts.pack import PACKS, QUEEN_OF_SPADES
from cardtable.hearts.scoring import CLEAN_BONUS
from cardtable.model.points import unit
from cardtable.search.estimates import Analysis, Estimate, Figure
from cardtable.search.outcomes import Outcomes, Samples

LEAST_CHANCE, LEAST_POINTS = 0.02, 0.1  # Smaller gaps would not show in a sentence.
LIKELY_MOON = 0.15  # from here on, it bends the points enough to be mentioned
LATE = 0.5  # From this weight of the match on, its chance is stated beside the points.
UNLIKELY = 0.05  # A chance this near to never or always says little.
NOTABLE_ENDING = 0.1  # a gap in the chance that this deal is the last
WORTH_A_WARNING = 1.0  # classic points
BIG_CARD = 1 / 8  # of all the penalties: a card that is worth a sentence of its own

MOON, MOON_AGAINST, THROWN = map(attrgetter, ("moon", "moon_against", "thrown"))


class Reason(NamedTuple):
    """A sentence, and about how many points of the gap it accounts for."""

    weight: float
    sentence: str
    is_prize: bool = False
    """Whether it is about something that taking tricks can gain."""


def explain_best(analysis: Analysis, ranked: Sequence[Estimate]) -> str:
    """The first choice against the runner-up; if they are level, against a clearly worse one."""
    best, *others = ranked
    if not others:
        return _capital(f"{the(best.cards)} is your only legal card.")
    pairs = [Comparison(analysis, best, other) for other in others if other.tried != best.tried]
    if not pairs:
        cards = the(card for each in ranked for card in each.cards)
        return _capital(f"{cards} are equals: no card that is still out can tell them apart.")
    if not pairs[0].is_level:
        return explain(pairs[0])
    least = WORTH_A_WARNING * unit(analysis.state)
    worse = next((pair for pair in pairs if pair.saving(analysis.cost) >= least), pairs[-1])
    return (
        f"{_level(pairs[0])} {_either_way(pairs[0]) if worse.is_level else explain(worse)}".strip()
    )


def explain(pair: Comparison) -> str:
    """Why the best choice is better than another, which is not level with it."""
    if pair.analysis.match_weight and pair.saving(POINTS) < LEAST_POINTS and _gains_match(pair):
        return " ".join(_for_the_match(pair))
    if pair.saving(POINTS) < LEAST_POINTS and pair.saving(THROWN) > 0:
        return pair.contrast_chances("this deal loses you the match", pair.chances(THROWN))
    reason = max(_reasons(pair))
    cause = cause_of_prize(pair) if reason.is_prize else cause_of_points(pair)
    sentences = [reason.sentence, cause, _match_note(pair), _moon_note(pair)]
    return " ".join(filter(None, sentences))


def _level(pair: Comparison) -> str:
    best, other = map(the, pair.differing)
    both = (
        f"passing {best} and passing {other}" if pair.view.ask == "pass" else f"{best} and {other}"
    )
    figures = "{:z.1f} and {:z.1f} expected points".format(*pair.means(POINTS))
    if pair.analysis.match_weight >= LATE and UNLIKELY < pair.means(WIN)[0] < 1 - UNLIKELY:
        figures = "{} and {} for the match".format(*map(percent, pair.means(WIN)))
    return _capital(f"{both} are about level ({figures}).")


def _either_way(pair: Comparison) -> str:
    """What is at stake where no choice is better than another: the queen, if she is in doubt."""
    low, high = sorted(pair.chances(attrgetter("queen")))
    if pair.view.rules.points(QUEEN_OF_SPADES) <= 0 or high < UNLIKELY or low > 1 - UNLIKELY:
        return ""
    odds = " to ".join(dict.fromkeys(map(percent, (low, high))))
    return f"Either way, {pair.you} take the queen {odds} of the time."


def _reasons(pair: Comparison) -> Iterator[Reason]:
    """Each figure on which the best choice is clearly ahead, and lastly the points themselves."""
    shooting, allowing = _moon_prices(pair)
    if _is_ahead(pair, MOON, -LEAST_CHANCE):
        sentence = pair.contrast_chances(f"{pair.you} shoot the moon", pair.chances(MOON))
        yield Reason(pair.saving(MOON) * (shooting - allowing), sentence, is_prize=True)
    if _is_ahead(pair, MOON_AGAINST, LEAST_CHANCE):
        event = "an opponent shoots the moon"
        sentence = pair.contrast_chances(event, pair.chances(MOON_AGAINST))
        yield Reason(pair.saving(MOON_AGAINST) * allowing, sentence, is_prize=True)
    big = _big_cards(pair.view)
    for card in big:
        yield from _about_card(pair, card)
    yield from _about_small_cards(pair, pair.analysis.state.penalties & ~to_mask(big))
    if pair.view.rules.clean_bonus and _is_ahead(pair, _is_clean, -LEAST_CHANCE):
        event = f"{pair.you} earn the bonus for taking no trick"
        sentence = pair.contrast_chances(event, pair.chances(_is_clean))
        yield Reason(pair.saving(_is_clean) * CLEAN_BONUS, sentence)
    best, other = pair.means(POINTS)
    yield Reason(0, pair.contrast(f"{pair.you} can expect {best:z.1f} points", f"{other:z.1f}"))


def _about_card(pair: Comparison, card: Card) -> Iterator[Reason]:
    def takes(outcomes: Outcomes) -> Samples:
        return outcomes.takes(to_mask([card]))

    value = pair.view.rules.points(card)
    if _is_ahead(pair, takes, LEAST_CHANCE if value > 0 else -LEAST_CHANCE):
        name = "the queen" if card == QUEEN_OF_SPADES else f"{the([card])} (worth {value})"
        sentence = pair.contrast_chances(f"{pair.you} take {name}", pair.chances(takes))
        counted = _outside_moons(takes) if value > 0 else takes
        yield Reason(pair.saving(counted) * value, sentence, is_prize=value < 0)


def _about_small_cards(pair: Comparison, cards: int) -> Iterator[Reason]:
    def cost(outcomes: Outcomes) -> Samples:
        return outcomes.cost_of(state, cards)

    state = pair.analysis.state
    if _is_ahead(pair, cost, LEAST_POINTS):
        noun = "points in small cards" if cards & ~HEARTS else "points in hearts"
        noun = "hearts" if cards == state.ones == HEARTS else noun
        best, other = pair.chances(cost)
        result = f"{pair.you} take {best:.1f} {noun} on average"
        yield Reason(pair.saving(_outside_moons(cost)), pair.contrast(result, f"{other:.1f}"))


def _is_ahead(pair: Comparison, figure: Figure, least: float) -> bool:
    """Whether the best has at least so much less of a figure (or more, below 0), as stated too."""
    best, other = pair.chances(figure)
    return min(pair.saving(figure) / least, (other - best) / least) >= 1


def _gains_match(pair: Comparison) -> bool:
    return pair.saving(WIN) < 0 and len(set(map(percent, pair.means(WIN)))) == 2


def _for_the_match(pair: Comparison) -> Iterator[str]:
    yield pair.contrast_chances(f"{pair.you} win the match", pair.means(WIN))
    ends, rival = attrgetter("ends"), attrgetter("rival")
    if _is_ahead(pair, ends, NOTABLE_ENDING) or _is_ahead(pair, ends, -NOTABLE_ENDING):
        best, other = map(percent, pair.chances(ends))
        yield f"This deal then ends the match {best} of the time, against {other}."
    elif _is_ahead(pair, rival, -LEAST_POINTS):
        yield "Your closest rival then scores {:z.1f}, against {:z.1f}.".format(
            *pair.chances(rival)
        )
    if pair.saving(POINTS) <= -LEAST_POINTS:
        best_points, other_points = pair.means(POINTS)
        yield f"That is worth taking {best_points - other_points:.1f} more points."


def _match_note(pair: Comparison) -> str:
    if pair.analysis.match_weight < LATE or pair.saving(WIN) > -LEAST_CHANCE:
        return ""
    return "Your chance of the match is {} against {}.".format(*map(percent, pair.means(WIN)))


def _moon_note(pair: Comparison) -> str:
    shooting, allowing = _moon_prices(pair)
    if shooting and max(pair.chances(MOON)) >= LIKELY_MOON:
        return f"In the expected points, a moon of yours counts as {shooting:z.0f}."
    if max(pair.chances(MOON_AGAINST)) >= LIKELY_MOON:
        return f"In the expected points, an opponent's moon counts as {allowing:.0f}."
    return ""


def _moon_prices(pair: Comparison) -> tuple[float, float]:
    """The points that would do to a seat's standing what shooting a moon does, and allowing one."""
    state = pair.analysis.state
    allowing = 2 * state.moon_points / sides(state)
    return allowing - state.moon_points, allowing


def _big_cards(view: View) -> list[Card]:
    rules = view.rules
    least = BIG_CARD * rules.moon_points
    return [card for card in PACKS[view.players] if not 0 <= rules.points(card) < least]


def _outside_moons(figure: Figure) -> Figure:
    return lambda outcomes: figure(outcomes) * (1 - outcomes.moon)


def _is_clean(outcomes: Outcomes) -> Samples:
    return (1 - outcomes.takes(-1)) * (1 - outcomes.moon_against)


def _capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
