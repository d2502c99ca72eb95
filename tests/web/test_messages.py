import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.errors import BadInput
from cardtable.hearts import Rules
from cardtable.web.messages import NewTable, Pass, Play, clean_name, parse_form, parse_message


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


VALUES = st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=4)


@given(st.dictionaries(st.sampled_from(["players", "level", "preset", "changes", "name"]), VALUES))
def test_a_form_that_is_accepted_can_be_dealt(fields):
    with suppress(BadInput):
        form = parse_form(json.dumps(fields).encode(), NewTable)
        assert form.players in (3, 4, 5)
        assert isinstance(form.rules(), Rules)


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
