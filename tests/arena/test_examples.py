"""The example bots, and the page that shows them."""

import doctest
import json
import re
from random import Random

import pytest

from cardtable.arena import compare
from cardtable.hearts import Match
from cardtable.seats import close_player, make_player
from cardtable.seats.protocol import read_request, write_request
from tests.outside import ROOT
from tests.support import random_deal, run

EXAMPLES = ROOT / "examples"
PAGE = ROOT / "docs" / "bots.md"
TEXT = PAGE.read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_examples(monkeypatch):
    monkeypatch.chdir(EXAMPLES)


def test_the_page_shows_the_example_as_it_is():
    assert (EXAMPLES / "ducker.py").read_text() in TEXT


def test_the_python_bot_beats_random_as_the_page_says():
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_javascript_bot_plays_like_the_python_one():
    result = compare("cmd:node ducker.mjs", "py:ducker:Ducker", deals=9, players=3, seed=1, jobs=1)
    assert (result.margin, result.ci95) == (0, 0)


def test_the_searcher_finds_a_legal_card():
    deal = random_deal(Random(1), moves=36)  # Five tricks are left.
    view = deal.view(deal.waiting_on[0])
    assert len(view.legal) > 1
    bot = make_player("py:searcher:Searcher")
    assert bot.choose_card(view) in view.legal
    close_player(bot)


def test_the_request_on_the_page_has_the_real_keys():
    shown = re.search(r"```json\n(.*?)```", TEXT, re.DOTALL)[1]
    assert json.loads(shown).keys() == json.loads(write_request(Match().view(0))).keys()
    assert json.loads(write_request(read_request(shown))) == json.loads(shown)


def test_the_fault_on_the_page_is_the_real_one():
    command, message = re.search(r"\$ cardtable (arena cmd:yes.*)\n(.*\n)", TEXT).groups()
    assert run(*command.split(), "--jobs", 1).stderr == message
