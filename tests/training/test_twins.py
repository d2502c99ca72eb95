"""The networks in PyTorch give what the package's do. `make train` runs this before it trains."""

from random import Random

import numpy as np
import pytest

from cardtable.engine.knowledge import choices, from_view
from cardtable.engine.rng import new_stream
from cardtable.engine.sampler import UNIFORM, draw_deals
from cardtable.engine.state import copy_rows, stack, to_records
from cardtable.hearts import Rules
from cardtable.model.belief import believe
from cardtable.model.compiled import Model
from cardtable.model.marginals import Evidence, Marginals, write_marginals
from cardtable.model.network import Networks
from cardtable.model.weights import BELIEF_FILE, CLASSIC, HOUSE, POLICY_FILE, read_weights
from cardtable.search.steps import score
from tests.engine.states import state_of
from tests.support import random_deal

torch = pytest.importorskip("torch", reason="only make train installs PyTorch")

from training import belief, features, marginals, models  # noqa: E402
from training.optimisers import to_tensors  # noqa: E402

pytestmark = pytest.mark.parametrize("folder", [CLASSIC, HOUSE], ids=["classic", "house"])


def test_the_policy_and_the_critic_differ_by_the_rounding_alone(folder):
    weights, rng, rows = read_weights(folder / POLICY_FILE), Random(1), np.arange(30)
    model, twin = Model.of(Networks(weights)), models.Networks().requires_grad_(False)
    twin.set_weights(to_tensors(weights))
    states = [state_of(random_deal(rng, moves=moves)) for moves in rows]
    options, states = np.array([*map(choices, states)]), stack(states)
    decisions = features.for_policy(states, rows, options, model.factors)
    slots = models.option_slots(torch.from_numpy(decisions.counts))
    inputs = map(torch.from_numpy, (*decisions.positions, decisions.cards))
    chances = torch.from_numpy(score(model, states, options)).softmax(1).numpy()
    assert twin.log_probs(*inputs, slots).exp().numpy() == pytest.approx(chances, abs=0.15)
    values = twin.values(*map(torch.from_numpy, features.for_critic(states, rows))).numpy()
    errors = (values - features.values(model, states))[:, :4]
    assert abs(errors.mean()) < 0.1 and errors.std() < 0.25 < values.std() / 10


@pytest.mark.parametrize("players", [3, 4, 6])
def test_the_marginals(folder, players):
    weights, plain = read_weights(folder / POLICY_FILE), Marginals.blank()
    deal = random_deal(Random(1), players, moves=27)
    state = from_view(deal.view(*deal.waiting_on))
    write_marginals(state, Networks(weights).factors, Evidence.blank(), plain)
    batch = map(torch.from_numpy, marginals.for_events(to_records(state), np.arange(1)))
    (twin,) = marginals.holds(torch.from_numpy(weights["events"]), marginals.EventBatch(*batch))
    assert twin.numpy() == pytest.approx(plain.holds[:, :52], abs=1e-4)


@torch.compiler.set_stance("force_eager")
def test_the_sampler_draws_each_deal_as_often_as_training_thinks(folder):
    weights, twin = read_weights(folder / BELIEF_FILE), belief.layers().requires_grad_(False)
    twin.load_state_dict(to_tensors(weights))
    deal = random_deal(Random(1), 4, Rules(passing="none"), moves=44)
    state, draws = from_view(deal.view(*deal.waiting_on)), 50_000

    def tally(guess):
        deals = draw_deals(state, state.turn, draws, guess, new_stream(1))
        hands, rows, counts = np.unique(deals["hands"], True, return_counts=True, axis=0)
        return copy_rows(deals, rows), dict(zip(map(tuple, hands), counts / draws, strict=True))

    (deals, uniform), (_, believed) = tally(UNIFORM), tally(believe(weights, to_records(state)))
    chances = belief.gains(twin, deals).exp().numpy() / len(uniform)
    assert chances.max() > 2 * chances.min()
    assert [believed.get(hands, 0) for hands in uniform] == pytest.approx(chances, abs=0.01)
