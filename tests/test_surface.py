"""The public names, arguments and flags are promises.

`fixtures/surface.txt` lists them. A line may be added to it, and a call may gain optional
arguments; nothing else may change, as `test_release_1_0_0.py` checks.
Print the present list with `python -m tests.test_surface`.
"""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path

from typer.main import get_command

from cardtable import Player
from cardtable.cli.app import COMMANDS, _app
from cardtable.hearts import Match

ROOT = Path(__file__).parents[1]
PARTS = ("hearts", "war", "bots", "coach", "arena", "store", "engine", "env")
MODULES = ["cardtable", *(f"cardtable.{part}" for part in PARTS)]
INSTANCES = [Match(), Match().deal, Player()]
"""What shows the attributes that only an instance has."""


def call(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    text = str(signature.replace(parameters=bare, return_annotation=signature.empty))
    return re.sub(r"=\(Card.*\)(?=\))", "=PACK", text)


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("cardtable")]
    fields = (
        [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    names = {name for base in ours for name in vars(base)} | set(fields)
    names |= {name for each in INSTANCES if type(each) is kind for name in vars(each)}
    for name in sorted(name for name in names if name == "__init__" or name[0] != "_"):
        member = getattr(kind, name, None)
        yield f".{name}{call(member) if inspect.isroutine(member) and callable(member) else ''}"


def surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path + (call(thing) if inspect.isfunction(thing) else "")
            if inspect.isclass(thing):
                yield from (path + member for member in members(thing))
    for name, command in get_command(_app(COMMANDS)).commands.items():
        for parameter in command.params:
            yield " ".join(["cardtable", name, *parameter.opts, *parameter.secondary_opts])


def test_the_surface_is_as_promised():
    assert list(surface()) == (ROOT / "tests/fixtures/surface.txt").read_text().splitlines()


def test_the_manual_lists_every_public_name():
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `(cardtable[.\w]*)` \| (.*) \|$", page, re.MULTILINE))
    listed = {module: sorted(re.findall(r"`(\w+)`", names)) for module, names in rows.items()}
    assert listed == {module: sorted(import_module(module).__all__) for module in MODULES}


if __name__ == "__main__":
    print(*surface(), sep="\n")
