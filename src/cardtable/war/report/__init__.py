"""A simulation's figures, as text and as a picture."""

from cardtable.war.report.text import report

__all__ = ["report"]
