"""All that the policy reads of one decision."""

from cardtable.engine.state import State
from cardtable.hearts.pack import PACKS
from cardtable.model.features import card, position, risks
from cardtable.model.features.rows import Bytes, Floats, Row
from cardtable.model.marginals import Evidence, Marginals, write_marginals
from cardtable.runtime.kernels.jit import jitable

MOST_OPTIONS = max(len(pack) // players for players, pack in PACKS.items())


@jitable
def write_decision(
    state: State,
    options: int,
    factors: Floats,
    evidence: Evidence,
    marginals: Marginals,
    tables: Bytes,
    planes: Row,
    features: Row,
    cards: Row,
) -> None:
    """Fill rows of zeros for the position and each option. `marginals` and `tables` are room."""
    position.write_planes(state, planes)
    position.write_features(state, features)
    card.write_cards(state, options, cards)
    if not state.is_passing:
        write_marginals(state, factors, evidence, marginals)
        risks.write_risks(state, marginals, options, tables, features, cards)
