"""Themes that are about more than dodging points: the match, the moon and the bonus card."""

from operator import attrgetter

from cardtable.coach.chances import MOON, THROWN, roughly
from cardtable.coach.comparison import OFTEN, Comparison, seats, the
from cardtable.coach.evidence import LEAST_CHANCE, NOTABLE_ENDING, REAL_MOON, clear_chances
from cardtable.coach.themes.theme import Job, Theme
from cardtable.engine.bits import lowest, suit_of
from cardtable.model.points import can_shoot, unit
from cardtable.search.outcomes import rival


class Score(Theme):
    """The totals outweigh the points."""

    name, title, stakes = "score", "Playing to the score", ("match",)
    lesson = (
        "Near the end of a match, it matters who takes the points. If you are ahead, push somebody"
        " over the target. If you are behind, keep the match going, even at a price, and aim the"
        " points at the leader."
    )

    def idea(self, pair: Comparison) -> str:
        if pair.saving(THROWN) >= LEAST_CHANCE:
            return f"Keep the match alive: {the(pair.kept)} is likelier to end it with you behind."
        if pair.saving(attrgetter("ends")) <= -NOTABLE_ENDING:
            return "Try to end the match in this deal, while you can win it."
        if pair.saving(attrgetter("rival")) <= -unit(pair.state) / 2:
            leader = seats(pair.view, rival(pair.state))
            return f"Aim the points at {leader}: no other rival has a lower total."
        return "Play to the score: here it matters who takes the points, and not just how many."


class Moon(Theme):
    """Our own moon."""

    name, title, stakes = "moon", "Going for the moon", ("moon",)
    lesson = (
        "A moon needs every point, so it needs the top hearts and a way to keep the lead. Lose your"
        " low cards early, before points can fall on them, and save your winners. Once somebody"
        " else has a point, give it up at once."
    )

    def idea(self, pair: Comparison) -> str:
        if pair.tries_for_trick:
            return f"For a moon you need this trick, and {the(pair.shed)} is likelier to win it."
        if pair.kept & pair.state.penalties and pair.kind in ("pass", "discard"):
            return f"Keep {the(pair.kept & pair.state.penalties)}: a moon needs every point."
        if _rank(pair.kept) > _rank(pair.shed):
            return f"For a moon, be rid of {the(pair.shed)} and keep {the(pair.kept)} to win with."
        return f"Spend {the(pair.shed)} first, and keep your way to a moon open."

    def job(self, pair: Comparison, cards: int) -> Job | None:
        if (chance := pair.chances(MOON)[0]) < REAL_MOON:
            return None
        sentence = f"Without {the(cards)}, {pair.you} shoot the moon {roughly(chance)} of the time"
        chances = clear_chances(pair, MOON, is_wanted=True)
        if not chances and chance < OFTEN:
            return None
        instead = f"; keep them and it is {chances[1]}" if chances else ""
        return Job(cards, "play for the moon", f"{sentence}{instead}.", is_first=True)


class Stopper(Theme):
    """A card that will stop a moon later."""

    name, title, stakes = "stopper", "Keeping a stopper", ("moon against",)
    lesson = (
        "While one player has all the points, keep a card that can take one from them: a high"
        " heart, or the top card of their long suit. Throw it only when two players have points."
    )

    def idea(self, pair: Comparison) -> str | None:
        if _takes_a_point_now(pair) or pair.shed & pair.state.queen:
            return None
        if pair.wins_points(pair.best, pair.kept) >= OFTEN / 2:
            return f"Keep {the(pair.kept)} as a stopper, to win a point that a moon needs."
        if (points := pair.kept & pair.state.penalties) and not pair.shed & pair.state.penalties:
            return f"Keep {the(points)} as a stopper: nobody can shoot the moon without it."
        higher = pair.left & suit_of(lowest(pair.kept)) & -pair.kept
        if pair.kind in ("lead", "discard") and pair.wins_points(pair.best, higher) >= OFTEN:
            return f"Keep {the(pair.kept)}, so that your stopper above it is not forced out."
        return None


class BreakMoon(Theme):
    """Stopping a moon now."""

    name, title, stakes = "break-moon", "Breaking up a moon", ("moon against",)
    lesson = (
        "A moon is over as soon as a second player has a point. So take a cheap heart yourself, or"
        " drop one on a trick that the shooter cannot win. A point or four is a small price."
    )

    def idea(self, pair: Comparison) -> str | None:
        state, points = pair.state, pair.shed & pair.state.penalties
        if _takes_a_point_now(pair):
            return f"Try to win a point with {the(pair.shed)}: then no opponent can shoot the moon."
        if points and state.table and not can_shoot(state, state.winner):
            winner = seats(pair.view, state.winner)
            return f"Give {the(points)} to {winner}: with points in two hands, there is no moon."
        if pair.tries_for_trick:
            return f"Try for the lead with {the(pair.shed)}, to break up a moon from there."
        return None


class Bonus(Theme):
    """A card that is worth taking."""

    name, title, stakes = "bonus", "Catching the jack", ("bonus",)
    lesson = (
        "Where the jack of diamonds takes points off, high diamonds are worth keeping, to catch"
        " him. If you hold him, keep low diamonds beside him until the higher ones have gone."
    )

    def idea(self, pair: Comparison) -> str | None:
        jack = pair.state.jack
        if not jack:
            return None
        if pair.kept & jack:
            return f"Hold on to {the(jack)}, for a trick that you can win."
        kept = pair.kept & suit_of(lowest(jack))
        if pair.tries_for_trick and (pair.kind == "follow" or not kept):
            return f"Try for this trick with {the(pair.shed)}: it is your way to {the(jack)}."
        if kept:
            return f"Keep {the(kept)}: you need that suit to win {the(jack)}."
        return f"Play for {the(jack)}, which takes points off your score."


def _takes_a_point_now(pair: Comparison) -> bool:
    return pair.extra_points_now >= OFTEN / 2


def _rank(cards: int) -> int:
    return lowest(cards) % 13
