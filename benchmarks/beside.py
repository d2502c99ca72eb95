"""The bots' and the coach's CPU time on one core, beside an earlier commit's.

The two sides are processes that take turns, so a machine whose speed wanders treats them alike.
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import time
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from cardtable.arena import compare, play_match, tournament
from cardtable.bots import make_bot
from cardtable.coach import hint, review
from cardtable.coach.decisions import decisions
from cardtable.env import SoloEnv
from cardtable.hearts import Rules
from cardtable.war import simulate

ROOT, RULES, TURNS = Path(__file__).parents[1], Rules.preset("standard"), 5
SOURCE = "CARDTABLE_BENCH_SOURCE"


@cache
def deals(turn):
    """Three deals from the start, the middle and the end of a match, which every commit repeats."""
    match = play_match(["medium"] * 4, RULES, seed=900 + turn)
    return match.deals, (1, len(match.deals) // 2, len(match.deals))


def views(turn):
    played, numbers = deals(turn)
    return [each.view for it in numbers for each in decisions(played, turn % 4, it)]


def expert_moves(turn, is_quick):
    bot = make_bot("expert")
    return len(
        [bot.choose_pass(it) if it.ask == "pass" else bot.choose_card(it) for it in views(turn)]
    )


def hints(turn, is_quick):
    return len(list(map(hint, views(turn))))


def reviews(turn, is_quick):
    played, numbers = deals(turn)
    return len([review(played, turn % 4, only=it) for it in numbers])


def arena(first, second, slow, turn, is_quick):
    size = 20_000 if is_quick else slow
    return compare(first, second, deals=size, rules=RULES, seed=turn, jobs=1).deals


def round_robin(turn, is_quick):
    levels = ["random", "easy", "medium", "club", "hard"]
    return 10 * tournament(levels, deals=2000 if is_quick else 30, seed=turn, jobs=1).deals


def solo(turn, is_quick):
    env, rng, steps = SoloEnv("hard", RULES), Random(turn), 0
    for seed in range(100):
        (seen, _), is_over = env.reset(seed=seed), False
        while not is_over:
            seen, _, is_over, _, _ = env.step(rng.choice(seen["action_mask"].nonzero()[0]))
            steps += 1
    return steps


def war(pickup, turn, is_quick):
    simulate(games := 200_000, pickup=pickup, seed=turn, jobs=1)
    return games


WORK = {
    "a move of expert": expert_moves,
    "a hint": hints,
    "a deal's review": reviews,
    "arena, hard and club: a paired deal": partial(arena, "hard", "club", 120),
    "arena, medium and easy": partial(arena, "medium", "easy", 500),
    "arena, easy and random": partial(arena, "easy", "random", 1500),
    "tournament of five levels: a paired deal": round_robin,
    "SoloEnv against hard: a step": solo,
    **{f"War, {it}: a game": partial(war, it) for it in ("shuffled", "reshuffle", "seat-order")},
}


def cpu_seconds():
    """This process's, and its finished workers'."""
    return time.process_time() + sum(os.times()[2:4])


def serve(is_quick):
    """For each line with a name and a turn, print the seconds for a unit of that work."""
    for line in sys.stdin:
        name, turn = line.rsplit(" ", 1)
        views(int(turn))
        began = cpu_seconds()
        units = WORK[name](int(turn), is_quick)
        print((cpu_seconds() - began) / units, flush=True)


def main(commit, words):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        sides = [start(Path(folder), "earlier"), start(ROOT, "now")]
        print(f"{'µs of CPU for':42} {commit:>10} {'now':>10}   gain (least to most)")
        for name in (it for it in WORK if not words or any(word in it for word in words)):
            _, *turns = ([ask(side, name, turn) for side in sides] for turn in range(TURNS + 1))
            then, now = (1e6 * median(each) for each in zip(*turns, strict=True))
            gains = sorted(earlier / later for earlier, later in turns)
            spread = f"{median(gains):5.1f} ({gains[0]:.1f} to {gains[-1]:.1f})"
            print(f"{name:42} {then:10,.1f} {now:10,.1f}  {spread}", flush=True)
        for side in sides:
            side.communicate()


def start(tree, side):
    variables = os.environ | {"PYTHONPATH": str(tree / "src"), SOURCE: side}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-P", __file__], env=variables, text=True, **pipes)


def ask(side, name, turn):
    print(name, turn, file=side.stdin, flush=True)
    return float(side.stdout.readline())


if __name__ == "__main__":
    if SOURCE in os.environ:
        serve(os.environ[SOURCE] == "now")
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("commit")
        parser.add_argument("words", nargs="*", help="Only the work whose name has one of these.")
        arguments = parser.parse_args()
        main(arguments.commit, arguments.words)
