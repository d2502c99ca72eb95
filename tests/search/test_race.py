"""Who drops out of the race between candidates, on scripted rollouts."""

from types import SimpleNamespace

import numpy as np

from cardtable.search import race

FAVOURITE, RIVAL = 1, 2


def run(monkeypatch, first, later):
    """The winner and the deals drawn, if the favourite leads by so much at first, and later."""
    drawn = []

    def evaluate(candidates, samples):
        lead = later if drawn else first
        drawn.append(samples)
        return np.array([[lead * (each == FAVOURITE)] * samples for each in candidates])

    monkeypatch.setattr(race, "Rollouts", lambda root: SimpleNamespace(evaluate=evaluate))
    root = SimpleNamespace(priors=lambda: {RIVAL: -9, FAVOURITE: 0})
    return race.best_choice(root, 192), sum(drawn)


def test_a_clear_lead_for_the_policy_s_choice_ends_the_race(monkeypatch):
    assert run(monkeypatch, 3, 3) == (FAVOURITE, race.FIRST_SAMPLES)


def test_the_policy_s_choice_loses_only_over_the_whole_budget(monkeypatch):
    assert run(monkeypatch, -3, 4) == (FAVOURITE, 128)
    assert run(monkeypatch, -3, -3) == (RIVAL, 192)
