"""How true the coach's words and chances are, how well it finds blunders, and how fast.

Chances are held against what came of deals and matches that `hard` played out. A blunder is
defined by the cards alone, never by the search that the coach relies on.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import chain, product
from math import log
from pathlib import Path
from random import Random
from statistics import mean
from unittest.mock import patch

import numpy as np

from benchmarks import claims
from benchmarks.deals import all_decisions, played_deals
from cardtable.arena import play_match
from cardtable.bots.levels import warm_up
from cardtable.coach import hint, review
from cardtable.coach.advice import EFFORT, EXPLAINED_DEALS, Adviser
from cardtable.coach.chances import CALIBRATION, MOON, MOON_AGAINST, QUEEN, WIN, calibrated, chance
from cardtable.coach.decisions import KINDS, Decision, decisions, kind_of
from cardtable.coach.explanations import explain_gap
from cardtable.coach.mistakes import judge
from cardtable.engine.scoring import sides
from cardtable.engine.state import empty_state
from cardtable.hearts import Rules
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.hearts.trick import winning_play
from cardtable.model.match import forecast, win_chance
from cardtable.model.points import unit
from cardtable.model.weights import CLASSIC
from cardtable.search.estimates import Analysis
from cardtable.search.root import Root
from cardtable.study.progress import LEVELS_FILE

SEED = 20_000
RULES = Rules.preset("standard")
TEACHING_RULES = [RULES] * 5 + [
    Rules.preset(name) for name in ("omnibus", "partners", "black-maria", "spot")
]
CHANCES = {"the queen": QUEEN, "the moon": MOON, "a moon against": MOON_AGAINST, "the match": WIN}
SPARSE = 24


def chances(size):
    """Decisions of whole matches: their chances, and what happened.

    Moons are rare, so where one side has some points and no other has any, more decisions are
    taken. Each counts for as many as it was drawn from.
    """
    rng, stated = Random(SEED), defaultdict(list)
    for number in range(size):
        match = play_match(["hard"] * 4, RULES, seed=SEED + number)
        for view, chosen in chain(*(decisions(match.deals, seat) for seat in range(4))):
            seat, takers = view.seat, {other for other, points in enumerate(view.points) if points}
            weight = SPARSE if len(takers) != 1 or max(view.points) < 4 else 3 - (seat in takers)
            if rng.randrange(weight):
                continue
            deal = match.deals[view.deal_number - 1]
            (estimate,) = Analysis(view).compare([chosen], EXPLAINED_DEALS)
            is_out = all(card != QUEEN_OF_SPADES for trick in view.tricks for _, card in trick)
            may_allow = len(takers) <= 1 and seat not in takers
            happened = {
                QUEEN: QUEEN_OF_SPADES in deal.taken[seat] if is_out else None,
                MOON: deal.shooter == seat if takers <= {seat} else None,
                MOON_AGAINST: deal.shooter not in (None, seat) if may_allow else None,
                WIN: seat in match.winners if weight == SPARSE else None,
            }
            for figure, outcome in happened.items():
                if outcome is not None:
                    said = chance(estimate, figure), estimate.chance(figure)
                    stated[figure].append((*said, outcome, weight, number))
    print("Stated chance, and how often it came true ± 95% (matches); decided ones are left out")
    for name, figure in CHANCES.items():
        said, raw, came, weights, matches = np.array(stated[figure]).T
        fit = f", best calibrated by {platt(raw, came, weights)}" if figure in CALIBRATION else ""
        print(f"  {name}{fit}")
        tenths = np.minimum(said * 10, 9).astype(int)
        for inside in (tenths == tenth for tenth in np.unique(tenths)):
            shares, match = weights[inside] / weights[inside].sum(), matches[inside].astype(int)
            mean_said, true = shares @ said[inside], shares @ came[inside]
            noise = 1.96 * np.linalg.norm(np.bincount(match, shares * (came[inside] - true)))
            print(f"    {mean_said:6.1%} {true:6.1%} ± {noise:5.1%} ({len(set(match))})")


def platt(shares, came, weights):
    """The power and the factor under which what `came` of these shares was likeliest.

    Each tenth of the range counts alike, or the many small chances would decide all.
    """
    tenths = np.minimum(shares * 10, 9).astype(int)
    weights = weights / np.bincount(tenths, weights)[tenths]
    is_open = (shares > 0) & (shares < 1)

    def likelihood(curve):
        chances = calibrated(shares[is_open], *curve)
        return weights[is_open] @ np.log(np.where(came[is_open], chances, 1 - chances))

    return max(
        product((np.arange(12, 32) / 20).tolist(), (np.arange(8, 50) / 20).tolist()), key=likelihood
    )


def teaching(size):
    """Hints, and the verdicts on `medium`'s and `easy`'s choices: their themes, and their truth."""
    asked, themed, leading, kinds, errors, untrue = (
        Counter(),
        Counter(),
        Counter(),
        Counter(),
        [],
        0,
    )
    for number in range(size):
        rules = TEACHING_RULES[number % len(TEACHING_RULES)]
        match = play_match(["medium", "hard", "easy", "hard"], rules, seed=SEED + number)
        at = len(match.deals) - number % min(len(match.deals), 5)
        for decision in decisions(match.deals, 2 * (number // len(TEACHING_RULES) % 2), at):
            said = {
                "passes" if decision.view.ask == "pass" else "": Adviser(decision.view).explanation
            }
            with patch("cardtable.coach.judging.explain_gap", partial(_noted, said)):
                loss = judge(decision).loss
            if loss < unit(Root.of(decision.view).state):
                said.pop("mistakes of a point or more", None)
            for what, (text, themes, pair) in said.items():
                asked[what] += 1
                themed[what] += bool(themes)
                leading.update(themes[:1])
                for sentence, kind, is_true in claims.check(text, case := claims.Case(pair)):
                    kinds[kind] += 1
                    if not is_true:
                        untrue += 1
                        print(f"False: {sentence}\n{decision.view}\n{text}", flush=True)
                errors += case.errors
    for what in filter(None, asked):
        print(f"Of {asked[what]} {what}, {themed[what]} have a theme")
    print("Leading:", ", ".join(f"{name} {times}" for name, times in leading.most_common()))
    print(
        f"False: {untrue} of {kinds.total()} sentences, in {len(kinds)}/{len(claims.KINDS)} kinds"
    )
    print(f"A quoted chance is {mean(errors):.1%} from a fresh one, and {max(errors):.0%} at most")


def _noted(said, pair):
    said["mistakes of a point or more"] = explanation = explain_gap(pair)
    return explanation


def blunders(view):
    """Each kind of blunder that the position allows, with the card that makes it."""
    takers = {seat for seat, points in enumerate(view.points) if points}
    if view.ask == "pass" or not view.trick:
        return
    if takers == {view.seat} or (not takers and len(view.tricks) > 6):
        return  # A moon may be on, which turns every rule over.
    top = winning_play(view.trick).card
    over = [card for card in view.legal if card.suit == top.suit and card.rank > top.rank]
    under = [card for card in view.legal if card not in over]
    if over and under and any(card == QUEEN_OF_SPADES for _, card in view.trick):
        yield "takes the queen, and could duck", max(over)
    spades_out = [card for card in view.unseen if card.suit == QUEEN_OF_SPADES.suit]
    may_be_beaten = len(view.trick) < 3 and any(card.rank > 12 for card in spades_out)
    if QUEEN_OF_SPADES in over and under and not may_be_beaten:
        yield "plays the queen onto its own trick", QUEEN_OF_SPADES
    if QUEEN_OF_SPADES in under and len(under) > 1 and spades_out:  # Or nobody can draw her out.
        yield "keeps the queen, and could dump her", min(under)
    catchers = [card for card in over if card.suit == QUEEN_OF_SPADES.suit and card.rank > 12]
    if QUEEN_OF_SPADES in view.unseen and len(view.trick) == 1 and under and catchers:
        yield "plays a top spade ahead of the queen", max(over)


def measured_loss(view, card):
    """What a card costs against the best other, by a search about ten times as long."""
    first, fresh = Analysis(view), Analysis(replace(view, seed=SEED))
    ranked = first.rank(3 * EFFORT)
    own = next(each for each in ranked if each.cards == (card,))
    best = next((each for each in ranked if each.tried != own.tried), own)
    best, own = fresh.compare([best.cards, own.cards], claims.DEALS)
    return own.less(best, fresh.cost).value


def judging(size):
    """Blunders in place of `expert`'s cards, and then one seat of each deal as it was played."""
    deals, planted, found = list(played_deals(["expert"] * 4, size, SEED)), Counter(), Counter()
    missed = []
    for view, chosen in chain(*map(all_decisions, deals)):
        for kind, card in blunders(view):
            if (card,) != chosen:
                planted[kind] += 1
                if judge(Decision(view, (card,))).loss:
                    found[kind] += 1
                else:
                    missed.append(measured_loss(view, card))
    print(f"Planted blunders found: {found.total()} of {planted.total()}")
    for kind, number in planted.most_common():
        print(f"  {kind}: {found[kind]} of {number}")
    print("  By a longer search, those missed cost", *(f"{each:.1f}" for each in sorted(missed)))
    asked, losses, reviews, hints = 0, [], [], []
    for number, deal in enumerate(deals):
        losses += [each.loss for each in timed(reviews, review, [deal], number % 4)]
        asked += len(own := list(decisions([deal], number % 4)))
        timed(hints, hint, own[number % len(own)].view)
    sizes = ", ".join(f"{loss:.1f}" for loss in sorted(losses)) or "none"
    print(f"Expert's own choices blamed: {len(losses)} of {asked} (losses: {sizes})")
    for name, times in (("A hint", hints), ("One seat's deal", reviews)):
        walls, cpus = zip(*times, strict=True)
        print(f"{name}: {mean(walls):.2f} s, at most {max(walls):.2f} s", end=" ")
        print(f"({mean(cpus):.2f} s of CPU, at most {max(cpus):.2f} s)")


def timed(times, work, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments)
    times.append((time.perf_counter() - wall, time.process_time() - cpu))
    return result


def levels(size):
    """Write the figures of Progress beside the weights: each level's losses among three `hard`s."""
    losses = {}
    for level in "easy", "medium", "club", "hard":
        lost = np.zeros((size, len(KINDS)))
        for row, deal in zip(lost, played_deals([level, *["hard"] * 3], size, SEED), strict=True):
            for mistake in review([deal], 0):
                row[KINDS.index(kind_of(mistake.view))] += mistake.loss
        noise = 1.96 * lost.sum(axis=1).std(ddof=1) / np.sqrt(size)
        losses[level] = dict(zip(KINDS, lost.mean(axis=0).round(1).tolist(), strict=True))
        print(level, losses[level], f"{lost.sum() / size:.1f} ± {noise:.1f}", flush=True)
    figures = {"weights": weights_digest(), "deals": size, "losses": losses}
    LEVELS_FILE.write_text(json.dumps(figures, indent=2) + "\n")


def weights_digest():
    return sha256(b"".join(map(Path.read_bytes, sorted(CLASSIC.glob("*.npz"))))).hexdigest()[:16]


def spreads(size):
    """The figures for model/match.py: the spreads that best predict the winners of matches."""
    for rules, players in [(Rules.preset("partners"), 4), *((RULES, n) for n in (3, 4, 5, 6))]:
        state, fits = empty_state(rules, players), Counter()
        for seed in range(size):
            match = play_match(["hard"] * players, rules, seed=SEED + 1000 + seed)
            for spread in np.arange(3, 16, 0.5).tolist():
                with patch("cardtable.model.match.SPREADS", [spread] * 5):
                    for line in match.sheet[:-1]:
                        state.totals[:players] = line.totals
                        fits[spread] += log(win_chance(state, match.winners[0], forecast(state)))
        print(f"{sides(state)} sides: {max(fits, key=fits.get)}", flush=True)


PARTS = {
    "judging": (judging, 60),
    "teaching": (teaching, 120),
    "chances": (chances, 1200),
    "levels": (levels, 100),
    "spreads": (spreads, 1000),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()
    SEED = arguments.seed
    run, size = PARTS[arguments.part]
    warm_up("expert")
    run(arguments.deals or size)
