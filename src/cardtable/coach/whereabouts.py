"""Where the queen of spades probably is, and which play suggests that."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from cardtable.cards import Suit, short_name
from cardtable.coach.chances import percent
from cardtable.hearts import View
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.hearts.trick import Play
from cardtable.search.queen import queen_chances

TELLING = 0.1
"""A play that moves a seat's chance of holding her by less is no clue."""
LIKELY = 0.5


@dataclass(frozen=True)
class Clue:
    """A play, and the chance that the likeliest seat holds her, before its trick and after."""

    play: Play
    trick: int
    is_void: bool
    """Whether it showed that its seat has no spade."""
    before: float
    after: float


@dataclass(frozen=True)
class Whereabouts:
    """What a seat can tell of a queen that is in another hand."""

    chances: tuple[float, ...]
    """That each seat holds her."""
    clue: Clue | None = None
    was_passed: bool = False

    def in_words(self, name: Callable[[int], str]) -> str:
        """A sentence or two, with each seat called by its `name`."""
        first, *others = sorted(range(len(self.chances)), key=lambda seat: -self.chances[seat])
        if self.was_passed:
            return f"You passed the queen to {name(first)}."
        seats = [seat for seat in (first, *others) if round(self.chances[seat], 2)]
        odds = ", ".join(f"{name(seat)} {percent(self.chances[seat])}" for seat in seats)
        if self.chances[first] < LIKELY:
            return f"The queen could be anywhere: {odds}."
        return f"The queen is probably with {name(first)}: {odds}.{self._clue(name)}"

    def _clue(self, name: Callable[[int], str]) -> str:
        if not (clue := self.clue):
            return ""
        did = "showed no spades" if clue.is_void else f"played the {short_name(clue.play.card)}"
        rise = f"from {percent(clue.before)} to {percent(clue.after)}"
        return f" That rose {rise} in trick {clue.trick}, when {name(clue.play.seat)} {did}."


def find_queen(view: View) -> Whereabouts | None:
    """For a seat that is to play. `None` if she is in its hand, or has been played."""
    if view.ask != "play" or QUEEN_OF_SPADES not in view.unseen:
        return None
    if QUEEN_OF_SPADES in view.passed:
        return Whereabouts(tuple(queen_chances(view, 0).tolist()), was_passed=True)
    moments = [*range(0, len(view.plays), view.players), len(view.plays)]
    history = [queen_chances(view, plays) for plays in moments]
    holder, clues = int(history[-1].argmax()), []
    tricks = filter(None, (*view.tricks, view.trick))
    for number, (trick, (before, after)) in enumerate(
        zip(tricks, pairwise(history), strict=True), start=1
    ):
        # The news came from a seat that showed no spade, or else one whose own chance moved most.
        is_spades = trick[0].card.suit == Suit.SPADES
        voids = [play for play in trick if is_spades and play.card.suit != Suit.SPADES]
        voids = [play for play in voids if before[play.seat] >= TELLING]
        play = max(voids or trick, key=lambda play: abs(after - before)[play.seat])
        if after[holder] - before[holder] >= TELLING and play.seat != view.seat:
            rise = float(before[holder]), float(after[holder])
            clues.append(Clue(play, number, bool(voids), *rise))
    clue = max(clues, key=lambda clue: clue.after - clue.before, default=None)
    return Whereabouts(tuple(history[-1].tolist()), clue)
