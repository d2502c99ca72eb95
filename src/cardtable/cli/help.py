"""`--help` as plain text: Typer's boxes leave too little of 80 columns for the words."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperGroup


class _PlainHelp:
    """Examples keep their layout, where Typer would run them into one paragraph."""

    epilog: str | None

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        if self.epilog:
            formatter.write(f"\n{self.epilog}\n")


class Group(_PlainHelp, TyperGroup):
    """The help of `cardtable` itself."""


class Command(_PlainHelp, TyperCommand):
    """The help of one command, with a section for each `rich_help_panel`."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if row := parameter.get_help_record(ctx):
                panel = getattr(parameter, "rich_help_panel", None)
                sections[panel or f"{parameter.param_type_name.title()}s"].append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows, col_max=20)
