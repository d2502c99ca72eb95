"""How long `cardtable hearts` takes to its first prompt, with no Numba cache and no saved match.

It runs in a pseudo-terminal. The peers are the floor: Python alone, and Typer with one flag.
"""

import os
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pexpect

RUNS = 11
TARGET_SECONDS, GOAL_SECONDS = 1.0, 0.2
PROMPT = "Pass three cards|enter card:"

_ASK = "input('enter card:')"
_TYPER = f"import typer\ndef main(seed: int = 0): {_ASK}\ntyper.run(main)"
_HEARTS = ["-m", "cardtable", "hearts"]
CONTENDERS = {
    "Python alone": ["-c", _ASK],
    "Typer with one flag": ["-c", _TYPER],
    "cardtable hearts": _HEARTS,
    "... against expert": [*_HEARTS, "--seats", "human,expert,expert,expert"],
    "... hard bots move first": [*_HEARTS, "--pass", "none", "--pace", "0", "--seed", "0"],
}


def seconds_to_prompt(arguments: list[str]) -> float:
    with TemporaryDirectory() as empty:
        environment = os.environ | {"CARDTABLE_HOME": empty, "NUMBA_CACHE_DIR": empty}
        started = perf_counter()
        child = pexpect.spawn(sys.executable, arguments, env=environment, dimensions=(24, 80))
        child.expect(PROMPT)
        seconds = perf_counter() - started
        child.close(force=True)
    return seconds


def main() -> None:
    print(f"Seconds to the first prompt, {RUNS} runs each, taken in turn")
    runs = [[seconds_to_prompt(each) for each in CONTENDERS.values()] for _ in range(RUNS)]
    print(f"{'':26}{'median':>8}{'fastest':>9}{'slowest':>9}")
    for name, times in zip(CONTENDERS, zip(*runs, strict=True), strict=True):
        print(f"{name:26}{median(times):8.2f}{min(times):9.2f}{max(times):9.2f}")
    print(f"The target is {TARGET_SECONDS:g} s, and the goal {GOAL_SECONDS:g} s.")


if __name__ == "__main__":
    main()
