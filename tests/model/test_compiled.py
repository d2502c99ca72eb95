"""The networks in kernels give what they do in NumPy, to the bit and on any processor."""

import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from cardtable.engine.knowledge import choices, from_view
from cardtable.engine.state import stack
from cardtable.model import policy
from cardtable.model.compiled import BLOCK, Model
from cardtable.model.dense import MOST_OUTPUTS, ROWS, lay_out
from cardtable.model.network import Architecture, Layer, Networks, load_networks
from cardtable.model.weights import CLASSIC, HOUSE, POLICY_FILE, read_weights
from cardtable.runtime.kernels.jit import cpu_has
from cardtable.search.steps import score
from tests.engine.states import state_of
from tests.support import random_deal
from tests.variants import random_table
from training.features import for_critic, values

AVX2 = "+64bit,+sse2,+sse4.2,+popcnt,+bmi,+bmi2,+lzcnt,+avx,+avx2,+fma"


def deals(size):
    rng = Random(size)
    tables = (random_table(rng) for _ in range(size))
    return [random_deal(rng, players, rules, rng.randrange(36)) for rules, players in tables]


def assert_twins_agree(networks, size):
    """NumPy is given a view, and the kernels the whole deal."""
    played, model = deals(size), Model.of(networks)
    known, whole = (
        [from_view(it.view(it.waiting_on[0])) for it in played],
        stack(map(state_of, played)),
    )
    options = list(map(choices, known))
    scored = score(model, whole, np.array(options, np.int64))
    for state, cards, logits in zip(known, options, scored, strict=True):
        expected = policy.logits(networks, state, cards) if cards.bit_count() > 1 else [0]
        assert logits[logits > -np.inf].tolist() == list(expected)
    guesses = networks.tower("critic", for_critic(whole, np.arange(size)).flatten())
    assert values(model, whole).tolist() == guesses[:, :6].tolist()


@pytest.mark.parametrize("folder", [CLASSIC, HOUSE], ids=["classic", "house"])
@pytest.mark.parametrize("size", [0, 1, ROWS + 1, 2 * BLOCK + 5])
def test_batches_of_any_size_agree(folder, size):
    assert_twins_agree(load_networks(folder), size)


@pytest.mark.parametrize(
    ("features", "operand"),
    [(f"{AVX2},+avxvnni", "int8"), (AVX2, "int16"), ("+64bit,+sse2", "float32")],
    ids=["avxvnni", "avx2", "sse2"],
)
def test_they_agree_on_lesser_processors(features, operand):
    if not cpu_has(features.rpartition("+")[2]):
        pytest.skip("this processor cannot stand in for that one")
    program = (
        "from tests.model.test_compiled import *; from cardtable.model.dense import OPERAND\n"
        "assert_twins_agree(load_networks(CLASSIC), 60); print(OPERAND)"
    )
    variables = os.environ | {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": features}
    printed = subprocess.check_output([sys.executable, "-c", program], env=variables, text=True)
    assert printed.strip() == operand


def test_widths_need_not_fill_whole_tiles():
    weights = read_weights(CLASSIC / POLICY_FILE)
    for name in "policy.last.weight", "policy.last.bias", "head.0.weight", "head.0.bias":
        weights[name] = weights[name][:37]
    weights["head.1.weight"] = weights["head.1.weight"][:, :37]
    assert_twins_agree(Networks(weights), ROWS + 1)


def test_a_layer_too_wide_for_the_kernel_is_refused():
    wide = MOST_OUTPUTS + 1
    with pytest.raises(ValueError, match="longer rows"):
        lay_out([Layer.of(np.ones((wide, 8), np.float32), np.zeros(wide, np.float32))])


class Unrounded(Architecture):
    def __init__(self, weights):
        self.layers = load_networks(CLASSIC).layers
        self.weights = weights | {"readout.weight": weights["readout"][None], "readout.bias": 0}
        self.factors = load_networks(CLASSIC).factors

    def layer(self, name, inputs, is_normalised=False):
        inputs = inputs / (np.sqrt((inputs**2).mean(1, keepdims=True)) if is_normalised else 1)
        return inputs @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]


def test_rounding_to_bytes_hardly_moves_a_logit():
    rng, exact, errors, gaps = Random(1), Unrounded(read_weights(CLASSIC / POLICY_FILE)), [], []
    for moves in range(40):
        deal = random_deal(rng, moves=moves)
        state = from_view(deal.view(deal.waiting_on[0]))
        one, other = (
            policy.logits(it, state, choices(state)) for it in (exact, load_networks(CLASSIC))
        )
        errors += list(one - other - np.mean(one - other))
        gaps += list(one - np.mean(one))
    assert 0 < np.std(errors) < np.std(gaps) / 40
