"""The compiled networks give what the plain NumPy ones do."""

import numpy as np
import pytest

from cardtable.model.compiled import BLOCK, CompiledNetworks
from cardtable.model.dense import ROWS, WIDEST, to_dense
from cardtable.model.network import Layer, Networks, load_networks
from cardtable.model.weights import CLASSIC, HOUSE, POLICY_FILE, read_weights
from tests.model.inputs import one_by_one, random_decisions, random_open_positions


def assert_twins_agree(plain, size):
    rng, compiled = np.random.default_rng(size), CompiledNetworks(plain)
    decisions, positions = random_decisions(rng, size), random_open_positions(rng, size)
    logits = [logit for row in one_by_one(plain, decisions) for logit in row]
    assert compiled.logits(decisions) == pytest.approx(logits, abs=1e-3)
    values = plain.critic(positions)
    assert compiled.values(positions)[:, : values.shape[1]] == pytest.approx(values, abs=1e-3)


@pytest.mark.parametrize("folder", [CLASSIC, HOUSE], ids=["classic", "house"])
@pytest.mark.parametrize("size", [0, 1, ROWS, ROWS + 1, BLOCK, 2 * BLOCK + 5])
def test_batches_of_any_size_agree(folder, size):
    assert_twins_agree(load_networks(folder), size)


def test_widths_need_not_fill_whole_tiles():
    weights = read_weights(CLASSIC / POLICY_FILE)
    for name in "policy.last.weight", "policy.last.bias", "head.0.weight", "head.0.bias":
        weights[name] = weights[name][:37]
    weights["head.1.weight"] = weights["head.1.weight"][:, :37]
    assert_twins_agree(Networks(weights), ROWS + 1)


def test_a_layer_too_wide_for_the_kernel_is_refused():
    with pytest.raises(ValueError, match="WIDEST"):
        to_dense(Layer(np.zeros((WIDEST, 8), np.float32), np.zeros(8, np.float32)))
