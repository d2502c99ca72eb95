"""What every command shares: help, errors, exit statuses and awkward streams."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from cardtable.cli.app import COMMANDS
from cardtable.cli.app import run as run_here
from tests.support import COMMAND, run

BOTS = ["hearts", "--seats", "random,random,random", "--deals", "1"]


def test_a_bare_command_in_a_pipe_prints_the_help():
    done = run()
    assert (done.returncode, done.stdout) == (0, run("--help").stdout)
    assert all(f"\n  {name} " in done.stdout for name in COMMANDS)
    assert "...\n" not in done.stdout.partition("Commands:")[2]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_fits_the_screen(name, capsys):
    assert run_here([name, "-h"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith(f"Usage: cardtable {name}")
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("arguments", "needed"),
    [
        (["--help"], set()),
        (["hearts", "--seats", "human,human,human"], set()),
        (["hearts", "--seats", "easy,medium,hard", "--deals", "1"], {"numpy"}),
    ],
)
def test_heavy_packages_are_not_loaded_for_nothing(arguments, needed):
    done = run(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert loaded & {"numpy", "numba", "starlette", "uvicorn", "matplotlib", "dask"} == needed


def test_version():
    assert run("--version").stdout == f"cardtable {version('cardtable')}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["heart"], "Did you mean 'hearts'?"),
        (["--colour"], "see cardtable --help"),
        (["war", "--seed"], "see cardtable war --help"),
        (["export"], "Missing argument"),
        (["hearts", "two\nlines\x1b[2J"], "extra argument"),
    ],
)
def test_a_usage_error_is_one_line(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert line.startswith("cardtable: ")
    assert line.isprintable()
    assert cause in line


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["war", "--show"], BOTS])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, *arguments], stdin=subprocess.DEVNULL, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.posix
def test_closed_input_is_the_end_of_input():
    done = run("hearts", "--seats", "human,easy,easy", preexec_fn=lambda: os.close(0))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_is_one_line():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*COMMAND, *BOTS], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "No space left" in line


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp1252"])
def test_suits_become_letters_where_there_are_no_symbols(encoding):
    done = run(*BOTS, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert (done.returncode, done.stderr) == (0, "")
    assert "led 2C" in done.stdout
