"""Checks on a view that another program has made up, before a bot relies on it."""

from functools import reduce
from itertools import combinations
from operator import or_

from cardtable.errors import BadInput, check_range
from cardtable.hearts.pack import PACKS
from cardtable.hearts.scoring import check_totals
from cardtable.hearts.trick import winning_play
from cardtable.hearts.view import View
from cardtable.piles import check_no_repeats


def check_position(view: View) -> None:
    """Refuse a view whose parts contradict each other, or that asks for no move."""
    view.rules.check_table(view.players)
    for name in ("seat", "pass_offset", "opener"):
        check_range(name, getattr(view, name) or 0, 0, view.players - 1)
    check_range("deal_number", view.deal_number, 1, 2**31)
    check_range("seed", view.seed, 0, 2**63 - 1)
    check_totals(view.rules, view.players, view.totals)
    _require(len(view.points) == view.players, "points needs a number for each seat")
    _check_cards(view)
    _check_pass(view)
    _check_turns(view)
    _check_hidden_hands(view)


def _check_cards(view: View) -> None:
    seen, pack = [*view.hand, *(card for _, card in view.plays)], PACKS[view.players]
    check_no_repeats(seen)
    _require({*seen, *view.passed} <= set(pack), "a card is one that this table leaves out")
    size = len(pack) // view.players - len(view.tricks)
    _require(len(view.hand) == size, f"hand should have {size} cards at this point")
    is_choice = view.ask and view.legal and set(view.legal) <= set(view.hand)
    _require(is_choice, "ask needs a move, and legal some cards of the hand")


def _check_pass(view: View) -> None:
    if view.ask == "pass":
        _require(view.pass_offset and not view.plays, "there is no pass to make at this point")
        _require(set(view.legal) == set(view.hand), "for a pass, legal is the whole hand")
    size = view.rules.pass_size if view.pass_offset and view.ask == "play" else 0
    passed, received = set(view.passed), set(view.received)
    _require(len(passed) == len(received) == size, f"passed and received should have {size} cards")
    own = {*view.hand, *(card for seat, card in view.plays if seat == view.seat)}
    _require(received <= own and own.isdisjoint(passed), "the hand does not fit the pass")


def _check_turns(view: View) -> None:
    seats = [*(seat for seat, _ in view.plays), view.seat]
    leaders = [seats[0], *(winning_play(trick).seat for trick in view.tricks)]
    turns = [(leader + step) % view.players for leader in leaders for step in range(view.players)]
    _require(seats == turns[: len(seats)], "plays and seat are out of turn")


def _check_hidden_hands(view: View) -> None:
    """By Hall's theorem, they can be dealt if every group of seats may hold enough cards."""
    from cardtable.engine.knowledge import from_view, hand_size, may_hold  # This loads NumPy.

    state = from_view(view)
    others = [seat for seat in range(view.players) if seat != view.seat]
    for size in range(1, view.players):
        for seats in combinations(others, size):
            cards = reduce(or_, (may_hold(state, view.seat, seat) for seat in seats))
            needed = sum(hand_size(state, seat) for seat in seats)
            _require(cards.bit_count() >= needed, "no deal of the hidden cards fits these plays")


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise BadInput(problem)
