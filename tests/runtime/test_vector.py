"""Vectors in a kernel are NumPy's, to the bit."""

import numpy as np

from cardtable.runtime.kernels import vector as v
from cardtable.runtime.kernels.jit import jitable, kernel

BACKWARDS = np.arange(v.LANES)[::-1].copy()


@jitable
def compute(floats, small, whole):
    one, other = v.load(floats, 0), v.load(floats, 1)
    mixed = v.larger(abs(one) * 0.3 - other, 1 / v.permute(other, BACKWARDS)) + v.largest(one)
    v.store(floats, 2, v.where(v.lanes_of(0x1234_5678_9ABC), mixed, 2))
    v.store(small, 0, 20 * one)
    v.store(whole, 0, v.rounded(9 * other) * v.whole(v.load(small, 0)))
    v.store(floats, 6, v.load(floats, 1, 32) / 7)
    return v.total(v.load(whole, 0)), v.bits(one > other)


@kernel
def compute_in_kernel(floats, small, whole):
    return compute(floats, small, whole)


def test_each_operation_agrees():
    results = []
    for function in compute, compute_in_kernel:
        floats = np.random.default_rng(1).standard_normal((4, v.LANES), np.float32)
        arrays = floats, np.zeros(v.LANES, np.int8), np.zeros(v.LANES, np.int32)
        results.append([function(*arrays), *(each.tolist() for each in arrays)])
    assert results[0] == results[1]
    assert all(results[0][0])
