"""How many planted blunders a review finds, how many of expert's own choices it blames, how fast.

A blunder is defined by the cards alone, never by the search that the coach relies on.
"""

import argparse
import time
from collections import Counter
from statistics import mean

from cardtable.bots.heuristics.memory import Memory, catches_queen
from cardtable.bots.levels import make_bot, warm_up
from cardtable.coach import review
from cardtable.coach.decisions import Decision, decisions
from cardtable.coach.mistakes import judge
from cardtable.hearts import Match, Rules
from cardtable.hearts.pack import QUEEN_OF_SPADES

SEED = 61


def blunders(view):
    """Each kind of blunder that the position allows, with the card that makes it."""
    memory = Memory(view)
    if view.ask == "pass" or memory.winning is None:
        return
    if view.seat in memory.shooters or (not any(view.points) and len(view.tricks) > 6):
        return  # A moon may be on, which turns every rule over.
    over = [card for card in view.legal if memory.tops_trick(card)]
    under = [card for card in view.legal if card not in over]
    if over and under and memory.on_table >= view.rules.points(QUEEN_OF_SPADES):
        yield "takes the queen, and could duck", max(over)
    if QUEEN_OF_SPADES in over and under:
        yield "plays the queen onto its own trick", QUEEN_OF_SPADES
    if QUEEN_OF_SPADES in under and len(under) > 1:
        yield "keeps the queen, and could dump her", min(under)
    if memory.queen_is_out and len(memory.behind) > 1 and under and any(map(catches_queen, over)):
        yield "plays a top spade ahead of the queen", max(over)


def experts_deals(count):
    bot, match = make_bot("expert"), Match(Rules.preset("standard", deals=count), seed=SEED)
    while not match.is_over:
        if match.deal.is_over:
            match.next_deal()
        seat = match.waiting_on[0]
        view = match.deal.view(seat, seed=match.view(seat).seed)  # Each deal is played for itself.
        if view.ask == "pass":
            match.pass_cards(seat, bot.choose_pass(view))
        else:
            match.play(seat, bot.choose_card(view))
    return match.deals


def plant_blunders(deals):
    planted, found = Counter(), Counter()
    for seat in range(deals[0].players):
        for view, chosen in decisions(deals, seat):
            for kind, card in blunders(view):
                if (card,) != chosen:
                    planted[kind] += 1
                    found[kind] += judge(Decision(view, (card,))) is not None
    print(f"Planted blunders found: {found.total()} of {planted.total()}")
    for kind, count in planted.most_common():
        print(f"  {kind}: {found[kind]} of {count}")


def review_experts(deals):
    """Review one seat of each deal as it was played."""
    asked, losses, walls, cpus = 0, [], [], []
    for number, deal in enumerate(deals):
        seat, wall, cpu = number % deal.players, time.perf_counter(), time.process_time()
        losses += [mistake.loss for mistake in review([deal], seat)]
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
        asked += len(list(decisions([deal], seat)))
    sizes = ", ".join(f"{loss:.1f}" for loss in sorted(losses)) or "none"
    print(f"Expert's own choices blamed: {len(losses)} of {asked} (losses: {sizes})")
    print(f"One seat's deal: {mean(walls):.1f} s, at most {max(walls):.1f} s", end=" ")
    print(f"({mean(cpus):.1f} s of CPU, at most {max(cpus):.1f} s)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20)
    warm_up("expert")
    played = experts_deals(parser.parse_args().deals)
    plant_blunders(played)
    review_experts(played)
