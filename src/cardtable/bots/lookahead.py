"""Many deals that fit a view, and what each legal card leads to in them, for a bot of your own."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from cardtable.bots import batch
from cardtable.bots.levels import MAX_SAMPLES, level_class
from cardtable.bots.turn import SEEDS, Turn, luck_of
from cardtable.cards import Card
from cardtable.engine.bits import NUMBERS, Integers, lowest, to_mask
from cardtable.engine.knowledge import from_view, hide_from_mover, move
from cardtable.engine.redeal import seed_from, to_deals
from cardtable.engine.rng import new_stream
from cardtable.engine.rules import is_settled, legal
from cardtable.engine.sampler import UNIFORM, draw_deals
from cardtable.engine.scoring import score_deal
from cardtable.engine.state import RECORD, State, States, copy_rows, copy_state, to_records
from cardtable.errors import BadInput, check_choice, check_range, check_seed
from cardtable.hearts import Deal, View
from cardtable.model.features.rows import Floats
from cardtable.model.weights import folder_for
from cardtable.runtime.arguments import check_type, plain_int
from cardtable.runtime.kernels.jit import kernel
from cardtable.runtime.seeds import short_seed
from cardtable.search.posterior import Posterior
from cardtable.search.root import Root

PLAYERS = ("random", "easy", "hard")
_BATCH = 256  # deals whose cards are all tried together
_MOST_MOVES = 52 + 6 * 5
_NO_LOGITS = np.zeros(0, np.float32)


def sample_deals(
    view: View, count: int, rng: Random | None = None, *, weighted: bool = False
) -> list[Deal]:
    """`count` deals like that of `sample_deal`.

    They are uniform, or else `weighted` as `expert` draws them: by how well they explain the pass
    and the other seats' plays. A likely one may then come several times.
    """
    check_type("view", view, View, "a View")
    deals = draw(view, _checked(count), seed := seed_from(rng), weighted=weighted)
    return to_deals(view, deals, seed)


def rollouts(
    view: View, count: int, *, player: str = "hard", seed: int | None = None, weighted: bool = False
) -> dict[Card, Integers]:
    """For each legal card, the scores by deal and by seat, when the level `player` plays on.

    Every card is tried in the same `count` deals, which are drawn as by `sample_deals`. Each seat
    plays from its own view. For a pass, the card is the first, and the level picks the others.
    """
    check_asked(view)
    check_choice("the player", player, PLAYERS)
    check_seed(seed := short_seed() if seed is None else plain_int(seed))
    deals = draw(view, count := _checked(count), seed, weighted=weighted)
    cards = np.array([NUMBERS[card] for card in view.legal])
    scores = np.empty((count * len(cards), view.players), np.int64)
    for first in range(0, count, _BATCH):
        origins = np.arange(first, min(first + _BATCH, count)).repeat(len(cards))
        seeds = seed % SEEDS + origins * _MOST_MOVES  # A deal's luck is the same for every card.
        states = copy_rows(deals, origins)
        _play_out(view, player, states, np.tile(cards, len(states) // len(cards)), seeds)
        scores[first * len(cards) :][: len(states)] = states["scores"][:, : view.players]
    return dict(zip(view.legal, scores.reshape(count, len(cards), -1).swapaxes(0, 1), strict=True))


def check_asked(view: View) -> None:
    """Refuse anything but the view of a seat that is to pass or play."""
    check_type("view", view, View, "a View")
    if not view.ask:
        raise BadInput(f"it is not the turn of seat {view.seat}, so its view has no legal card")


def draw(view: View, count: int, seed: int, *, weighted: bool) -> States:
    """The position of `view`, with the hidden hands filled in `count` ways."""
    known = from_view(view)
    has_clues = view.unseen and (view.plays or view.ask == "play")
    if not (weighted and has_clues):
        return draw_deals(known, view.seat, count, UNIFORM, new_stream(seed))
    deals = to_records(known, count)
    root = Root.of(view) if view.ask else _as_if_asked(view, known)
    deals["hands"] = Posterior(root._replace(seed=seed)).draw(count)["hands"] & ~known.gone
    return deals


def _as_if_asked(view: View, known: State) -> Root:
    """The networks judge for a seat that has yet to play to the trick, so its card goes back.

    What was played after it stays known, as cards that no other seat can hold.
    """
    seats = [seat for seat, _ in view.trick]
    undone = view.trick[seats.index(view.seat) :] if view.seat in seats else ()
    hand = (*view.hand, *(card for _, card in undone[:1]))
    plays = view.plays[: len(view.plays) - len(undone)]
    root = Root.of(replace(view, hand=hand, plays=plays, opener=known.opener))
    root.state.turn, later = view.seat, to_mask(card for _, card in undone)
    for seat in range(view.players):
        root.state.lacks[seat] = (known.lacks[seat] | later) & ~(known.played[seat] & later)
    return root


def _checked(count: int) -> int:
    check_range("the number of deals", count := plain_int(count), 1, MAX_SAMPLES)
    return count


def _play_out(view: View, player: str, states: States, cards: Integers, seeds: Integers) -> None:
    """Make the first moves, which are the `cards`, and the rest, and score each deal."""
    level, rows = level_class(player), np.arange(len(states))
    batch.move_rows(states, rows, cards, legals := np.empty_like(rows))
    if level.reads_policy:  # The network wants many deals at a time.
        weights, decisive = folder_for(view.rules, view.players), states["decisive"]
        while len(rows := np.flatnonzero(decisive & (~states["gone"] | states["table"]))):
            seeds = (seeds + 1) % SEEDS
            cards = batch.choose_rows(level, weights, states, rows, legals, seeds[rows])
            batch.move_rows(states, rows, cards, legals)
        level = level_class("random")  # It has no move left to make.
    _finisher(level.choose)(states, seeds, np.empty(1, RECORD), _NO_LOGITS)


@cache
def _finisher(choose: Callable[[State, Turn], int]) -> Callable[..., None]:
    @kernel
    def finish(states: States, seeds: Integers, spare: States, logits: Floats) -> None:
        for row, state in enumerate(states):
            for step in range(_MOST_MOVES):
                if is_settled(state):
                    break
                options = legal(state)
                card = lowest(options)
                if options != 1 << card:
                    copy_state(state, spare[0])
                    hide_from_mover(spare[0])
                    card = choose(
                        spare[0], Turn(options, logits, luck_of(state, seeds[row] + step))
                    )
                move(state, card)
            score_deal(state)

    return finish
