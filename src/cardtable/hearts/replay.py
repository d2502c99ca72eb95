"""A deal is its moves. Records, saved matches, undo and reviews all replay them here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardtable.cards import Card, display_order
from cardtable.errors import BadInput, quote, saying_where
from cardtable.hearts.deal import Deal
from cardtable.hearts.rules import Rules


class Turn(NamedTuple):
    """One move of a seat, and the position in which it was made."""

    before: Deal
    cards: tuple[Card, ...]
    """The card played, or the pass in display order."""


def restarted(deal: Deal, rules: Rules | None = None) -> Deal:
    """`deal` before its first move, under its own rules or others."""
    return Deal(deal.dealt, rules or deal.rules, deal.pass_offset, deal.opener)


def choices(deal: Deal, seat: int) -> Iterator[Turn]:
    """The pass of `seat` and each card of its that was not forced. The others pass first."""
    replay = restarted(deal)
    for giver in sorted(range(deal.players), key=lambda giver: giver == seat):
        if cards := deal.passes[giver]:
            if giver == seat:
                yield Turn(replay.copy(), tuple(sorted(cards, key=display_order)))
            replay.pass_cards(giver, cards)
    for player, card in deal.plays:
        if player == seat and len(replay.legal(seat)) > 1:
            yield Turn(replay.copy(), (card,))
        replay.play(player, card)


def positions(deal: Deal, rules: Rules | None = None) -> Iterator[Deal]:
    """`deal` before the pass if it has one, before each card, and as it stands."""
    replay = restarted(deal, rules)
    if replay.is_passing:
        yield replay.copy()
    if not deal.is_passing:
        for giver in replay.waiting_on if replay.is_passing else ():
            replay.pass_cards(giver, deal.passes[giver])
        for play in deal.plays:
            yield replay.copy()
            replay.play(*play)
        yield replay


def replay_moves(
    deal: Deal, passes: Sequence[Sequence[str]], plays: Sequence[str], where: str
) -> None:
    """Make the moves that are written as cards' codes. An error says `where`, and which move."""
    if len(passes) > deal.players:
        raise BadInput(f"{where}: there are {len(passes)} passes for {deal.players} players")
    for seat, cards in enumerate(passes):
        if cards:
            with saying_where(f"{where}, the pass, {_seat(seat)}"):
                deal.pass_cards(seat, map(Card.parse, cards))
    for count, code in enumerate(plays):
        if deal.is_over:
            raise BadInput(f"{where}: there are more plays than cards")
        seat, trick = deal.waiting_on[0], count // deal.players + 1
        with saying_where(f"{where}, trick {trick}, {_seat(seat)}, {quote(code)}"):
            deal.play(seat, Card.parse(code))


def _seat(seat: int) -> str:
    return f"seat {seat} (HAND {seat + 1})"
