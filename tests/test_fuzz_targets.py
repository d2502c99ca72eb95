"""The fuzzers' targets, without the fuzzer."""

import pytest

from fuzz.targets import TARGETS


@pytest.mark.posix
@pytest.mark.parametrize("name", TARGETS)
def test_a_target_accepts_its_seeds_and_survives_each_one_cut_short(name):
    target = TARGETS[name]
    for seed in target.seeds:
        target.read(seed)
        for length in range(len(seed)):
            target.check(seed[:length])
