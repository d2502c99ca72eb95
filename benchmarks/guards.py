"""What each guard adds: where it overrules the policy in whole matches, a search judges both."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from unittest.mock import patch

import numpy as np

from cardtable.bots.hard import HardBot
from cardtable.bots.levels import QUICK
from cardtable.engine.bits import to_numbers
from cardtable.engine.knowledge import choices
from cardtable.hearts import Match, Rules, View
from cardtable.model import policy
from cardtable.model.network import load_networks
from cardtable.search import guards
from cardtable.search.guards import sound_cards
from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root

SAMPLES, SEED = 512, 20_000
GUARDS = "losing_the_match sparing_the_leader keeping_the_queen allowing_a_moon"


def decisions(size: int) -> Iterator[View]:
    """Every choice of a card, after the lead, in so many matches among four `hard`s."""
    matches = [Match(Rules.preset("standard"), seed=SEED + number) for number in range(size)]
    while matches := [match for match in matches if not match.is_over]:
        for match in matches:
            if match.deal.is_over:
                match.next_deal()
        views = [match.view(match.waiting_on[0]) for match in matches]
        for match, view, cards in zip(matches, views, HardBot.choose_all(views), strict=True):
            if view.ask == "pass":
                match.pass_cards(view.seat, cards)
            else:
                match.play(view.seat, *cards)
        yield from (view for view in views if view.trick and len(view.legal) > 1)


def overrulings(view: View) -> Iterator[tuple[str, float]]:
    """Each guard that changes this choice, and what the change gains, in classic points."""
    root = Root.of(view)
    state, sound = root.state, sound_cards(root.state)
    if not choices(state) & ~sound:
        return
    logits = policy.logits(load_networks(root.weights), state, choices(state))
    ranked = [1 << to_numbers(choices(state))[at] for at in np.argsort(-logits)]
    guarded = next(card for card in ranked if card & sound)
    for guard in GUARDS.split():
        with patch.object(guards, guard, lambda state: 0):
            without = sound_cards(state)
        if (unguarded := next(card for card in ranked if card & without)) != guarded:
            values = Rollouts(root).evaluate([guarded, unguarded], SAMPLES).mean(axis=1)
            yield guard, -np.diff(values)[0]


def main(matches: int) -> None:
    QUICK.load_now()
    gains = defaultdict(list)
    for view in decisions(matches):
        for name, gain in overrulings(view):
            gains[name].append(gain)
    print(f"In {matches} matches: overrulings, their mean gain, and how many gain or lose 1")
    for name, each in sorted(gains.items()):
        noise = 1.96 * np.std(each) / np.sqrt(len(each))
        better, worse = sum(gain >= 1 for gain in each), sum(gain <= -1 for gain in each)
        print(f"{name:28} {len(each):4} {np.mean(each):6.2f} ± {noise:4.2f} {better:4} {worse:4}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=600)
    main(parser.parse_args().matches)
