"""From a hand and the cards played so far to a view, or to the card that makes it impossible."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NoReturn

from cardtable.cards import Card, display_order
from cardtable.engine import knowledge
from cardtable.engine.bits import NUMBERS, count, to_cards, to_mask
from cardtable.engine.rules import guarded_now, legal, seat_after, unsafe_now
from cardtable.engine.scoring import points
from cardtable.engine.state import State
from cardtable.errors import BadInput, check_range
from cardtable.hearts import Rules, View
from cardtable.hearts.pack import LEFT_OUT, OPENING_CARDS, PACKS, why_left_out
from cardtable.hearts.rules import MAX_DEALS
from cardtable.hearts.scoring import check_totals
from cardtable.hearts.trick import Play, winning_play
from cardtable.runtime.text import counted

Cards = Sequence[Card]


@dataclass(frozen=True, kw_only=True)
class Position:
    """What a player at a real table can report. It is the turn of `seat`, which counts from 0.

    Before any card is passed or played, that turn is a pass if the deal has one. Later, a pass
    that is not given is taken as forgotten.
    """

    rules: Rules
    players: int
    hand: Cards
    """The cards held now. The whole hand that the play began with will do too."""
    plays: Cards = ()
    passed: Cards = ()
    received: Cards = ()
    seat: int = 0
    totals: Sequence[int] = ()
    deal_number: int = 1
    pass_offset: int | None = None
    """By default, that of this deal of a match."""

    def view(self) -> View:
        """The seat's view. `BadInput` if no deal could have led to it."""
        self._check_table()
        plays = _seated(self.plays, self.players, self.seat)
        own = [card for seat, card in plays if seat == self.seat]
        is_whole = len(self.hand) == self._share and set(own) <= set(self.hand)
        hand = [card for card in self.hand if not (is_whole and card in own)]
        self._check_cards(hand, own)
        self._check_pass([*hand, *own])
        state = knowledge.from_view(self._view([*hand, *own], (), plays))
        for number, (seat, card) in enumerate(plays):
            self._play(state, seat, card, f"trick {number // self.players + 1}")
        if not plays and not state.is_passing and state.opening_card & ~to_mask(hand):
            _refuse(OPENING_CARDS[self.players], "opens the deal, and it is not in your hand")
        return self._view(hand, plays, plays, state)

    @property
    def _share(self) -> int:
        return len(PACKS[self.players]) // self.players

    @property
    def _offset(self) -> int:
        if self.plays and not self.passed and not self.received:
            return 0
        offsets = self.rules.pass_offsets(self.players)
        usual = offsets[(self.deal_number - 1) % len(offsets)]
        return usual if self.pass_offset is None else self.pass_offset

    def _view(
        self, hand: Cards, made: Sequence[Play], plays: Sequence[Play], state: State | None = None
    ) -> View:
        """The view once the first of the `plays` have been `made`, which leads to `state`."""
        is_passing = self._offset and not self.received
        return View(
            ask=None if state is None else "pass" if is_passing else "play",
            seat=self.seat,
            players=self.players,
            rules=self.rules,
            pass_offset=self._offset,
            hand=_in_order(hand),
            legal=_in_order(to_cards(legal(state))) if state else (),
            passed=_in_order(self.passed),
            received=_in_order(self.received),
            plays=tuple(made),
            points=tuple(points(state, seat) if state else 0 for seat in range(self.players)),
            totals=tuple(self.totals) or (0,) * self.players,
            deal_number=self.deal_number,
            seed=0,
            opener=None if is_passing else plays[0].seat if plays else self.seat,
        )

    def _check_table(self) -> None:
        self.rules.check_table(self.players)
        check_range("the seat", self.seat, 0, self.players - 1)
        check_range("the deal's number", self.deal_number, 1, self.rules.deals or MAX_DEALS)
        check_range("the pass offset", self.pass_offset or 0, 0, self.players - 1)
        check_totals(self.rules, self.players, self.totals or (0,) * self.players)
        if self.totals and self.rules.ends_match(list(self.totals), self.deal_number - 1):
            raise BadInput(f"with these totals, a match to {self.rules.target} is already over")
        for card in (*self.hand, *self.plays, *self.passed, *self.received):
            if card in LEFT_OUT[self.players]:
                raise BadInput(why_left_out(card, self.players))
        lists = {"your hand": self.hand, "the plays": self.plays}
        for name, cards in (lists | {"a pass": [*self.passed, *self.received]}).items():
            if len(set(cards)) < len(cards):
                _refuse(next(c for c in cards if cards.count(c) > 1), f"comes twice in {name}")

    def _check_cards(self, hand: Cards, own: Cards) -> None:
        for card in self.plays:
            if card in hand:
                _refuse(card, "is both in your hand and among the cards played")
        if len(own) == self._share:
            raise BadInput("every card has been played: there is nothing left to choose")
        if len(hand) != (size := self._share - len(own)):
            after = f" after {counted(len(own), 'trick')}" if own else ""
            raise BadInput(f"your hand should have {counted(size, 'card')}{after}, not {len(hand)}")

    def _check_pass(self, whole_hand: Cards) -> None:
        if not self.passed and not self.received:
            return
        if not self._offset:
            _refuse([*self.passed, *self.received][0], "cannot be passed: this deal has no pass")
        if {len(self.passed), len(self.received)} != {size := self.rules.pass_size}:
            raise BadInput(f"give {counted(size, 'card')} passed and {size} received, or neither")
        for card in self.passed:
            if card in whole_hand:
                _refuse(card, "was passed, so you cannot hold it or have played it")
        for card in self.received:
            if card not in whole_hand:
                _refuse(card, "was received, so you must hold it or have played it")

    def _play(self, state: State, seat: int, card: Card, trick: str) -> None:
        """Make one play, unless what is known so far rules it out."""
        who = "you" if seat == self.seat else f"HAND {seat + 1}"
        if why := self._objection(state, seat, to_mask([card])):
            _refuse(card, f"cannot be played by {who} in {trick}: {why}")
        rule = _barring_rule(state, to_mask([card]))
        knowledge.move(state, NUMBERS[card])
        if not _can_be_dealt(state, self.seat):
            why = rule or "the other hands could then not hold the cards that are left"
            _refuse(card, f"cannot be played by {who} in {trick}: {why}")

    def _objection(self, state: State, seat: int, card: int) -> str | None:
        hand, lowest_club = state.hands[self.seat], OPENING_CARDS[self.players]
        if not state.gone and not card & state.openings:
            opening = f"the {lowest_club}" if count(state.openings) == 1 else "a club"
            return f"the first card of a deal is {opening}"
        has_lowest = bool(hand & state.opening_card)
        if not state.gone and state.opening_card and has_lowest != (seat == self.seat):
            return f"whoever holds the {lowest_club} opens"
        if seat == self.seat:
            if card & legal(state):
                return None
            if hand & state.led and not card & state.led:
                return f"you held the {to_cards(hand & state.led)[0]}, and had to follow suit"
            return _barring_rule(state, card)
        if card & state.lacks[seat]:
            return "its earlier plays showed that it had no such card"
        if card & knowledge.may_hold(state, self.seat, seat):
            return None
        if card & state.passed[self.seat]:
            return f"you passed it to HAND {seat_after(state, self.seat, state.pass_offset) + 1}"
        return "whoever holds it opens"


def checked(view: View) -> View:
    """A view that another program made up, rebuilt from its cards. `BadInput` if impossible."""
    cards = [card for _, card in view.plays]
    position = Position(
        rules=view.rules,
        players=view.players,
        hand=view.hand,
        plays=cards,
        passed=view.passed,
        received=view.received,
        seat=view.seat,
        totals=view.totals,
        deal_number=view.deal_number,
        pass_offset=view.pass_offset,
    )
    view.rules.check_table(view.players)
    turns = _turns(cards, view.players, view.plays[0].seat if cards else view.seat)
    for (seat, card), turn in zip(view.plays, turns, strict=False):
        if seat != turn:
            _refuse(card, f"is played by seat {seat}, out of turn")
    if turns[-1] != view.seat:
        raise BadInput(f"after these plays it is the turn of seat {turns[-1]}, not {view.seat}")
    return position.view()


def _turns(cards: Cards, players: int, opener: int) -> list[int]:
    """The seat that plays each of `cards`, and then the one that plays next."""
    turns = [opener]
    for played in range(1, len(cards) + 1):
        if played % players:
            turns.append((turns[-1] + 1) % players)
        else:
            trick = map(Play, turns[-players:], cards[played - players : played])
            turns.append(winning_play(list(trick)).seat)
    return turns


def _seated(cards: Cards, players: int, next_seat: int) -> list[Play]:
    """Who played each card, given who is to play next."""
    opener = (next_seat - _turns(cards, players, 0)[-1]) % players
    return list(map(Play, _turns(cards, players, opener), cards))


def _barring_rule(state: State, card: int) -> str | None:
    """The rule by which a card may only be played from a hand that has nothing else."""
    if card & unsafe_now(state):
        return "no points may fall on the first trick"
    return "hearts were unbroken" if card & guarded_now(state) else None


def _can_be_dealt(state: State, seat: int) -> bool:
    """Hall's condition: no group of other seats has fewer cards open to it than places to fill."""
    others = [other for other in range(state.players) if other != seat]
    for size in range(1, state.players):
        for group in combinations(others, size):
            cards = 0
            for other in group:
                cards |= knowledge.may_hold(state, seat, other)
            if count(cards) < sum(knowledge.hand_size(state, other) for other in group):
                return False
    return True


def _in_order(cards: Cards) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=display_order))


def _refuse(card: Card, problem: str) -> NoReturn:
    raise BadInput(f"the {card} ({card.code}) {problem}")
