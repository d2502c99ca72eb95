"""Hints and reviews. The coach knows what the player could see, and nothing else."""

from cardtable.coach.hints import Hint, hint
from cardtable.coach.mistakes import Mistake, review
from cardtable.coach.options import Option

__all__ = ["Hint", "Mistake", "Option", "hint", "review"]
