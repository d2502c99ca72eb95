"""Mines puzzles from the matches of four `hard`s. Run it again to go on from the last one found.

A position is kept if one card beats every other by a clear margin in a long search of fresh deals,
and the coach, at its usual effort, chooses that card for the same theme and blames all the rest.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from cardtable.arena import play_match
from cardtable.bots.levels import SEARCH, make_bot
from cardtable.cards import Card
from cardtable.coach.advice import Adviser
from cardtable.coach.comparison import Comparison
from cardtable.coach.decisions import Decision, decisions
from cardtable.coach.explanations import explain_gap
from cardtable.coach.mistakes import judge
from cardtable.coach.themes import THEMES
from cardtable.engine.bits import count, to_cards
from cardtable.engine.knowledge import choices
from cardtable.hearts import Rules, View
from cardtable.hearts.record import codes
from cardtable.search.estimates import FEWEST_DEALS, Analysis
from cardtable.study.puzzles import FILE, Difficulty, Puzzle, all_puzzles

MARGIN, STANDARD_ERRORS = 1.0, 4.0
"""By how many points the answer must beat each other card, and how far clear of noise."""
LONG_SEARCH = 1000  # deals
FEWEST_CARDS = 4
MOST_OF_THEME, MOST_OF_DIFFICULTY = 30, 14
OMNIBUS_EVERY = 6  # matches, for the jack


def positions(seed: int) -> Iterator[Puzzle]:
    """The cards of one match at which a quick look shows one choice well ahead, unsolved."""
    rules = "standard" if seed % OMNIBUS_EVERY else "omnibus"
    match = play_match(["hard"] * 4, Rules.preset(rules), seed=seed)
    for seat in range(4):
        for view, _ in decisions(match.deals, seat):
            if view.ask == "play" and view.plays and _is_promising(view):
                plays = [card for _, card in view.plays]
                where = rules, seed, view.deal_number, seat, view.totals
                cards = map(_text, (view.passed, view.received, plays, view.hand, ()))
                yield Puzzle("", "easy", *where, *cards)


def solved(puzzle: Puzzle) -> Puzzle:
    """With the coach's answer and theme, and the difficulty of that answer."""
    adviser = Adviser(view := puzzle.view())
    answer = [each.cards[0] for each in adviser.ranked if each.tried == adviser.ranked[0].tried]
    is_found = {it: make_bot(it).choose_card(view) in answer for it in ("medium", "hard")}
    level: Difficulty = (
        "hard" if not is_found["hard"] else "easy" if is_found["medium"] else "medium"
    )
    theme = next(iter(adviser.explanation.themes), "")
    return msgspec.structs.replace(puzzle, theme=theme, difficulty=level, answer=_text(answer))


def is_confirmed(puzzle: Puzzle) -> bool:
    """Whether it is as this module's heading says."""
    fresh = Analysis(replace(view := puzzle.view(), seed=2))
    cards = sorted(to_cards(choices(fresh.state)), key=lambda it: it.code not in puzzle.answer)
    for deals in LONG_SEARCH // 5, LONG_SEARCH:
        best, *others = fresh.compare([[card] for card in cards], deals)
        gaps = [other.less(best, fresh.cost) for other in others]
        if min(gap.value for gap in gaps) < MARGIN:
            return False
    return (
        all(gap.value > STANDARD_ERRORS * gap.error for gap in gaps)
        and any(
            puzzle.theme in explain_gap(Comparison(fresh, best, it)).themes[:1] for it in others
        )
        and all(judge(Decision(view, (card,))).loss for card in cards[1:])
    )


def mine(matches: int) -> None:
    """Add what so many more matches have for the themes that are not yet full."""
    found = list(all_puzzles())
    first = max((puzzle.seed for puzzle in found), default=0) + 1
    for seed in range(first, first + matches):
        for puzzle in map(solved, positions(seed)):
            if _is_wanted(puzzle, found) and is_confirmed(puzzle):
                found.append(puzzle)
        _save(found)
        print(f"Match {seed}: {len(found)}", dict(Counter(it.theme for it in found)), flush=True)


def check() -> None:
    """After a change to the coach or the weights: keep the puzzles that still stand."""
    kept = [each for each in map(solved, all_puzzles()) if each.theme and is_confirmed(each)]
    print(f"{len(kept)} of {len(all_puzzles())} stand")
    _save(kept)


def _is_promising(view: View) -> bool:
    quick = Analysis(view)
    if len(view.hand) < FEWEST_CARDS or count(options := choices(quick.state)) < 2:
        return False
    tried = quick.compare([[card] for card in to_cards(options)], FEWEST_DEALS)
    best, second, *_ = sorted(each.mean(quick.cost) for each in tried)
    return second - best >= MARGIN


def _is_wanted(puzzle: Puzzle, found: list[Puzzle]) -> bool:
    alike = [each for each in found if each.theme == puzzle.theme]
    return (
        puzzle.theme in THEMES
        and (puzzle.rules == "standard") != (puzzle.theme == "bonus")
        and len(alike) < MOST_OF_THEME
        and sum(each.difficulty == puzzle.difficulty for each in alike) < MOST_OF_DIFFICULTY
        and all((each.seed, each.deal) != (puzzle.seed, puzzle.deal) for each in alike)
    )


def _save(puzzles: list[Puzzle]) -> None:
    in_order = sorted(puzzles, key=lambda puzzle: puzzle.seed)
    FILE.write_bytes(msgspec.json.Encoder().encode_lines(in_order))


def _text(cards: Sequence[Card]) -> str:
    return " ".join(codes(cards))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--check", action="store_true", help=check.__doc__)
    arguments = parser.parse_args()
    SEARCH.wait()
    check() if arguments.check else mine(arguments.matches)
