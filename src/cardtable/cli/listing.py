"""Rows of text in columns. Rich's tables take seconds over a long history."""

from collections.abc import Sequence


def print_columns(rows: Sequence[Sequence[str]], alignments: str) -> None:
    """Print `rows`. `alignments` has a `<` or a `>` for each column."""
    widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    fields = (f"{{:{align}{width}}}" for align, width in zip(alignments, widths, strict=True))
    layout = "  ".join(fields)
    print("\n".join(layout.format(*row).rstrip() for row in rows))
