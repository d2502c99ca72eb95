"""One true sentence about a choice, built from the facts of the position."""

from collections import Counter
from collections.abc import Iterator

from cardtable.bots.heuristics.memory import Memory, catches_queen
from cardtable.cards import Card, Suit, suit_name
from cardtable.hearts import View
from cardtable.hearts.pack import JACK_OF_DIAMONDS, POINT_CARDS, QUEEN_OF_SPADES
from cardtable.runtime.text import counted

Cards = tuple[Card, ...]

MOON_IN_SIGHT = 8
"""A moon is worth a mention once one seat has this many points, and the others none."""
HIGH_RANK = 10

_FOLLOWERS = ("", "one player follows", *(f"{n} players follow" for n in ("two", "three", "four")))


def explain(view: View, cards: Cards, instead_of: Cards = ()) -> str:
    """The most telling fact about choosing `cards`; for a pass, one untrue of `instead_of`."""
    memory = Memory(view)
    if view.ask == "pass":
        shared = set(_about_pass(view.hand, instead_of)) if instead_of else set()
        fact = min(_about_pass(view.hand, cards), key=lambda fact: fact in shared)
    elif len(view.legal) == 1:
        fact = f"{_the(cards[0])} is your only legal card"
    else:
        fact = _about_prize(memory, cards[0]) or _about_play(memory, cards[0])
    return f"{fact[0].upper()}{fact[1:]}."


def _about_pass(hand: Cards, cards: Cards) -> Iterator[str]:
    kept = [card for card in hand if card not in cards]
    lengths = Counter(card.suit for card in kept)
    guards = sum(card.suit == Suit.SPADES and card < QUEEN_OF_SPADES for card in kept)
    guarded = f"{_count(guards, 'lower spade')} to guard her"
    if QUEEN_OF_SPADES in cards:
        yield f"the queen of spades is worth 13 points, and you would have {guarded}"
    elif QUEEN_OF_SPADES in kept:
        yield f"you keep the queen of spades, with {guarded}"
    else:
        for catcher in filter(catches_queen, cards):
            below = _count(guards, "spade")
            yield f"{_the(catcher)} could catch the queen, and you keep {below} below her"
    for suit in sorted({card.suit for card in cards} - set(lengths)):
        yield f"this leaves you no {_suit(suit)}s, unless you are passed some"
    if guards and QUEEN_OF_SPADES not in hand and all(card.suit != Suit.SPADES for card in cards):
        yield f"you may be passed the queen of spades, and you keep {guarded}"
    high = sum(card.rank > HIGH_RANK for card in kept)
    yield f"this leaves you {_count(high, 'card')} above the {HIGH_RANK}"
    *others, last = (_count(lengths[suit], _suit(suit)) for suit in reversed(Suit))
    yield f"this leaves you {', '.join(others)} and {last}"


def _about_prize(memory: Memory, card: Card) -> str | None:
    """A fact about a trick that is worth taking: for a moon, against one, or for the jack."""
    view, shooter = memory.view, next(iter(memory.shooters), None)
    if not _is_sure_to_take(memory, card):
        return None
    trick = {card, *(played for _, played in view.trick)}
    if view.rules.jack and JACK_OF_DIAMONDS in trick:
        return f"{_the(card)} is sure to take this trick, with the jack of diamonds in it"
    if shooter is None or view.points[shooter] < MOON_IN_SIGHT or not _are_points_left(memory):
        return None
    if shooter == view.seat:
        return f"nobody else has taken a penalty point, and {_the(card)} keeps your moon alive"
    if trick & POINT_CARDS:
        return f"one player has every penalty point so far, and {_the(card)} stops the moon"
    return None


def _about_play(memory: Memory, card: Card) -> str:
    if memory.winning is None:
        return _about_lead(memory, card)
    best = memory.winning.card
    if memory.tops_trick(card):
        return _about_topping(memory, card)
    if card == QUEEN_OF_SPADES:
        return "the queen of spades cannot take this trick, so her 13 points go to someone else"
    if card.suit != best.suit:
        return _about_discard(memory, card)
    if memory.on_table > 0:
        points = _count(round(memory.on_table), "point")
        return f"{_the(card)} stays under {_the(best)}, in a trick that holds {points}"
    if _can_queen_fall(memory) and any(map(memory.tops_trick, memory.view.legal)):
        return f"the queen of spades is still out, and {_followers(memory)}"
    under = [other for other in memory.view.legal if not memory.tops_trick(other)]
    if len(under) > 1 and card == max(under):
        return f"{_the(card)} is your highest card that stays under {_the(best)}"
    return f"{_the(card)} stays under {_the(best)}, so someone else leads next"


def _about_lead(memory: Memory, card: Card) -> str:
    if memory.queen_is_out and card.suit == Suit.SPADES and not catches_queen(card):
        return f"the queen of spades is still out, and {_the(card)} is too low to catch her"
    if memory.above(card) and not memory.below(card):
        return f"every {_suit(card.suit)} still out beats {_the(card)}, so it gives up the lead"
    if len(memory.held[card.suit]) == 1 and memory.out[card.suit]:
        return _about_last_of_suit(card)
    return _about_rank(memory, card)


def _about_topping(memory: Memory, card: Card) -> str:
    view = memory.view
    if not memory.behind:
        points = _count(round(memory.on_table) + view.rules.points(card), "point")
        if all(map(memory.tops_trick, view.legal)):
            return f"you take this trick whatever you play, and with {_the(card)} it holds {points}"
        return f"you play last, and {_the(card)} takes a trick that holds {points}"
    if _is_trick_safe(view):
        return "points may fall on the first trick only from a hand that holds nothing else"
    return f"{_about_rank(memory, card)}, and {_followers(memory)}"


def _about_discard(memory: Memory, card: Card) -> str:
    if memory.queen_is_out and catches_queen(card):
        return f"the queen of spades is still out, and {_the(card)} could catch her later"
    if len(memory.held[card.suit]) == 1:
        return _about_last_of_suit(card)
    return f"a discard cannot take the trick, and {_about_rank(memory, card)}"


def _about_last_of_suit(card: Card) -> str:
    suit = _suit(card.suit)
    return f"{_the(card)} is your last {suit}, so you can discard if {suit}s are led again"


def _about_rank(memory: Memory, card: Card) -> str:
    suit, out, below = _suit(card.suit), len(memory.out[card.suit]), memory.below(card)
    if not out:
        return f"nobody else holds a {suit}"
    if below in (0, out):
        return f"{_the(card)} beats {'every' if below else 'no'} {suit} still out"
    return f"{_the(card)} beats {below} of the {out} {suit}s still out"


def _is_sure_to_take(memory: Memory, card: Card) -> bool:
    can_follow = len(memory.behind) > memory.void_behind(card.suit)
    return memory.tops_trick(card) and not (can_follow and memory.above(card))


def _are_points_left(memory: Memory) -> bool:
    return not POINT_CARDS.issubset(card for trick in memory.view.tricks for _, card in trick)


def _is_trick_safe(view: View) -> bool:
    return view.rules.safe_first_trick and not view.tricks


def _can_queen_fall(memory: Memory) -> bool:
    return memory.queen_is_out and bool(memory.behind) and not _is_trick_safe(memory.view)


def _followers(memory: Memory) -> str:
    return f"{_FOLLOWERS[len(memory.behind)]} you"


def _the(card: Card) -> str:
    return f"the {str(card).lower()}"


def _suit(suit: Suit) -> str:
    return suit_name(suit).lower().removesuffix("s")


def _count(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}s"
