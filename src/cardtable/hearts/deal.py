"""One deal of Hearts, from the pass to the last trick."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, TypeVar

from cardtable.cards import Card, Suit, display_order
from cardtable.errors import IllegalMove, check_range, quote
from cardtable.hearts import illegal
from cardtable.hearts.pack import OPENING_CARDS, POINT_CARDS, check_hands
from cardtable.hearts.rules import PASS_SIZE, Rules, moon_shooter
from cardtable.hearts.trick import Play, Trick, finished_tricks, open_trick, winning_play
from cardtable.hearts.view import View
from cardtable.piles import Hand

Cards = tuple[Card, ...]
Item = TypeVar("Item")


class _Limit(NamedTuple):
    """The cards that a rule allows, and how it refuses the others."""

    cards: Cards
    error: type[IllegalMove] = IllegalMove
    reason: str = ""


class Deal:
    """The referee of one deal. It takes legal moves, and is unchanged by a refused one.

    `hands` share out the whole pack, and the pass goes `pass_offset` seats clockwise. The
    attributes are for reading; those that hold tuples go by seat, but for `plays`.
    """

    def __init__(
        self, hands: Iterable[Iterable[Card]], rules: Rules | None = None, pass_offset: int = 0
    ) -> None:
        self.dealt = tuple(_in_order(Hand(hand)) for hand in hands)
        check_hands(self.dealt)
        self.players = len(self.dealt)
        check_range("the pass offset", pass_offset, 0, self.players - 1)
        self.rules = rules or Rules()
        self.pass_offset = pass_offset
        self.hands = self.dealt
        self.passes: tuple[Cards, ...] = ((),) * self.players
        self.plays: tuple[Play, ...] = ()
        self.points: tuple[int, ...] = (0,) * self.players
        self.taken: tuple[Cards, ...] = ((),) * self.players
        self.hearts_broken = False
        self._turn = self._opener()

    @property
    def is_passing(self) -> bool:
        """Whether a seat has yet to pass."""
        return self.pass_offset != 0 and not all(self.passes)

    @property
    def is_over(self) -> bool:
        """Whether the last card has been played."""
        return not any(self.hands)

    @property
    def waiting_on(self) -> tuple[int, ...]:
        """The seats that may move: all that have yet to pass, or the one whose turn it is."""
        if self.is_passing:
            return tuple(seat for seat, cards in enumerate(self.passes) if not cards)
        return () if self.is_over else (self._turn,)

    @property
    def trick(self) -> Trick:
        """The plays on the table."""
        return open_trick(self.plays, self.players)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return finished_tricks(self.plays, self.players)

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score, with the moon applied, once the deal is over."""
        return self.rules.scores(self.taken) if self.is_over else None

    @property
    def shooter(self) -> int | None:
        """The seat that has shot the moon, if one has."""
        return moon_shooter(self.taken)

    def legal(self, seat: int) -> Cards:
        """The cards that `seat` may choose now."""
        if seat not in self.waiting_on:
            return ()
        return self.hands[seat] if self.is_passing else self._limit().cards

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        """Set three cards aside. They change hands once every seat has done so."""
        if not self.is_passing or seat not in self.waiting_on:
            raise illegal.OutOfTurn("this seat has no cards to pass now")
        picks = tuple(cards)
        if len(picks) != PASS_SIZE:
            raise illegal.BadPass(f"a pass is three cards, not {len(picks)}")
        for card in picks:
            self._check_held(seat, card, illegal.BadPass)
            if picks.count(card) > 1:
                raise illegal.BadPass(f"a pass is three different cards; the {card} is repeated")
        self._give_up(seat, picks)
        self.passes = _with(self.passes, seat, picks)
        if not self.is_passing:
            self.hands = tuple(
                _in_order(hand + self._received(seat)) for seat, hand in enumerate(self.hands)
            )
            self._turn = self._opener()

    def play(self, seat: int, card: Card) -> None:
        """Play `card`, and gather the trick if that completes it."""
        self._check_play(seat, card)
        self._give_up(seat, (card,))
        self.plays += (Play(seat, card),)
        self.hearts_broken |= self.rules.breaks_hearts(card)
        self._turn = (seat + 1) % self.players
        if not self.trick:
            self._gather(self.plays[-self.players :])

    def view(
        self, seat: int, *, totals: Iterable[int] = (), deal_number: int = 1, seed: int = 0
    ) -> View:
        """What `seat` may know. The keywords are what a match adds to a deal."""
        check_range("the seat", seat, 0, self.players - 1)
        legal = self.legal(seat)
        return View(
            ask=None if not legal else "pass" if self.is_passing else "play",
            seat=seat,
            players=self.players,
            rules=self.rules,
            pass_offset=self.pass_offset,
            hand=self.hands[seat],
            legal=legal,
            passed=_in_order(self.passes[seat]),
            received=() if self.is_passing else _in_order(self._received(seat)),
            plays=self.plays,
            points=self.points,
            totals=tuple(totals) or (0,) * self.players,
            deal_number=deal_number,
            seed=seed,
        )

    def copy(self) -> Deal:
        """An independent deal in the same position."""
        return copy(self)  # Every attribute is immutable.

    def _limit(self) -> _Limit:
        """The rule that binds the seat to play. One that would leave it no card is waived."""
        hand, trick = self.hands[self._turn], self.trick
        if not self.plays:
            opening = OPENING_CARDS[self.players]
            reason = f"the first trick must open with the lowest club, the {opening}"
            return _Limit((opening,), illegal.MustOpenWithLowestClub, reason)
        if trick:
            led = trick[0].card
            if cards := tuple(card for card in hand if card.suit == led.suit):
                reason = f"you must follow suit: {led.suit_name.lower()} were led"
                return _Limit(cards, illegal.MustFollowSuit, reason)
            is_safe = self.rules.safe_first_trick and len(self.plays) < self.players
            if is_safe and (cards := tuple(card for card in hand if card not in POINT_CARDS)):
                reason = "no points on the first trick: keep hearts and the Queen of Spades"
                return _Limit(cards, illegal.NoPointsOnFirstTrick, reason)
            return _Limit(hand)
        is_barred = self.rules.break_hearts and not self.hearts_broken
        if is_barred and (cards := tuple(card for card in hand if card.suit != Suit.HEARTS)):
            reason = "hearts are not broken yet, so you may not lead one"
            return _Limit(cards, illegal.HeartsNotBroken, reason)
        return _Limit(hand)

    def _check_play(self, seat: int, card: Card) -> None:
        """Raise the `IllegalMove` that playing `card` would be, if it would be one."""
        if self.is_passing:
            raise illegal.OutOfTurn("no card is played until everyone has passed")
        if seat not in self.waiting_on:
            raise illegal.OutOfTurn("the deal is over" if self.is_over else "it is not your turn")
        self._check_held(seat, card, illegal.CardNotHeld)
        limit = self._limit()
        if card not in limit.cards:
            raise limit.error(limit.reason)

    def _check_held(self, seat: int, card: Card, error: type[IllegalMove]) -> None:
        if not isinstance(card, Card):
            raise error(f"{quote(card)} is not a Card")
        if card not in self.hands[seat]:
            raise error(f"you do not hold the {card}")

    def _opener(self) -> int:
        opening = OPENING_CARDS[self.players]
        return next(seat for seat, hand in enumerate(self.hands) if opening in hand)

    def _received(self, seat: int) -> Cards:
        return self.passes[(seat - self.pass_offset) % self.players]

    def _give_up(self, seat: int, cards: Cards) -> None:
        kept = tuple(card for card in self.hands[seat] if card not in cards)
        self.hands = _with(self.hands, seat, kept)

    def _gather(self, trick: Trick) -> None:
        winner = self._turn = winning_play(trick).seat
        cards = tuple(play.card for play in trick)
        self.taken = _with(self.taken, winner, self.taken[winner] + cards)
        points = self.points[winner] + sum(map(self.rules.points, cards))
        self.points = _with(self.points, winner, points)


def _in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=display_order))


def _with(by_seat: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*by_seat[:seat], item, *by_seat[seat + 1 :])
