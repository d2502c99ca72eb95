"""The commands, each in a new process, with the kernels in the cache and a folder of its own."""

import os
import shlex
import socket
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

from benchmarks import store as saving
from benchmarks.wide.calls import DUCKER, VIEWS, long_match
from benchmarks.wide.entry import Entry
from cardtable.bots.levels import QUICK_LEVELS
from cardtable.coach.decisions import decisions
from cardtable.hearts import Match
from cardtable.hearts.record import codes
from cardtable.seats.protocol import write_request
from cardtable.store import Store, write_record
from cardtable.table import Table

START = "It starts Python and loads the kernels for one answer."
COMMAND = [sys.executable, "-m", "cardtable"]


def cardtable(words, given="", home="home"):
    variables = os.environ | {"CARDTABLE_HOME": str(Path(home).absolute())}
    command = [*COMMAND, *shlex.split(words)]
    subprocess.run(command, input=given, env=variables, capture_output=True, text=True, check=True)


def sized(words, size, units=1):
    cardtable(words.format(size))
    return units * size


@cache
def home_with(matches):
    """A data folder with so many finished matches, and one in play."""
    store = Store(Path(home := f"home-{matches}"))
    for seed in range(min(matches, saving.PLAYED)):
        saving.play_match(store, seed)
    if matches == saving.MATCHES:
        saving.multiply(store)
    Table.start(Match(seed=1), saving.SEATS, store)
    return home


def stored(words, given, matches):
    Path("out").unlink(missing_ok=True)
    cardtable(words, given, home_with(matches))


def restore(matches):
    stored("backup out", "", matches)
    cardtable("restore out", home=f"restored-{matches}")


def review(flags, size):
    write_record(match := long_match(size), "reviewed.json")
    cardtable(f"review reviewed.json {flags}")
    return sum(1 for seat in range(4 if flags else 1) for _ in decisions(match.deals, seat))


def analyze(size):
    """After about so many plays."""
    view = min((it for it in VIEWS if it.ask == "play"), key=lambda it: abs(len(it.plays) - size))
    hand, plays = codes(view.hand), codes([card for _, card in view.plays])
    cardtable(f"analyze --rules standard --hand {''.join(hand)} --plays '{''.join(plays)}'")
    return 1


def reports(size):
    """For two entries."""
    entries = f"{DUCKER} {DUCKER.with_name('searcher.py')}"
    cardtable(f"tournament {entries} easy --deals {size} --reports reports-{size}")
    return 6 * size


def bot(size):
    cardtable(
        "bot hard", "".join(write_request(VIEWS[n % len(VIEWS)]).decode() for n in range(size))
    )


def serve(matches):
    """Until it says where it is."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    variables = os.environ | {"CARDTABLE_HOME": home_with(matches), "PYTHONUNBUFFERED": "1"}
    command = [*COMMAND, "serve", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
        next(line for line in server.stdout if str(port) in line)
        server.terminate()


MATCHES = 1, saving.MATCHES
COMMANDS = [
    Entry(
        "hearts, four hards",
        "deal",
        (1, 300),
        partial(sized, "hearts --seats hard,hard,hard,hard --pace 0 --deals {}"),
        "hard deal",
        "It draws every trick, and saves.",
    ),
    Entry("war --games", "game", (1, 20_000_000), partial(sized, "war --games {} --jobs 1"), "war"),
    Entry(
        "war --games --csv",
        "game",
        (1, 1_000_000),
        partial(sized, "war --games {} --jobs 1 --csv out"),
        "war",
        "Python writes the rows.",
    ),
    Entry(
        "arena hard club",
        "deal",
        (5, 20_000),
        partial(sized, "arena hard club --deals {}", units=2),
        "hard deal",
    ),
    Entry(
        "arena --log",
        "deal",
        (5, 2000),
        partial(sized, "arena hard club --deals {} --log out", units=2),
        "hard deal",
        "The referee replays each deal that is logged.",
    ),
    Entry(
        "tournament",
        "deal",
        (5, 1000),
        partial(sized, f"tournament {' '.join(QUICK_LEVELS)} --deals {{}}", units=20),
        "hard deal",
    ),
    Entry("tournament --reports", "deal", (5, 100), reports),
    Entry(
        "bot hard",
        "move",
        (1, 20_000),
        bot,
        "hard move",
        "Each move is a line of JSON, checked as a view.",
    ),
    Entry("analyze", "position", (1, 36), analyze, "search", START),
    Entry("review", "decision", (1, 10), partial(review, ""), "search"),
    Entry("review --json", "decision", (1, 5), partial(review, "--json"), "search"),
    *(
        Entry(words, "match", MATCHES, partial(stored, words, given))
        for words, given in {
            "history": "",
            "stats": "",
            "resume": "quit\n",
            "export 1 out": "",
            "backup out": "",
        }.items()
    ),
    Entry("progress, once reviewed", "match", (1, 2), partial(stored, "progress", "")),
    Entry("drill, once reviewed", "match", (1, 2), partial(stored, "drill", "quit\n")),
    Entry("backup, restore", "match", MATCHES, restore),
    Entry("serve", "match", MATCHES, serve),
]
