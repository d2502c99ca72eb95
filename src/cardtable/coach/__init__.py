"""Hints and reviews. The coach knows what the player could see, and nothing else."""

from cardtable.coach.hints import Hint, Option, hint
from cardtable.coach.mistakes import Mistake, review

__all__ = ["Hint", "Mistake", "Option", "hint", "review"]
