"""Typer's commands, with `--help` as plain text: its boxes leave too little of 80 columns."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperGroup

from cardtable.cli.respell import respell


class _PlainHelp:
    """Examples keep their layout, where Typer would run them into one paragraph."""

    epilog: str | None

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        if self.epilog:
            formatter.write(f"\n{self.epilog}\n")


class Group(_PlainHelp, TyperGroup):
    """The help of `cardtable` itself."""


class Command(_PlainHelp, TyperCommand):
    """One command. Its help has a section for each `rich_help_panel`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [each for each in self.params if not getattr(each, "is_flag", True)]
        kinds = {flag: option.type.name for option in options for flag in option.opts}
        return super().parse_args(ctx, list(respell(args, kinds)))

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if row := parameter.get_help_record(ctx):
                panel = getattr(parameter, "rich_help_panel", None)
                sections[panel or f"{parameter.param_type_name.title()}s"].append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows, col_max=20)
