import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.bots.levels import LEVELS
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.rules import PRESETS
from cardtable.web.wire.forms import NewTable
from cardtable.web.wire.messages import Pass, Play
from cardtable.web.wire.parsing import clean_name, parse_form, parse_message
from tests.web import page_types


def test_a_message_is_read_from_text_or_bytes():
    assert parse_message('{"type": "play", "turn": "1", "card": "QS"}') == Play("1", "QS")
    assert parse_message(b'{"cards": ["2C"], "type": "pass", "turn": ""}') == Pass("", ("2C",))


@pytest.mark.parametrize(
    "data",
    [
        "",
        "null",
        '{"type": "deal me aces", "turn": ""}',
        '{"type": "play", "card": "QS"}',
        '{"type": "play", "turn": "", "card": 12}',
        '{"type": "play", "turn": "\\ud800", "card": "QS"}',
        '{"x": ' + "[" * 4000,
        "\ud800",
        b'{"type": "undo", "turn": "\xff"}',
    ],
)
def test_anything_else_is_refused_in_one_line(data):
    with pytest.raises(BadInput, match=r"^the message cannot be read: .*$"):
        parse_message(data)


def test_the_limit_on_size_counts_bytes():
    message = '{"type": "undo", "turn": "é"}'
    assert parse_message(message.ljust(4095)).turn == "é"
    with pytest.raises(BadInput, match="4 KiB"):
        parse_message(message.ljust(4096))


JUNK = st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=4)
CHANGES = st.fixed_dictionaries(
    {},
    optional={
        "pass": st.sampled_from(["rotate", "across", "none"]),
        "partners": st.booleans(),
        "target": st.integers(0, 200),
        "values": st.dictionaries(st.sampled_from(["2C", "2D", "QS"]), st.integers(-9, 9)),
    },
)
FIELDS = {
    "players": st.integers(3, 7),
    "level": st.sampled_from(LEVELS),
    "preset": st.sampled_from(list(PRESETS)),
    "changes": CHANGES,
    "name": st.text(),
}
FORMS = st.fixed_dictionaries({}, optional=FIELDS)
SPOILT = st.dictionaries(st.sampled_from(list(FIELDS)), JUNK, max_size=1)


def test_a_form_that_is_accepted_can_be_dealt():
    dealt, refused = set(), []

    @settings(max_examples=300)
    @given(FORMS, st.just({}) | SPOILT)
    def post(fields, spoilt):
        try:
            form = parse_form(json.dumps(fields | spoilt).encode(), NewTable)
        except BadInput:
            refused.append(fields)
        else:
            match = Match(form.rules(), form.players)
            assert match.waiting_on and form.level in LEVELS
            dealt.add((match.rules, match.players))

    post()
    assert {players for _, players in dealt} == {3, 4, 5, 6} and len(dealt) > 30 and refused


def test_the_pages_types_are_the_servers():
    assert page_types.FILE.read_text("utf-8") == page_types.page_types(), "run make page-types"


def test_an_empty_form_is_the_standard_game():
    form = parse_form(b"{}", NewTable)
    assert (form.players, form.level, form.rules()) == (4, "hard", Rules.preset("standard"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"level": "py:os:getcwd"}, "the level must be one of"),
        ({"level": "cmd:true"}, "the level must be one of"),
        ({"level": "human"}, "the level must be one of"),
        ({"players": 7}, "from 3 to 6"),
        ({"players": 3, "changes": {"pass": "across"}}, "needs four players"),
        ({"changes": {"target": 10_001}}, "10,000"),
    ],
)
def test_a_bad_form_names_its_fault(fields, cause):
    with pytest.raises(BadInput, match=cause):
        parse_form(json.dumps(fields).encode(), NewTable)


def test_a_name_is_tidied():
    assert clean_name("\ufeff  Zoe\u0308 \r\n Lee ") == "Zoë Lee"
    assert clean_name("👩\u200d🚀") == "👩\u200d🚀"


@pytest.mark.parametrize("name", ["", " \t", "\u200d", "x" * 21, "a\x1b[2J", "a\u202eb"])
def test_an_unfit_name_is_refused(name):
    with pytest.raises(BadInput, match="name"):
        clean_name(name)
