"""What it is about the cards that makes two choices turn out differently."""

from collections.abc import Iterator, Sequence

from cardtable.cards import Card, Suit, suit_name
from cardtable.coach.comparison import Comparison, percent, the
from cardtable.coach.decisions import kind_of
from cardtable.engine.bits import NUMBERS, count, to_cards, to_mask
from cardtable.engine.knowledge import equals
from cardtable.engine.state import State
from cardtable.model.points import catchers
from cardtable.search.estimates import Estimate

CLEAR_GAP = 0.25  # between two chances of winning a trick
SELDOM = 0.15


def cause_of_prize(pair: Comparison) -> str:
    """Behind a moon or a bonus card: who wins this trick, or the card that is kept for later."""
    if pair.view.ask == "play" and abs(_gap_in_this_trick(pair)) >= CLEAR_GAP:
        return _this_trick(pair)
    _, kept = pair.differing
    winner, chance = _likeliest_winner(pair, kept, pair.best)
    if not winner or chance < CLEAR_GAP:
        return ""
    return f"Keep {the([winner])}: it wins a later trick {percent(chance)} of the time."


def cause_of_points(pair: Comparison) -> str:
    """Behind points that the best choice avoids: the most telling cause, if there is one."""
    return next(_causes_of_points(pair), "")


def _causes_of_points(pair: Comparison) -> Iterator[str]:
    (shed, kept), state = pair.differing, pair.analysis.state
    if pair.view.ask == "play" and _gap_in_this_trick(pair) >= CLEAR_GAP:
        yield _this_trick(pair)
    can_win = not state.table or (state.queen & state.led) > state.top
    if pair.best.tried == state.queen and not can_win:
        yield f"This is your chance to be rid of {the(shed)}, in a trick that you cannot win."
    danger, chance = _likeliest_winner(pair, shed, pair.other)
    _, kept_chance = _likeliest_winner(pair, kept, pair.best)
    if danger and chance >= max(CLEAR_GAP, kept_chance + SELDOM):
        wins_later = f"it wins a later trick {percent(chance)} of the time"
        yield f"Get rid of {the([danger])} now: if you keep it, {wins_later}."
    avoids_queen = pair.saving(lambda outcomes: outcomes.takes(state.queen)) > 0
    if avoids_queen and _guards(state) & to_mask(kept) and not state.queen_suit & to_mask(shed):
        guards = the(to_cards(_guards(state) & to_mask(kept)))
        high = the(to_cards(state.hands[state.turn] & (state.queen | catchers(state))))
        yield f"You need {guards} to guard {high}."
    for suit in _voided(pair, pair.best.cards) - _voided(pair, pair.other.cards):
        name = suit_name(suit).lower()
        unless = " Unless you are passed some, you" if pair.view.ask == "pass" else " You"
        yield f"That leaves you no {name}.{unless} can discard when they are led."
    if avoids_queen and kind_of(pair.view) == "lead" and _hunts_queen(state, shed[0], kept[0]):
        yield "Leading spades drives out the queen, and you hold no spade that can catch her."
    low = min(kept, key=lambda card: card.rank)
    is_lower = all(low.rank < card.rank for card in shed)
    if (
        is_lower
        and _is_alone(state, low)
        and (wins := _wins(pair.best, to_mask([low]))) < CLEAR_GAP
    ):
        yield f"Save {the([low])} for ducking: it wins a later trick {percent(wins)} of the time."


def _gap_in_this_trick(pair: Comparison) -> float:
    return _wins(pair.other, pair.other.tried) - _wins(pair.best, pair.best.tried)


def _this_trick(pair: Comparison) -> str:
    likelier, other = sorted((pair.best, pair.other), key=lambda each: -_wins(each, each.tried))
    high, low = (percent(_wins(each, each.tried)) for each in (likelier, other))
    takes = f"T{the(likelier.cards)[1:]} takes this trick"
    if (high, low) == ("100%", "0%"):
        return f"{takes}, and {the(other.cards)} does not."
    return f"{takes} {high} of the time, {the(other.cards)} {low}."


def _likeliest_winner(
    pair: Comparison, cards: Sequence[Card], keeping: Estimate
) -> tuple[Card | None, float]:
    """Which of `cards` most often wins a later trick, after the choice that keeps them."""
    alone = [card for card in cards if _is_alone(pair.analysis.state, card)]
    chances = {card: _wins(keeping, to_mask([card])) for card in alone}
    return max(chances.items(), key=lambda item: item[1], default=(None, 0.0))


def _wins(estimate: Estimate, cards: int) -> float:
    return estimate.chance(lambda outcomes: outcomes.wins_with(cards))


def _is_alone(state: State, card: Card) -> bool:
    """Whether no equal of `card` could be the one that is played in its place."""
    runs = (equals(state, NUMBERS[each]) for each in to_cards(state.hands[state.turn]))
    return all(count(run) == 1 for run in runs if run & to_mask([card]))


def _guards(state: State) -> int:
    """The low cards that stand between a lead of the queen's suit and our high ones."""
    hand, high = state.hands[state.turn], state.queen | catchers(state)
    is_needed = hand & high and not state.gone & state.queen
    return hand & state.queen_suit & ~high if is_needed else 0


def _voided(pair: Comparison, cards: Sequence[Card]) -> set[Suit]:
    view = pair.view
    left = {card.suit for card in view.hand if card not in cards}
    return {card.suit for card in cards} & {card.suit for card in view.unseen} - left


def _hunts_queen(state: State, lead: Card, other: Card) -> bool:
    is_out = to_cards(state.queen & ~state.gone)
    is_safe = not state.hands[state.turn] & (state.queen | catchers(state))
    return is_safe and any(queen.suit == lead.suit == Suit.SPADES != other.suit for queen in is_out)
