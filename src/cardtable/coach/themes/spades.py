"""Themes about the queen: the card that costs far more than the others, under any values."""

from cardtable.coach.chances import chance, roughly
from cardtable.coach.comparison import OFTEN, SURE, Comparison, capital, suit, the
from cardtable.coach.evidence import clear_chances, takes
from cardtable.coach.themes.theme import Job, Theme
from cardtable.engine.bits import count
from cardtable.model.points import catchers
from cardtable.runtime.text import counted

ENOUGH_GUARDS = 3


class HighSpades(Theme):
    """Being rid of the queen, or of a card that beats her."""

    name, title = "high-spades", "Shedding the high spades"
    lesson = (
        "The queen, king and ace of spades are how you come by 13 points. With few low spades, pass"
        " them, or be rid of them at the first safe moment: as a discard, under a higher spade, or"
        " last to a trick that the queen is not in."
    )

    def idea(self, pair: Comparison) -> str | None:
        queen, top = pair.state.queen, pair.state.top
        if takes_own_queen(pair):
            if pair.chances(takes(queen))[1] >= 1 - OFTEN:
                return (
                    f"Take {the(queen)} now: you will probably take her anyway, and more with her."
                )
            return f"Take {the(queen)} now: she costs you less than what follows if you wait."
        if not _avoids_queen(pair):
            return None
        if pair.shed & queen:
            if pair.kind == "follow" and top > queen:
                return f"Drop {the(queen)} under {the(top)}, where she cannot win the trick."
            if pair.kind in ("pass", "discard"):
                return f"Be rid of {the(queen)} while you can, before she wins a trick for you."
            if higher := pair.out & catchers(pair.state):
                return f"Risk {the(queen)} now, while {the(higher)} can still take her."
        if (high := pair.shed & catchers(pair.state)) and queen & pair.out:
            return f"Be rid of {the(high)} now: kept, it is likelier to catch {the(queen)}."
        return None

    def job(self, pair: Comparison, cards: int) -> Job | None:
        queen, high = pair.state.queen, cards & _high(pair)
        if not high or not (chances := clear_chances(pair, takes(queen), is_wanted=False)):
            return None
        guards = counted(count(pair.state.hands[pair.state.turn] & _low(pair)), "guard")
        held = f"{the(high)} with {guards}"
        cost = f"{pair.you} take the queen {chances[1]} of the time, not {chances[0].split()[-1]}"
        return Job(high, f"be rid of {the(high)}", f"Keep {held} and {cost}.")


class Guards(Theme):
    """Low cards of the queen's suit."""

    name, title, stakes = "guards", "Keeping guards for the queen", ("queen",)
    lesson = (
        "Each low spade lets you survive one lead of spades. With three or four of them the queen"
        " is safe to hold, and so are the king and the ace. So do not pass, discard or lead them."
    )

    def idea(self, pair: Comparison) -> str | None:
        queen, guards = pair.state.queen, pair.kept & _low(pair)
        if pair.kind == "pass" and pair.kept & queen and _guards_left(pair) >= ENOUGH_GUARDS:
            return self._keep_her(pair) + "."
        if not guards or pair.shed & _low(pair) or not (pair.out | pair.left) & queen:
            return None
        if (high := pair.left & _high(pair)) and pair.out & pair.state.queen_suit:
            led = f"you need something low to play when {suit(queen)} are led"
            return f"Keep {the(guards)} to guard {the(high)}: {led}."
        if pair.kind == "pass" and pair.out & _high(pair):
            return f"Keep {the(guards)}: you will need guards if you are passed high {suit(queen)}."
        return None

    def job(self, pair: Comparison, cards: int) -> Job | None:
        queen = pair.state.queen
        risk = chance(pair.best, takes(queen))
        if not pair.left & queen or _guards_left(pair) < ENOUGH_GUARDS or risk > 2 * OFTEN:
            return None
        sentence = f"{self._keep_her(pair)}, and {pair.you} take her {roughly(risk)} of the time."
        return Job(0, f"keep {the(queen)} behind her guards", sentence)

    def _keep_her(self, pair: Comparison) -> str:
        queen = pair.state.queen
        return capital(
            f"{the(queen)} is safer with you: {_guards_left(pair)} low {suit(queen)} guard her"
        )


class SmokeOut(Theme):
    """Leading the queen's suit."""

    name, title = "smoke-out", "Smoking out the queen"
    lesson = (
        "If you have no spade above the jack, lead spades. You cannot catch the queen that way, and"
        " her holder loses a guard each time, until she falls on their own trick and not on yours."
    )

    def idea(self, pair: Comparison) -> str | None:
        queen = pair.state.queen
        is_hunt = pair.kind == "lead" and pair.shed & _low(pair) and not pair.kept & _low(pair)
        if not is_hunt or not pair.out & queen or pair.left & _high(pair):
            return None
        sooner, later = pair.means(lambda outcomes: outcomes.tricks_before(queen))
        if sooner >= later and not _avoids_queen(pair):
            return None
        return f"Smoke out {the(queen)}: lead {suit(queen)}, since none of yours can catch her."


def takes_own_queen(pair: Comparison) -> bool:
    """Whether the best choice is the queen, and she will win this trick."""
    return pair.best.tried == pair.state.queen and pair.wins_now(pair.best) >= SURE


def _avoids_queen(pair: Comparison) -> bool:
    return pair.saving(takes(pair.state.queen)) > 0


def _high(pair: Comparison) -> int:
    return pair.state.queen | catchers(pair.state)


def _low(pair: Comparison) -> int:
    return pair.state.queen_suit & ~_high(pair)


def _guards_left(pair: Comparison) -> int:
    return count(pair.left & _low(pair))
