"""The compiled networks give what the plain NumPy ones do."""

import numpy as np
import pytest

from cardtable.bots.batch import BLOCK, BatchNetworks, shipped_batch
from cardtable.bots.dense import ROWS, WIDEST, to_dense
from cardtable.bots.network import WEIGHTS, Layer, Networks, read_weights, shipped
from cardtable.engine.facts import FACTS, ONE, OPEN_FACTS
from cardtable.engine.observation import OPEN_PLANES, PLANES
from cardtable.engine.rollout import Decisions
from cardtable.engine.traits import TRAITS


def assert_twins_agree(plain, compiled, size):
    rng = np.random.default_rng(size)

    def numbers(*shape):
        return rng.integers(-2, ONE, shape, dtype=np.int8)

    planes, counts = rng.integers(2**52, size=(size, PLANES)), rng.integers(1, 6, size)
    decisions = Decisions(planes, numbers(size, FACTS), counts, numbers(counts.sum(), TRAITS))
    one_by_one = [
        logit
        for row, end in enumerate(counts.cumsum())
        for logit in plain.logits(
            (planes[[row]], decisions.facts[[row]]), decisions.traits[end - counts[row] : end]
        )
    ]
    assert compiled.logits(decisions) == pytest.approx(one_by_one, abs=1e-3)

    positions = planes[:, :OPEN_PLANES].copy(), numbers(size, OPEN_FACTS)
    values = plain.critic(*positions)
    assert compiled.values(positions)[:, : values.shape[1]] == pytest.approx(values, abs=1e-3)


@pytest.mark.parametrize("size", [0, 1, ROWS, ROWS + 1, BLOCK, 2 * BLOCK + 5])
def test_batches_of_any_size_agree(size):
    assert_twins_agree(shipped(), shipped_batch(), size)


def test_widths_need_not_fill_whole_tiles():
    weights = read_weights(WEIGHTS)
    for name in "policy.last.weight", "policy.last.bias", "head.0.weight", "head.0.bias":
        weights[name] = weights[name][:37]
    weights["head.1.weight"] = weights["head.1.weight"][:, :37]
    narrow = Networks(weights)
    assert_twins_agree(narrow, BatchNetworks(narrow), ROWS + 1)


def test_a_layer_too_wide_for_the_kernel_is_refused():
    with pytest.raises(ValueError, match="WIDEST"):
        to_dense(Layer(np.zeros((WIDEST, 8), np.float32), np.zeros(8, np.float32)))
