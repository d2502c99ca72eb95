"""The quick measure of one policy against another. It needs no PyTorch."""

from cardtable.model.weights import CLASSIC, POLICY_FILE, read_weights
from training.duel import duel
from training.weights import export


def margin(capsys, folder, against):
    duel(folder, against, deals=100)
    return tuple(map(float, capsys.readouterr().out.split("±")))


def test_a_policy_draws_with_itself_and_beats_its_opposite(tmp_path, capsys):
    weights = read_weights(CLASSIC / POLICY_FILE)
    export(weights | {"readout": -weights["readout"]}, tmp_path / POLICY_FILE)
    assert margin(capsys, CLASSIC, CLASSIC) == (0, 0)
    gain, noise = margin(capsys, CLASSIC, tmp_path)
    assert gain > 3 * noise
    assert margin(capsys, tmp_path, CLASSIC) == (-gain, noise)
