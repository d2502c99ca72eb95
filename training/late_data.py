"""Positions from self-play for `training.late` to learn from, stored a batch to a file."""

from collections.abc import Callable
from hashlib import sha256
from itertools import filterfalse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import Integers
from cardtable.engine.state import SEATS, States, copy_rows
from cardtable.model.compiled import Model
from cardtable.model.features.decision import MOST_OPTIONS
from cardtable.model.features.rows import Floats
from cardtable.search.steps import draw_styles, score
from training import features
from training.choices import Choices
from training.rollouts import play_options
from training.self_play import CARELESS_TEMPERATURE, FORGETFUL, Tables

LATE_BATCH, EARLY_BATCH, TABLES = 4096, 2048, 4096
LAST_TRICKS = 8
FOLLOWS = 0.35  # the share of them that is kept; leads, where most is lost, are all kept
CARELESS = 0.15  # the share of moves
STYLE = 0.5  # the spread of the other seats' likings in a rollout
TIE = 1e-3
LATE_TO_EARLY = 6  # files; the early ones have no noise, so few will do

Positions = tuple[States, Integers, Floats]
"""States, their options, and what each option gains over the worst."""


def batch_files(data: Path, policy: Path, positions: int) -> tuple[list[Path], list[Path]]:
    """Where the late and the early batches are kept. They serve only the policy that made them."""
    folder = data / sha256(policy.read_bytes()).hexdigest()[:16]
    late = [folder / "late" / f"{number}.npz" for number in range(positions // LATE_BATCH)]
    return late, [folder / "early" / path.name for path in late[: 1 + len(late) // LATE_TO_EARLY]]


class Source:
    """Self-play by a policy."""

    def __init__(self, model: Model, curriculum: States, rng: np.random.Generator) -> None:
        self._model, self._rng = model, rng
        self._tables = Tables(TABLES, curriculum, rng, FORGETFUL)

    def late(self) -> Positions:
        """Some positions in the last tricks at which the choice matters."""
        is_late, states = self._move(), self._tables.states
        is_kept = (states["table"] == 0) | (self._rng.random(TABLES) < FOLLOWS)
        states, options = self._at(np.flatnonzero(is_late & is_kept))
        styles = draw_styles(self._rng, STYLE * (np.arange(SEATS) != states["turn"][:, None]))
        gains = play_options(self._model, states, options, styles)
        rows = np.flatnonzero(gains.max(axis=1) > TIE)
        return copy_rows(states, rows), options[rows], gains[rows]

    def early(self) -> Positions:
        """Some passes and earlier positions. They are not played out, so their gains are zero."""
        rows = np.flatnonzero(~self._move() & (self._rng.random(TABLES) < 0.5))
        return *self._at(rows), np.zeros((len(rows), MOST_OPTIONS), np.float32)

    def store(self, find: Callable[[], Positions], size: int, paths: list[Path]) -> None:
        """Write a batch of this size, with the policy's logits, to each file that is missing."""
        found = find()
        for path in filterfalse(Path.exists, paths):
            while len(found[0]) < size:
                found = _join(found, find())
            states, options, gains = found[0][:size], found[1][:size], found[2][:size]
            found = found[0][size:], found[1][size:], found[2][size:]
            inputs, counts, cards = features.for_policy(
                states, np.arange(size), options, self._model.factors
            )
            logits, draft = score(self._model, states, options), path.with_stem("draft")
            path.parent.mkdir(parents=True, exist_ok=True)
            np.savez(draft, **inputs._asdict(), counts=counts, cards=cards, gains=gains, old=logits)
            draft.replace(path)

    def _move(self) -> NDArray[np.bool_]:
        """Move at every table, and say which are then in their last tricks."""
        tables, rows = self._tables, np.arange(TABLES)
        temperatures = np.where(self._rng.random(TABLES) < CARELESS, CARELESS_TEMPERATURE, 1)
        choices = Choices.at(self._model, tables.states, tables.options, rows)
        tables.play(rows, choices.sample(temperatures, self._rng))
        tables.deal()
        held = np.bitwise_count(tables.states["hands"][rows, tables.states["turn"]])
        return np.asarray((held <= LAST_TRICKS) & (tables.states["is_passing"] == 0))

    def _at(self, rows: Integers) -> tuple[States, Integers]:
        return copy_rows(self._tables.states, rows), self._tables.options[rows]


def _join(first: Positions, second: Positions) -> Positions:
    return (
        np.concatenate([first[0], second[0]], dtype=first[0].dtype),
        np.concatenate([first[1], second[1]]),
        np.concatenate([first[2], second[2]]),
    )
