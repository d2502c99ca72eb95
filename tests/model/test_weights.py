"""The files of weights, and which of them plays at a table."""

import json

import numpy as np
import pytest

from benchmarks.coach import weights_digest
from cardtable.errors import Failure
from cardtable.hearts import Rules
from cardtable.model.weights import CLASSIC, HOUSE, INPUTS, POLICY_FILE, folder_for, read_weights
from cardtable.study.progress import LEVELS_FILE
from training.recipe import RECIPE_FILE, save_recipe
from training.weights import carry_over, export

FILES = [*CLASSIC.glob("*.npz"), *HOUSE.glob("*.npz")]


def test_the_weights_are_small_and_hold_no_pickle():
    assert len(FILES) == 4
    assert sum(file.stat().st_size for file in FILES) < 5_000_000
    for file in FILES:
        assert all(np.isfinite(array).all() for array in read_weights(file).values())


def test_the_figures_of_the_levels_were_measured_with_these_weights():
    measured_with = json.loads(LEVELS_FILE.read_bytes())["weights"]
    assert measured_with == weights_digest(), "run python -m benchmarks.coach levels"


def test_a_recipe_lists_the_runs_that_came_before(tmp_path):
    save_recipe(tmp_path, CLASSIC, "training", deals=5)
    earlier, runs = (json.loads((it / RECIPE_FILE).read_bytes()) for it in (CLASSIC, tmp_path))
    assert earlier and runs == [*earlier, {"command": "training", "deals": 5}]


def test_no_two_inputs_of_a_layer_share_a_name():
    assert all(len(set(names)) == len(names) for names in INPUTS.values())


def test_weights_for_other_features_are_refused(tmp_path):
    np.savez(tmp_path / "old.npz", **{**np.load(CLASSIC / POLICY_FILE), "layout": "0123"})
    with pytest.raises(Failure, match=r"old\.npz.* were trained on other features"):
        read_weights(tmp_path / "old.npz")


def test_training_carries_weights_over_to_other_features_by_name(tmp_path, monkeypatch):
    old, (first, second, *rest) = read_weights(CLASSIC / POLICY_FILE), INPUTS["head.0"]
    export(old, tmp_path / "old.npz")
    monkeypatch.setitem(INPUTS, "head.0", (second, "new", first, *rest[1:]))
    before, after = old["head.0.weight"], carry_over(tmp_path / "old.npz")["head.0.weight"]
    assert after[:, [2, 0, 3]] == pytest.approx(before[:, [0, 1, 3]])
    assert not after[:, 1].any()


@pytest.mark.parametrize(
    ("preset", "changes", "players", "folder"),
    [
        ("omnibus", {"moon": "best", "reset_to": 50, "forced_queen": False}, 5, CLASSIC),
        ("standard", {}, 6, HOUSE),
        ("standard", {"pass_size": 2}, 4, HOUSE),
        ("standard", {"moon": "none"}, 4, HOUSE),
        *[(preset, {}, 4, HOUSE) for preset in ("spot", "black-maria", "hooligan", "partners")],
    ],
)
def test_a_table_gets_the_weights_that_were_trained_for_it(preset, changes, players, folder):
    assert folder_for(Rules.preset(preset, **changes), players) == folder
