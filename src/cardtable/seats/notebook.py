"""A Jupyter notebook as a bot's file."""

import linecache
import re
from contextlib import suppress
from types import ModuleType

import msgspec

from cardtable.errors import BadInput

SUFFIX = ".ipynb"

_MAGIC = re.compile(r"^([ \t]*)(%%?[a-z]|![^=]).*", re.MULTILINE)
_DEFINITION = re.compile(r"^(class|def) ", re.MULTILINE)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str]


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def code_cells(data: bytes) -> list[str]:
    """The cells of Python, without IPython's magics and shell commands."""
    try:
        cells = msgspec.json.decode(data.decode("utf-8-sig"), type=_Notebook).cells
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"the file is no Jupyter notebook: {error}") from None
    return [_MAGIC.sub(r"\1pass", "".join(it.source)) for it in cells if it.cell_type == "code"]


def run_cells(data: bytes, module: ModuleType) -> None:
    """Run the cells in turn. One that only tries things out may fail, as it may in Jupyter."""
    for number, code in enumerate(code_cells(data), start=1):
        name = f"{module.__file__}, cell {number}"
        linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
        with suppress(*() if _DEFINITION.search(code) else (Exception,)):
            exec(compile(code, name, "exec"), vars(module))
