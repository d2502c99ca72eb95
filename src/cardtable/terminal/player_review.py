"""A review of one player's seats throughout a log."""

from rich.text import Text

from cardtable.coach.themes import THEMES
from cardtable.runtime.text import counted, printable
from cardtable.study.feedback.assessment import assess
from cardtable.study.feedback.hands import Sample
from cardtable.terminal.analysis import plain_console
from cardtable.terminal.progress import progress_bar
from cardtable.terminal.review import details
from cardtable.terminal.words import seat_name

TRIALS, SPARE_SUSPECTS = 1000, 10


def show_player_review(name: str, sample: Sample, top: int) -> None:
    """Print what each theme costs the player, and the `top` mistakes that were found."""
    with progress_bar("starting") as advance:
        found = assess(
            sample.hands(name),
            trials=TRIALS,
            suspects=top + SPARE_SUSPECTS,
            progress=lambda done, of: advance(done, of, "Reviewing"),
        )
    console, lines = plain_console(), counted(sample.of_lines, "line")
    console.print(f"{printable(name)}: {counted(found.hands, 'hand')} from {lines}", style="bold")
    console.print("\nPoints a hand lost by not choosing as hard would; ± is for 95%")
    for theme in [None, *found.themes]:
        title = "In all" if theme is None else THEMES[theme].title if theme else "No theme"
        loss, doubt = found.loss(theme)
        console.print(f"{loss:z6.1f} ± {doubt:.1f}  {title}")
    for line, mistake in found.mistakes[:top]:
        place = Text(f"Line {line}, {seat_name(mistake.view.seat)}", "bold")
        console.print("", place, *details(mistake), sep="\n")
