"""The puzzles that come with the package. `python -m training.puzzles` mines them."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal, get_args

import msgspec

from cardtable.cards import parse_cards
from cardtable.hearts import Rules, View

FILE = Path(__file__).with_name("puzzles.jsonl")

Difficulty = Literal["easy", "medium", "hard"]
"""The `medium` level solves an easy puzzle, `hard` a medium one, and only a search a hard one."""
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Puzzle(msgspec.Struct, frozen=True):
    """A position with one clearly best card, the `answer`, or several that are equals."""

    theme: str
    difficulty: Difficulty
    rules: str
    seed: int
    """That of the match in which it came up."""
    deal: int
    seat: int
    totals: tuple[int, ...]
    passed: str
    received: str
    plays: str
    hand: str
    answer: str

    @property
    def id(self) -> str:
        """The name under which a person's answers are stored. It lasts as long as the cards do."""
        return "p" + sha256(f"{self.plays}/{self.hand}".encode()).hexdigest()[:10]

    def view(self) -> View:
        """All that the seat knew."""
        from cardtable.coach.position import Position  # It loads NumPy.

        lists = (self.hand, self.plays, self.passed, self.received)
        hand, plays, passed, received = (parse_cards(text) if text else [] for text in lists)
        return Position(
            rules=Rules.preset(self.rules),
            players=len(self.totals),
            hand=hand,
            plays=plays,
            passed=passed,
            received=received,
            seat=self.seat,
            totals=self.totals,
            deal_number=self.deal,
        ).view()


@cache
def all_puzzles() -> list[Puzzle]:
    """The easiest first."""
    puzzles = msgspec.json.Decoder(Puzzle).decode_lines(FILE.read_bytes())
    return sorted(puzzles, key=lambda puzzle: DIFFICULTIES.index(puzzle.difficulty))
