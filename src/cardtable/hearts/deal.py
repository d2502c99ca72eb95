"""One deal of Hearts, from the pass to the last trick."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import reduce
from operator import add
from typing import NamedTuple, TypeVar

from cardtable.cards import Card, Suit, display_order, suit_name
from cardtable.errors import IllegalMove, check_range, quote
from cardtable.hearts import illegal, scoring
from cardtable.hearts.describe import pass_in_words
from cardtable.hearts.pack import HEARTS, OPENING_CARDS, POINT_CARDS, QUEEN_OF_SPADES, check_hands
from cardtable.hearts.rules import RulesLike, as_rules
from cardtable.hearts.trick import Play, Trick, finished_tricks, open_trick, winning_play
from cardtable.hearts.view import View
from cardtable.piles import Hand
from cardtable.runtime.arguments import plain_int

Cards = tuple[Card, ...]
BySeat = tuple[Cards, ...]
Item = TypeVar("Item")


class _Limit(NamedTuple):
    """Which cards a rule allows, and how it refuses the others."""

    allows: Callable[[Card], bool]
    error: type[IllegalMove]
    reason: str


def _following(suit: Suit) -> _Limit:
    reason = f"you must follow suit: {suit_name(suit).lower()} were led"
    return _Limit(lambda card: card.suit is suit, illegal.MustFollowSuit, reason)


_FOLLOWING = tuple(map(_following, Suit))


class Deal:
    """The referee of one deal. It takes legal moves, and is unchanged by a refused one.

    `hands` share out the whole pack, and the pass goes `pass_offset` seats clockwise. Under the
    opening `after-dealer`, seat `opener` leads first (0, unless given); otherwise the lowest club
    decides. The attributes are for reading; those that hold tuples go by seat, but for `plays`.
    """

    def __init__(
        self,
        hands: Iterable[Iterable[Card]],
        rules: RulesLike = None,
        pass_offset: int = 0,
        opener: int | None = None,
    ) -> None:
        pass_offset, opener = plain_int(pass_offset), plain_int(opener)
        self.dealt = tuple(_in_order(Hand(hand)) for hand in hands)
        check_hands(self.dealt)
        self.players = len(self.dealt)
        check_range("the pass offset", pass_offset, 0, self.players - 1)
        if opener is not None:
            check_range("the opener", opener, 0, self.players - 1)
        self.rules = as_rules(rules)
        scoring.check_seats(self.rules, self.players)
        self.pass_offset = pass_offset
        self.hands = self.dealt
        self.passes: tuple[Cards, ...] = ((),) * self.players
        self.plays: tuple[Play, ...] = ()
        self.points: tuple[int, ...] = (0,) * self.players
        self.taken: tuple[Cards, ...] = ((),) * self.players
        self.hearts_broken = False
        self._passed: tuple[Cards, ...] = self.passes  # The passes, in display order.
        self._received: tuple[Cards, ...] = self.passes
        self._open(opener or 0)

    @property
    def opener(self) -> int | None:
        """The seat that leads to the first trick. Where a club decides, `None` during the pass."""
        if self.plays:
            return self.plays[0].seat
        return None if self.is_passing and self.rules.opening != "after-dealer" else self._turn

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
        """Each seat's score, with the moon applied, once the deal is over.

        A deal knows no totals, so it reads the moon `best` as `add`. `Match.sheet` has what was
        really scored.
        """
        return self.rules.scores(self.taken) if self.is_over else None

    @property
    def shooter(self) -> int | None:
        """The seat that has shot the moon, if one has; of partners, the first."""
        return next(iter(self.shooters), None)

    @property
    def shooters(self) -> tuple[int, ...]:
        """The seat that has shot the moon, or both partners, or nobody."""
        return scoring.shooters(self.rules, self.taken)

    def legal(self, seat: int) -> Cards:
        """The cards that `seat` may choose now."""
        if seat not in self.waiting_on:
            return ()
        return self.hands[seat] if self.is_passing else self._playable

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        """Set cards aside. They change hands once every seat has done so."""
        if not self.is_passing or seat not in self.waiting_on:
            raise illegal.OutOfTurn("this seat has no cards to pass now")
        picks = tuple(cards)
        if len(picks) != self.rules.pass_size:
            raise illegal.BadPass(f"a pass is {pass_in_words(self.rules)}, not {len(picks)}")
        for card in picks:
            self._check_held(seat, card, illegal.BadPass)
            if picks.count(card) > 1:
                raise illegal.BadPass(
                    f"the cards of a pass must be different; the {card} is repeated"
                )
        for card in picks:
            self._give_up(seat, card)
        self.passes = _with(self.passes, seat, picks)
        self._passed = _with(self._passed, seat, _in_order(picks))
        if not self.is_passing:
            self._received = self._passed[-self.pass_offset :] + self._passed[: -self.pass_offset]
            self.hands = tuple(map(_in_order, map(add, self.hands, self._received)))
            self._open(self._turn)

    def play(self, seat: int, card: Card) -> None:
        """Play `card`, and gather the trick if that completes it."""
        if self.is_passing or seat != self._turn or card not in self._playable:
            self._refuse(seat, card)
        seat = self._turn  # The caller's may be one of NumPy's integers.
        self._give_up(seat, card)
        self.plays += (Play(seat, card),)
        self.hearts_broken = self.hearts_broken or self.rules.breaks_hearts(card)
        if len(self.plays) % self.players:
            self._give_turn((seat + 1) % self.players)
        else:
            self._give_turn(self._gather(self.plays[-self.players :]))

    def view(
        self, seat: int, *, totals: Iterable[int] = (), deal_number: int = 1, seed: int = 0
    ) -> View:
        """What `seat` may know. The keywords are what a match adds to a deal."""
        check_range("the seat", seat := plain_int(seat), 0, self.players - 1)
        legal = self.legal(seat)
        knows_opener = self.plays or legal or self.rules.opening == "after-dealer"
        return View(
            ask=None if not legal else "pass" if self.is_passing else "play",
            seat=seat,
            players=self.players,
            rules=self.rules,
            pass_offset=self.pass_offset,
            hand=self.hands[seat],
            legal=legal,
            passed=self._passed[seat],
            received=self._received[seat],
            plays=self.plays,
            points=self.points,
            totals=tuple(totals) or (0,) * self.players,
            deal_number=deal_number,
            seed=seed,
            opener=self.opener if knows_opener else None,
        )

    def copy(self) -> Deal:
        """An independent deal in the same position."""
        return copy(self)  # Every attribute is immutable.

    def _give_turn(self, seat: int) -> None:
        self._turn = seat
        self._playable = reduce(_narrowed, self._limits(), self.hands[seat])

    def _limits(self) -> Iterator[_Limit]:
        """The rules that bind the seat to play, in the order in which they narrow its hand."""
        rules, hand, on_table = self.rules, self.hands[self._turn], len(self.plays) % self.players
        if on_table:
            yield _FOLLOWING[self.plays[-on_table].card.suit]
        elif not self.plays and rules.opening == "lowest-club":
            lowest = OPENING_CARDS[self.players]
            reason = f"the first trick must open with the lowest club, the {lowest}"
            yield _Limit(lambda card: card == lowest, illegal.MustOpenWithLowestClub, reason)
        elif not self.plays and rules.opening == "any-club":
            reason = "the first trick must open with a club"
            yield _Limit(_FOLLOWING[Suit.CLUBS].allows, illegal.MustOpenWithLowestClub, reason)
        if rules.safe_first_trick and len(self.plays) < self.players:
            is_classic = rules.penalty_cards == POINT_CARDS
            kept = "hearts and the Queen of Spades" if is_classic else "the cards that cost points"
            reason = f"no points on the first trick: keep {kept}"
            yield _Limit(lambda card: rules.points(card) <= 0, illegal.NoPointsOnFirstTrick, reason)
        is_barred = rules.break_hearts and not on_table and not self.hearts_broken
        if is_barred and (rules.forced_queen or set(hand) - HEARTS != {QUEEN_OF_SPADES}):
            reason = "hearts are not broken yet, so you may not lead one"
            yield _Limit(lambda card: card.suit != Suit.HEARTS, illegal.HeartsNotBroken, reason)

    def _refuse(self, seat: int, card: Card) -> None:
        """Raise the `IllegalMove` that playing `card` is."""
        if self.is_passing:
            raise illegal.OutOfTurn("no card is played until everyone has passed")
        if seat not in self.waiting_on:
            raise illegal.OutOfTurn("the deal is over" if self.is_over else "it is not your turn")
        self._check_held(seat, card, illegal.CardNotHeld)
        cards = self.hands[seat]
        for limit in self._limits():
            if card not in (cards := _narrowed(cards, limit)):
                raise limit.error(limit.reason)

    def _check_held(self, seat: int, card: Card, error: type[IllegalMove]) -> None:
        if not isinstance(card, Card):
            raise error(f"{quote(card)} is not a Card")
        if card not in self.hands[seat]:
            raise error(f"you do not hold the {card}")

    def _open(self, after_dealer: int) -> None:
        lowest = OPENING_CARDS[self.players]
        holder = next(seat for seat, hand in enumerate(self.hands) if lowest in hand)
        self._give_turn(after_dealer if self.rules.opening == "after-dealer" else holder)

    def _give_up(self, seat: int, card: Card) -> None:
        hand = self.hands[seat]
        at = hand.index(card)
        self.hands = _with(self.hands, seat, hand[:at] + hand[at + 1 :])

    def _gather(self, trick: Trick) -> int:
        """Give the trick to its winner, and return that seat."""
        winner = winning_play(trick).seat
        cards = tuple([card for _, card in trick])
        self.taken = _with(self.taken, winner, self.taken[winner] + cards)
        cost = sum(map(self.rules.points, cards))
        for seat in self.rules.team(winner) if cost else ():
            self.points = _with(self.points, seat, self.points[seat] + cost)
        return winner


def after_plays(deal: Deal, plays: Iterable[Play]) -> Deal:
    """`deal`, which has no plays, after some that are known to be legal. None is checked."""
    deal.plays = tuple(plays)
    if deal.plays:
        gone = {card.code for _, card in deal.plays}
        deal.hands = tuple(tuple([it for it in hand if it.code not in gone]) for hand in deal.hands)
        deal.hearts_broken = any(deal.rules.breaks_hearts(card) for _, card in deal.plays)
        winners = list(map(deal._gather, deal.tricks))
        deal._give_turn((deal.plays[-1].seat + 1) % deal.players if deal.trick else winners[-1])
    return deal


def redealt(deal: Deal, dealt: BySeat, passes: BySeat, hands: BySeat) -> Deal:
    """A copy with other cards, which are in display order and known to fit its moves."""
    twin = deal.copy()
    twin.dealt, twin.passes, twin._passed, twin.hands = dealt, passes, passes, hands
    if not twin.is_passing:
        twin._received = passes[-twin.pass_offset :] + passes[: -twin.pass_offset]
        twin._give_turn(twin._turn) if twin.plays else twin._open(twin._turn)
    return twin


def _narrowed(cards: Cards, limit: _Limit) -> Cards:
    """A rule that would leave no card is waived."""
    return tuple(filter(limit.allows, cards)) or cards


def _in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=display_order))


def _with(by_seat: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*by_seat[:seat], item, *by_seat[seat + 1 :])
