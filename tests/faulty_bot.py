"""A bot with any fault to order, for a `py:` seat or, run as a program, for a `cmd:` seat.

It plays at random from its seed, until the move on which the fault named by $FAULT strikes.
Each process that it has, or starts, leaves a file named by its id in the folder $PIDS.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from cardtable import Card, Player

FAULT = os.environ.get("FAULT", "")
ONE_MOVE_IN = int(os.environ.get("ONE_MOVE_IN", "1"))


def note(pid, text=""):
    with (Path(os.environ["PIDS"]) / str(pid)).open("a") as file:
        file.write(text)


def start_child():
    note(subprocess.Popen(["sleep", "600"]).pid)


def hang():
    start_child()
    note(os.getpid(), "hanging")
    time.sleep(600)


def flood():
    while True:
        sys.stdout.write("x" * 4096)


def orphan():
    start_child()
    os._exit(4)


FAULTS = {
    "crash": lambda: 1 / 0,
    "exit": lambda: sys.exit(3),
    "kill": lambda: os.kill(os.getpid(), 9),
    "orphan": orphan,
    "hang": hang,
    "flood": flood,
    "print": lambda: print("thinking hard", flush=True),
    "input": input,
    "linger": lambda: None,
}


def choose(ask, seat, legal, seed):
    note(os.getpid(), str(seat))
    rng = Random(seed)
    if ask == "pass":
        return rng.sample(legal, 3)
    if FAULT and seed % ONE_MOVE_IN == 0:
        if FAULT == "illegal":
            return ["2C" if "2C" not in legal else "3C"]
        FAULTS[FAULT]()
    return [rng.choice(legal)]


class Faulty(Player):
    def __init__(self):
        note(os.getpid())

    def choose_pass(self, view):
        legal = [card.code for card in view.legal]
        return [Card.parse(code) for code in choose(view.ask, view.seat, legal, view.seed)]

    def choose_card(self, view):
        return "QS" if FAULT == "text" else self.choose_pass(view)[0]


class Stillborn(Player):
    def __init__(self):
        raise OSError("no weights")


class SlowToLoad(Faulty):
    def __init__(self):
        super().__init__()
        hang()


if __name__ == "__main__":
    note(os.getpid())
    for line in sys.stdin:
        request = json.loads(line)
        cards = choose(*(request[key] for key in ("ask", "seat", "legal", "seed")))
        print(json.dumps({"cards": cards}), flush=True)
    if FAULT == "linger":
        hang()
