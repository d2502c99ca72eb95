"""What `simulate` returns."""

from dataclasses import asdict
from typing import Any

from cardtable.runtime.version import this_version
from cardtable.war.report import report
from cardtable.war.report.figures import Example, Figures

__all__ = ["Example", "Summary"]


class Summary(Figures):
    """The figures of a simulation; print it for a report."""

    def as_dict(self) -> dict[str, Any]:
        """The figures as `--json` prints them."""
        return asdict(self) | {"version": this_version()}

    def __repr__(self) -> str:
        return f"<Summary of {self.games:,} games of War: {self.rules}>"

    def __str__(self) -> str:
        return report(self)
