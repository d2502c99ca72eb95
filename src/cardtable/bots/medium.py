"""The `medium` level."""

from cardtable.bots.heuristics.danger import chance_of_holding, likely_cost, relief
from cardtable.bots.heuristics.memory import Memory
from cardtable.cards import Card
from cardtable.hearts.player import Player
from cardtable.hearts.view import View

LEAD_COST = 0.3
"""What it costs, in classic points, to have to lead the next trick."""
FLUSH_GAIN = 0.8
"""What a round of a heavy card's suit is worth to a hand that cannot catch it."""
MOON_ALARM_COST = 10
"""How much one side may collect in light cards before it is taken to be shooting."""
MOON_ALARM_COST_WITH_HEAVY = 5
MOON_ALARM_COST_OF_PARTNERS = 2


class MediumBot(Player):
    """A careful player, who counts cards and weighs this trick against the hand that is left."""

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
        choices = _against_moon(memory) or _heavy_dumps(memory) or view.legal
        return min(choices, key=lambda card: (_cost(memory, card), -card.rank))


def _cost(memory: Memory, card: Card) -> float:
    """What `card` is likely to cost our side, on this trick and on those to come."""
    now, best = 0.0, memory.winning.card if memory.winning and not memory.tops_trick(card) else card
    if best == card or memory.partner_is_winning:
        now = chance_of_holding(memory, best) * (likely_cost(memory, card, best) + LEAD_COST)
    return now - relief(memory, card, memory.view.hand) - FLUSH_GAIN * _flushes(memory, card)


def _flushes(memory: Memory, card: Card) -> bool:
    hunted = [each for each in memory.heavy_out if each.suit == card.suit]
    return bool(hunted) and not memory.winning and max(memory.held[card.suit]) < min(hunted)


def _heavy_dumps(memory: Memory) -> list[Card]:
    """The heavy cards that would fall on a rival's trick."""
    legal = () if memory.partner_is_winning else memory.view.legal
    return [card for card in memory.heavy if card in legal and not memory.tops_trick(card)]


def _against_moon(memory: Memory) -> list[Card]:
    """The cards that stop a rival's moon or keep the means to, if one is near."""
    view, shooters = memory.view, memory.shooters
    if not shooters or view.seat in shooters or not _is_moon_near(memory):
        return []
    light = [card for card in view.legal if memory.costs[card] > 0 and card not in memory.heavy]
    if memory.winning is None:
        return [card for card in light if not memory.above(card)]
    if light or any(memory.costs[card] > 0 for _, card in view.trick):
        if stoppers := [card for card in view.legal if memory.tops_trick(card)]:
            return [max(stoppers, key=lambda card: (card not in memory.heavy, card))]
        if {memory.winning.seat, *memory.behind}.isdisjoint(shooters):
            return light
    lowest = [min(cards) for cards in memory.held.values() if cards]
    kept = [*memory.heavy, *light[:1]]
    return [card for card in lowest if card in view.legal and card not in kept]


def _is_moon_near(memory: Memory) -> bool:
    played = [card for _, card in memory.view.plays if memory.costs[card] > 0]
    light = [card for card in played if card not in memory.heavy]
    alarm = MOON_ALARM_COST if light == played else MOON_ALARM_COST_WITH_HEAVY
    if memory.view.rules.partners:
        alarm = MOON_ALARM_COST_OF_PARTNERS
    return sum(memory.costs[card] for card in light) >= alarm
