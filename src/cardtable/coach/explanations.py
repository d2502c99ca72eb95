"""Why one choice and not another: any likely moon, then the idea, then the figure that backs it."""

from typing import NamedTuple

from cardtable.coach import moons
from cardtable.coach.chances import MOON
from cardtable.coach.comparison import Comparison, capital, suit, the
from cardtable.coach.evidence import Evidence, Stake, evidence_for
from cardtable.coach.themes import THEMES
from cardtable.coach.themes.aims import Moon
from cardtable.coach.themes.spades import HighSpades, takes_own_queen
from cardtable.engine.bits import count, suit_of, to_mask, to_numbers
from cardtable.runtime.text import counted, listed


class Explanation(NamedTuple):
    """Some sentences about a `pair`, and the names of the themes that fit, the leader first."""

    text: str
    themes: tuple[str, ...]
    pair: Comparison

    def then(self, sentence: str) -> "Explanation":
        """The same, with one more sentence."""
        return self._replace(text=f"{self.text} {sentence}")


def explain(pair: Comparison) -> Explanation:
    """Why the best choice is better than the other, or the idea behind it where they are level."""
    return _explain_level(pair) if pair.is_level else explain_gap(pair)


def explain_gap(pair: Comparison) -> Explanation:
    """Why the best choice is better than the other, which is known to be worse."""
    ideas = _ideas(pair, evidence := evidence_for(pair))
    idea, backing = next(iter(ideas.values()), ("", evidence[0]))
    return _after_any_moon(pair, [idea, backing.sentence], tuple(ideas), backing.stake)


def _explain_level(pair: Comparison) -> Explanation:
    if not pair.state.decisive & (~pair.state.gone | pair.state.table):
        return say(pair, "all the points have been taken, so any card will do.")
    both = f"{pair.verb}ing {the(pair.shed)} and {the(pair.kept)}"
    close = Evidence(0, "points", f"The coach finds no clear gap between {both}.")
    if evidence_for(pair)[0].stake == "match":
        return explain_gap(pair).then(close.sentence)
    is_ahead = pair.other.less(pair.best, pair.analysis.cost).value > 0
    ideas = _ideas(pair, [close] if is_ahead else [])
    idea, _ = next(iter(ideas.values()), ("", close))
    return _after_any_moon(pair, [idea, close.sentence], tuple(ideas)[:1], None)


def explain_plan(pair: Comparison) -> Explanation:
    """The best pass as a plan, with the job of each card. The other pass keeps those cards."""
    cards, found = to_mask(pair.best.cards), []
    for name, theme in THEMES.items():
        if job := theme.job(pair, cards):
            found.append((name, job))
            cards &= ~job.cards
    jobs = dict(sorted(found, key=lambda each: not each[1].is_first))
    sentences = [*(job.sentence for job in jobs.values()), _spare(pair, cards)]
    if jobs and pair.chances(MOON)[0] < moons.LIKELY:
        sentences.insert(0, f"The plan is to {listed(job.aim for job in jobs.values())}.")
    return _after_any_moon(pair, sentences, tuple(jobs), "moon" if Moon.name in jobs else None)


def say(pair: Comparison, sentence: str) -> Explanation:
    """A sentence where there is nothing to choose between the two."""
    return _after_any_moon(pair, [capital(sentence)], (), None)


def _ideas(pair: Comparison, evidence: list[Evidence]) -> dict[str, tuple[str, Evidence]]:
    """The words of each theme that fits, with what backs it. The best backed comes first."""
    ideas: dict[str, tuple[str, Evidence]] = {}
    for each in evidence:
        for name, theme in THEMES.items():
            if name not in ideas and each.stake in theme.stakes and (idea := theme.idea(pair)):
                ideas[name] = idea, each
    return ideas


def _after_any_moon(
    pair: Comparison, sentences: list[str], themes: tuple[str, ...], stake: Stake | None
) -> Explanation:
    own = moons.go_for_it(pair, has_figure=stake == "moon")
    against = moons.warning(pair, has_figure=stake == "moon against")
    if takes_own_queen(pair) and themes[:1] != (HighSpades.name,):
        sentences.append(f"You take {the(pair.state.queen)} with this trick.")
    if own and Moon.name not in themes:
        themes = (*themes, Moon.name)
    return Explanation(" ".join(filter(None, [own, against, *sentences])), themes, pair)


def _spare(pair: Comparison, cards: int) -> str:
    """About the cards of a pass that no theme has a job for."""
    if not cards:
        return ""
    suits = dict.fromkeys(map(suit_of, to_numbers(cards)))
    left = listed(counted(count(pair.left & each), suit(each)[:-1]) for each in suits)
    return f"Passing {the(cards)} leaves you {left}."
