"""The ideas that Hearts players use. Each has its test, its evidence and its words in one class."""

from cardtable.coach.themes import aims, spades, tricks  # noqa: F401 (they define the themes)
from cardtable.coach.themes.theme import THEMES, Theme

__all__ = ["THEMES", "Theme"]
