import pytest

from tests.outside import Pids


@pytest.fixture
def pids(tmp_path, monkeypatch):
    return Pids(tmp_path, monkeypatch)
