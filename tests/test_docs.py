"""Every `>>>` example in the README, the docs and the source runs, and prints what it shows."""

import doctest
import importlib
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLE = re.compile(r"^\s*>>> ", re.MULTILINE)
FENCE = re.compile(r"^ *```.*$", re.MULTILINE)


def with_examples(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path.relative_to(ROOT) for path in paths if EXAMPLE.search(path.read_text("utf-8"))]


def check(tests):
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for test in tests:
        runner.run(test)
    assert runner.tries
    assert not runner.failures


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    """Examples run in a folder of their own, beside the example bots."""
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "reader"))


@pytest.mark.parametrize("page", with_examples("*.md", "docs/*.md"), ids=str)
def test_a_page(page):
    text = FENCE.sub("", (ROOT / page).read_text("utf-8"))
    check(
        [doctest.DocTestParser().get_doctest(text, {"__name__": "page"}, str(page), str(page), 0)]
    )


@pytest.mark.parametrize("source", with_examples("src/**/*.py"), ids=str)
def test_a_module(source):
    name = ".".join(source.with_suffix("").parts[1:]).removesuffix(".__init__")
    check(doctest.DocTestFinder().find(importlib.import_module(name)))
