"""How long `cardtable hearts` takes to its first prompt, with no Numba cache and no saved match.

It runs in a pseudo-terminal. The peers are the floor: Python alone, and Typer with one flag.
Then come the first hint, and the cold compile of the search.
"""

import os
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pexpect
import psutil

RUNS = 11
COMPILES = 3
PROMPT = "Pass three cards|enter card:"

_ASK = "input('enter card:')"
_TYPER = f"import typer\ndef main(seed: int = 0): {_ASK}\ntyper.run(main)"
_HEARTS = ["-m", "cardtable", "hearts"]
_COMPILE = """
import time
from cardtable.bots.expert import warm_up
start = time.process_time()
warm_up()
print(time.process_time() - start)
"""
CONTENDERS = {
    "Python alone": ["-c", _ASK],
    "Typer with one flag": ["-c", _TYPER],
    "cardtable hearts": _HEARTS,
    "... against expert": [*_HEARTS, "--seats", "human,expert,expert,expert"],
    "... hard bots move first": [*_HEARTS, "--pass", "none", "--pace", "0", "--seed", "0"],
}


def seconds_to_prompt(arguments: list[str], *, then_hint: bool = False) -> float:
    """With `then_hint`, the seconds from asking for a hint at that prompt to getting it."""
    with TemporaryDirectory() as empty:
        environment = os.environ | {"CARDTABLE_HOME": empty, "NUMBA_CACHE_DIR": empty}
        started = perf_counter()
        child = pexpect.spawn(sys.executable, arguments, env=environment, dimensions=(24, 80))
        child.expect(PROMPT)
        if then_hint:
            child.sendline("hint")
            started = perf_counter()
            child.expect("Hint: ")
        seconds = perf_counter() - started
        for compiler in psutil.Process(child.pid).children():
            compiler.kill()
        child.close(force=True)
    return seconds


def seconds_to_compile() -> float:
    with TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty}
        return float(subprocess.check_output([sys.executable, "-c", _COMPILE], env=environment))


def print_times(names: list[str], runs: list[list[float]]) -> None:
    print(f"{'':26}{'median':>8}{'fastest':>9}{'slowest':>9}")
    for name, times in zip(names, zip(*runs, strict=True), strict=True):
        print(f"{name:26}{median(times):8.2f}{min(times):9.2f}{max(times):9.2f}")


def main() -> None:
    print(f"Seconds to the first prompt, {RUNS} runs each, taken in turn")
    runs = [[seconds_to_prompt(each) for each in CONTENDERS.values()] for _ in range(RUNS)]
    print_times(list(CONTENDERS), runs)
    print(f"\nSeconds to a hint that is asked for at once, {RUNS} runs")
    print_times(["Quick hint"], [[seconds_to_prompt(_HEARTS, then_hint=True)] for _ in range(RUNS)])
    print(f"\nCPU seconds to compile, {COMPILES} runs")
    print_times(["The search"], [[seconds_to_compile()] for _ in range(COMPILES)])


if __name__ == "__main__":
    main()
