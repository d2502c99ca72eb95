"""A review of one player's seats throughout a log."""

from rich.text import Text

from cardtable.coach.mistakes import mistakes_among
from cardtable.coach.themes import THEMES
from cardtable.runtime.text import counted, printable
from cardtable.study.feedback.assessment import assess
from cardtable.study.feedback.hands import Sample
from cardtable.terminal.analysis import plain_console
from cardtable.terminal.progress import progress_bar
from cardtable.terminal.review import _details
from cardtable.terminal.words import seat_name

VERDICTS = 200


def show_player_review(name: str, sample: Sample, top: int) -> None:
    """Print what each theme costs the player, and the `top` mistakes that were found."""
    with progress_bar("starting") as advance:
        found = assess(
            sample.hands(name), VERDICTS, lambda done, of: advance(done, of, "Reviewing")
        )
    console, lines = plain_console(), counted(sample.of_lines, "line")
    is_whole = len(found.judged) == found.decisions and len(sample.lines) == sample.of_lines
    judged = "every decision" if is_whole else f"a sample of {len(found.judged)} decisions"
    console.print(f"{printable(name)}, at {lines} of the log: {judged} judged.", style="bold")
    console.print("\nPoints a hand lost in clear mistakes")
    for theme in [None, *found.themes]:
        loss, doubt = found.loss(theme)
        title = "All" if theme is None else THEMES[theme].title if theme else "No theme"
        console.print(f"{loss:6.1f}{'' if is_whole else f' ± {doubt:.1f}'}  {title}")
    for verdict, line, _ in found.mistakes[:top]:
        place = Text(f"Line {line}, {seat_name(verdict.view.seat)}", "bold")
        console.print("", place, *_details(*mistakes_among([verdict])), sep="\n")
