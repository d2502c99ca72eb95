"""Fuzz each parser with atheris, one after another.

    python -m fuzz.run [SECONDS] [TARGET ...]

Inputs that reach new code gather in build/fuzz/TARGET/, where the next run finds them. An input
that breaks a target stops the run, and is kept in build/fuzz/.
"""

import multiprocessing
import sys
from pathlib import Path

FOLDER = Path("build/fuzz")
WORDS = Path(__file__).with_name("words.dict")
LIMITS = ("-max_len=8192", "-timeout=5", "-rss_limit_mb=1024")


def fuzz(name: str, seconds: str) -> None:
    """Run one target. libFuzzer ends the process when it is done."""
    import atheris

    with atheris.instrument_imports(include=["cardtable"]):
        from fuzz.targets import TARGETS

    (corpus := FOLDER / name).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name].seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = (f"-max_total_time={seconds}", f"-dict={WORDS}", f"-artifact_prefix={corpus}-")
    report = ("-verbosity=0", "-print_funcs=0", "-print_final_stats=1")
    atheris.Setup([name, str(corpus), *LIMITS, *flags, *report], TARGETS[name].check)
    atheris.Fuzz()


def main(seconds: str = "30", *names: str) -> None:
    from fuzz.targets import TARGETS

    if not seconds.isdecimal() or not set(names) <= set(TARGETS):
        sys.exit(f"usage: python -m fuzz.run [SECONDS] [{' | '.join(TARGETS)} ...]")
    for name in names or TARGETS:
        print(f"Fuzzing {name} for {seconds} s", flush=True)
        process = multiprocessing.get_context("spawn").Process(target=fuzz, args=(name, seconds))
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(f"{name} failed; the input is in {FOLDER}")


if __name__ == "__main__":
    main(*sys.argv[1:])
