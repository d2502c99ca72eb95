"""Pearson's test that outcomes are equally likely."""

from collections import Counter

MOST_DEVIATIONS = 4


def assert_uniform(outcomes, kinds):
    counts = Counter(outcomes)
    assert len(counts) == kinds
    expected = counts.total() / kinds
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    assert chi_squared < kinds - 1 + MOST_DEVIATIONS * (2 * (kinds - 1)) ** 0.5
