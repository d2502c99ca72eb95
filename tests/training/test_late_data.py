"""The stored positions, with every option played out. They need no PyTorch."""

import numpy as np

from cardtable.engine.state import empty_state, stack
from cardtable.hearts import Rules
from cardtable.model.compiled import load_model
from cardtable.model.weights import CLASSIC, HOUSE, POLICY_FILE
from training.late_data import LATE_BATCH, Source, batch_files


def source(seed):
    curriculum = stack([empty_state(Rules.preset("standard"), 4, 1)])
    return Source(load_model(CLASSIC), curriculum, np.random.default_rng(seed))


def test_stored_gains_are_over_the_worst_option_and_favour_the_policy_s_choice(tmp_path):
    (it := source(1)).store(it.late, 2000, [tmp_path / "0.npz"])
    with np.load(tmp_path / "0.npz") as batch:
        gains, logits, counts = batch["gains"], batch["old"], batch["counts"]
        assert len(batch["cards"]) == counts.sum()
    is_option = np.arange(gains.shape[1]) < counts[:, None]
    assert (np.isfinite(logits) == is_option).all()
    assert not gains[~is_option].any()
    assert not gains.min(axis=1, where=is_option, initial=1).any()
    assert gains.max(axis=1).all()
    chosen = gains[np.arange(2000), logits.argmax(axis=1)]
    assert chosen.mean() > (gains.sum(axis=1) / counts).mean() + 0.3


def test_only_the_missing_batches_are_stored(tmp_path):
    (kept := tmp_path / "0.npz").write_bytes(b"stored before")
    (it := source(2)).store(it.early, 100, [kept, tmp_path / "1.npz"])
    assert kept.read_bytes() == b"stored before"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0.npz", "1.npz"]


def test_a_longer_run_shares_batches_and_another_policy_shares_none(tmp_path):
    def files(weights, batches):
        late, early = batch_files(tmp_path, weights / POLICY_FILE, batches * LATE_BATCH)
        return {*late, *early}

    assert files(CLASSIC, 2) < files(CLASSIC, 20)
    assert not files(CLASSIC, 20) & files(HOUSE, 20)
