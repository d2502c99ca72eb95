"""The `medium` level."""

from cardtable.bots.heuristics.danger import chance_of_taking, likely_points, relief
from cardtable.bots.heuristics.memory import Memory, catches_queen
from cardtable.cards import Card, Suit
from cardtable.hearts.pack import POINT_CARDS, QUEEN_OF_SPADES
from cardtable.hearts.player import Player
from cardtable.hearts.view import View

LEAD_COST = 0.3
"""What it costs, in points, to have to lead the next trick."""
FLUSH_GAIN = 0.8
"""What a round of spades is worth to a hand that the queen cannot hurt."""
MOON_ALARM_HEARTS = 10
"""How many hearts one seat may collect before it is taken to be shooting."""
MOON_ALARM_HEARTS_WITH_QUEEN = 5


class MediumBot(Player):
    """A club player, who counts cards and weighs this trick against the hand that is left."""

    name = "medium"

    def choose_pass(self, view: View) -> list[Card]:
        memory = Memory(view)
        picks: list[Card] = []
        for _ in range(view.rules.pass_size):
            kept = [card for card in view.hand if card not in picks]
            picks.append(max(kept, key=lambda card: relief(memory, card, kept)))
        return picks

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        memory = Memory(view)
        choices = _against_moon(memory) or _queen_dump(memory) or view.legal
        return min(choices, key=lambda card: (_cost(memory, card), -card.rank))


def _cost(memory: Memory, card: Card) -> float:
    """The points that `card` is likely to cost, on this trick and on those to come."""
    now = chance_of_taking(memory, card) * (likely_points(memory, card) + LEAD_COST)
    return now - relief(memory, card, memory.view.hand) - FLUSH_GAIN * _flushes(memory, card)


def _flushes(memory: Memory, card: Card) -> bool:
    is_safe = not any(map(catches_queen, memory.held[Suit.SPADES]))
    return memory.queen_is_out and is_safe and card.suit == Suit.SPADES and not memory.winning


def _queen_dump(memory: Memory) -> list[Card]:
    can_dump = QUEEN_OF_SPADES in memory.view.legal and not memory.tops_trick(QUEEN_OF_SPADES)
    return [QUEEN_OF_SPADES] if can_dump else []


def _against_moon(memory: Memory) -> list[Card]:
    """The cards that stop another seat's moon or keep the means to, if one is near."""
    view, shooter = memory.view, memory.shooter
    if shooter in (None, view.seat) or not _is_moon_near(memory):
        return []
    hearts = [card for card in view.legal if card.suit == Suit.HEARTS]
    if memory.winning is None:
        return [card for card in hearts if not memory.above(card)]
    if hearts or any(card in POINT_CARDS for _, card in view.trick):
        if stoppers := [card for card in view.legal if memory.tops_trick(card)]:
            return [max(stoppers, key=lambda card: (card != QUEEN_OF_SPADES, card))]
        if shooter not in (memory.winning.seat, *memory.behind):
            return hearts
    lowest = [min(cards) for cards in memory.held.values() if cards]
    guards = [QUEEN_OF_SPADES, *hearts[:1]]
    return [card for card in lowest if card in view.legal and card not in guards]


def _is_moon_near(memory: Memory) -> bool:
    played = [card for _, card in memory.view.plays]
    alarm = MOON_ALARM_HEARTS_WITH_QUEEN if QUEEN_OF_SPADES in played else MOON_ALARM_HEARTS
    return sum(card.suit == Suit.HEARTS for card in played) >= alarm
