"""The public calls, in a process whose kernels are loaded."""

import runpy
import sys
from functools import cache, partial
from pathlib import Path
from random import Random

import gymnasium
import numpy as np

from benchmarks.wide.entry import Entry, times
from cardtable import Card, Deck, Hand, War, suit_name, value_name
from cardtable.arena import compare, play_match, tournament
from cardtable.bots import belief, make_bot, policy
from cardtable.bots.levels import QUICK_LEVELS
from cardtable.coach import hint, review
from cardtable.coach.decisions import decisions
from cardtable.engine import rollouts, sample_deal, sample_deals
from cardtable.env import BatchEnv, HeartsEnv, SoloEnv, observe
from cardtable.hearts import Deal, Match, Rules
from cardtable.store import read_records, write_record
from cardtable.war import play_games, simulate

RULES, RNG = Rules.preset("standard"), Random(1)
DUCKER = Path(__file__).parents[2] / "examples/ducker.py"
MATCH = play_match(["medium"] * 4, RULES.for_deals(4), seed=7)
VIEWS = [each.view for seat in range(4) for each in decisions(MATCH.deals, seat, seat + 1)]
PLAYS = [each for each in VIEWS if each.ask == "play"]
EARLY = min(PLAYS, key=lambda each: len(each.plays))
HALVES = Deck().deal_hands(2)

OBJECTS = "It checks each move and keeps Python objects that a program can read."
ONE_AT_A_TIME = "One view at a time: most of it is turning the view into a state."
SEEDS = "Python derives each view's seed and shuffles, as the referee does."


def view(number):
    return VIEWS[number % len(VIEWS)]


def choose(bot, number):
    return (bot.choose_pass if view(number).ask == "pass" else bot.choose_card)(view(number))


def referee(number, *, with_views):
    match = Match(RULES, seed=number)
    while match.waiting_on:
        seat = match.waiting_on[0]
        legal = match.view(seat).legal if with_views else match.deal.legal(seat)
        match.pass_cards(seat, legal[:3]) if match.deal.is_passing else match.play(seat, legal[0])


@cache
def long_match(size):
    return play_match(["easy"] * 4, RULES.for_deals(size), seed=1)


def whole_match(level, size):
    play_match([level] * 4, RULES.for_deals(size), seed=size)


def paired(first, second, size):
    return 2 * compare(first, second, deals=size, rules=RULES, seed=1, jobs=1).deals


def round_robin(size):
    return 2 * len(tournament(QUICK_LEVELS, deals=size, seed=1, jobs=1).pairings) * size


def reviews(size):
    deals = long_match(10).deals[:size]
    review(deals, 0)
    return len(list(decisions(deals, 0)))


def solo(level, size):
    env = SoloEnv(level, RULES)
    for seed in range(size):
        (seen, _), is_over = env.reset(seed=seed), False
        while not is_over:
            seen, _, is_over, _, _ = env.step(seen["action_mask"].argmax())


def petting_zoo(size):
    env, steps = HeartsEnv(RULES), 0
    for seed in range(size):
        env.reset(seed=seed)
        while not (last := env.last())[2]:
            env.step(last[0]["action_mask"].argmax())
            steps += 1
    return steps


def batch(opponents, size):
    env, deals = BatchEnv(size, RULES, opponents=opponents), 0
    step = env.reset(seed=1)
    for _ in range(64):
        step = env.step(np.argmax(step.action_mask, axis=1))
        deals += int(step.done.sum())
    return deals if opponents else 64 * size


def vector(size):
    env, deals = gymnasium.make_vec("cardtable/Hearts-v0", size, rules=RULES), 0
    seen, _ = env.reset(seed=1)
    for _ in range(64):
        seen, _, ended, _, _ = env.step(seen["action_mask"].argmax(axis=1))
        deals += int(ended.sum())
    return deals


def played_out(player, size):
    """From the first trick, so that a rollout is most of a deal."""
    return size * len(rollouts(EARLY, size, player=player, seed=1))


@cache
def searcher():
    sys.path.append(str(DUCKER.parent))
    return runpy.run_path(str(DUCKER.with_name("searcher.py")))["Searcher"]()


def war(size, run=simulate, **options):
    run(size, seed=1, jobs=1, **options)


def shuffle_and_deal(number):
    (deck := Deck()).shuffle(RNG)
    deck.deal_hands(4)


def written(size):
    write_record(long_match(size), f"{size}.json")


def read(size):
    if not Path(f"{size}.json").exists():
        written(size)
    list(read_records(f"{size}.json"))


FEW, SOME, MANY = (1, 100), (1, 1000), (1, 10_000)
CALLS = [
    Entry("Card", "card", MANY, times(lambda n: Card(n % 4, n % 13 + 1))),
    Entry("Card.parse", "card", MANY, times(lambda n: Card.parse("queen of spades"))),
    Entry("suit_name, value_name", "pair", MANY, times(lambda n: (suit_name(1), value_name(12)))),
    Entry("Deck: shuffle, deal_hands", "deck", SOME, times(shuffle_and_deal)),
    Entry("Hand.parse, sort", "hand", SOME, times(lambda n: Hand.parse("QS 2C TH 9D AS").sort())),
    Entry("Rules.preset", "call", SOME, times(lambda n: Rules.preset("spot", target=200))),
    Entry("War.play", "game", FEW, times(lambda n: War(seed=n).play()), "war", OBJECTS),
    Entry("simulate", "game", (100, 3_000_000), war, "war"),
    Entry(
        "simulate, shuffled",
        "game",
        (100, 300_000),
        partial(war, pickup="shuffled"),
        "shuffled war",
    ),
    Entry("simulate, last-card", "game", (100, 1_000_000), partial(war, short="last-card"), "war"),
    Entry(
        "simulate, given hands",
        "game",
        (100, 300_000),
        partial(war, pickup="shuffled", hands=HALVES),
        "shuffled war",
    ),
    Entry("play_games", "game", (100, 1_000_000), partial(war, run=play_games), "war"),
    Entry("Deal", "deal", SOME, times(lambda n: Deal(MATCH.deal.dealt, RULES, 1))),
    Entry("Match: moves", "deal", FEW, times(partial(referee, with_views=False)), "deal", OBJECTS),
    Entry(
        "Match: and views", "deal", FEW, times(partial(referee, with_views=True)), "deal", OBJECTS
    ),
    Entry("write_record", "deal", FEW, written),
    Entry("read_records", "deal", FEW, read, "deal", OBJECTS),
    Entry(
        "sample_deal",
        "deal",
        SOME,
        times(lambda n: sample_deal(view(n // 50), RNG)),
        "sample",
        OBJECTS,
    ),
    Entry("sample_deals", "deal", SOME, partial(sample_deals, EARLY), "sample", OBJECTS),
    Entry(
        "sample_deals, weighted",
        "deal",
        SOME,
        partial(sample_deals, PLAYS[5], weighted=True),
        "sample",
        OBJECTS,
    ),
    Entry(
        "policy",
        "view",
        SOME,
        lambda size: policy(map(view, range(size))),
        "hard move",
        ONE_AT_A_TIME,
    ),
    Entry("belief", "view", (1, 40), times(lambda n: belief(view(n))), "search"),
    *(
        Entry(f"rollouts: {it}", "rollout", (1, 2000), partial(played_out, it), f"{it} deal")
        for it in ("random", "easy", "hard")
    ),
    Entry(
        "examples/searcher.py",
        "move",
        SOME,
        times(lambda n: searcher().choose_card(PLAYS[n % len(PLAYS)])),
    ),
    Entry("observe", "view", SOME, times(lambda n: observe(view(n))), "observation", ONE_AT_A_TIME),
    *(
        Entry(
            f"make_bot: {it}",
            "move",
            SOME,
            times(partial(choose, make_bot(it))),
            f"{it} move",
            ONE_AT_A_TIME,
        )
        for it in QUICK_LEVELS
    ),
    Entry(
        "make_bot: expert", "move", (1, 40), times(partial(choose, make_bot("expert"))), "search"
    ),
    Entry("hint", "hint", (1, 40), times(lambda n: hint(view(n))), "search"),
    Entry("review", "decision", (1, 5), reviews, "search"),
    Entry("play_match: easy", "deal", FEW, partial(whole_match, "easy"), "easy deal", OBJECTS),
    Entry("play_match: hard", "deal", FEW, partial(whole_match, "hard"), "hard deal", OBJECTS),
    Entry("compare: hard, club", "deal", (5, 10_000), partial(paired, "hard", "club"), "hard deal"),
    Entry(
        "compare: easy, random",
        "deal",
        (5, 20_000),
        partial(paired, "easy", "random"),
        "easy deal",
        SEEDS,
    ),
    Entry(
        "compare: a file, hard",
        "deal",
        (5, 500),
        partial(paired, DUCKER, "hard"),
        "hard deal",
        "Each of the file's moves is refereed, and goes as JSON to a process of its own.",
    ),
    Entry("tournament: five levels", "deal", (5, 1000), round_robin, "hard deal"),
    Entry(
        "SoloEnv: hard",
        "deal",
        FEW,
        partial(solo, "hard"),
        "hard deal",
        "One table fills no tile of the network, and each move is a call.",
    ),
    Entry(
        "HeartsEnv", "step", FEW, petting_zoo, "observation", "It is Python, and needs no compiler."
    ),
    Entry("BatchEnv", "step", (1, 2000), partial(batch, None), "observation"),
    Entry("BatchEnv: hard", "deal", (1, 1000), partial(batch, "hard"), "hard deal"),
    Entry("make_vec: hard", "deal", (1, 1000), vector, "hard deal"),
]
