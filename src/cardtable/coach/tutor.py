"""A warning before a costly choice."""

from cardtable.coach.decisions import Decision
from cardtable.coach.mistakes import judge

WARNING_LOSS = 2.0
"""In points."""


def warning(decision: Decision) -> str | None:
    """What to tell a player who is about to make this choice, if it is clearly a costly one."""
    if len(decision.view.legal) == 1 or (verdict := judge(decision)).loss < WARNING_LOSS:
        return None
    return f"That costs about {verdict.loss:.1f} points. {verdict.reason}"
