"""The figures that the coach takes from sampled deals."""

import numpy as np
import pytest

from cardtable.search.estimates import _error


@pytest.mark.parametrize("copies", [1, 2])
def test_a_deal_that_is_drawn_twice_does_not_narrow_the_error(copies):
    samples = np.random.default_rng(1).standard_normal(2500)
    assert _error(samples.repeat(copies)) == pytest.approx(1 / 50, rel=0.1)
