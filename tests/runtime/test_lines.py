import os

import pytest

from cardtable.runtime import lines


@pytest.fixture(params=[True, False], ids=["polled", "relayed, as on Windows"])
def pipe(request, monkeypatch):
    if request.param and not lines.CAN_POLL:
        pytest.skip("this system cannot poll a pipe")
    monkeypatch.setattr(lines, "CAN_POLL", request.param)
    out, into = os.pipe()
    reader = lines.LineReader(os.fdopen(out, "rb"), limit=8)
    with os.fdopen(into, "wb", buffering=0) as writer:
        yield reader, writer
    reader.close()


def test_lines_come_whole_however_they_were_written(pipe):
    reader, writer = pipe
    writer.write(b"one\ntw")
    assert (reader.read(60), reader.read(0.01)) == (b"one\n", None)
    writer.write(b"o\nend")
    writer.close()
    assert [reader.read(60) for _ in range(4)] == [b"two\n", b"end", b"", b""]


def test_a_long_line_is_cut_at_the_limit(pipe):
    reader, writer = pipe
    writer.write(b"0123456789")
    assert reader.read(60) == b"01234567"


def test_a_closed_reader_is_at_its_end_though_the_writer_lives(pipe):
    reader, _ = pipe
    assert reader.read(0.01) is None
    reader.close()
    assert reader.read(60) == b""
