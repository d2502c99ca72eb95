"""The flags of the rules of Hearts, for any command that wants them."""

import inspect
from collections.abc import Callable, Collection
from functools import wraps
from typing import Annotated, Any

import typer

from cardtable.cli.options import word_option
from cardtable.errors import saying_where
from cardtable.hearts.options import Choice, Option, Switch, Values
from cardtable.hearts.pack import DEFAULT_PLAYERS, PACKS
from cardtable.hearts.passing import STEPS, Passing
from cardtable.hearts.rules import DEFAULT_PRESET, OPTIONS, PRESETS, Rules
from cardtable.hearts.values import parse_values

PLAYERS_HELP = f"Seats at the table: {min(PACKS)} to {max(PACKS)} ({DEFAULT_PLAYERS})."

_PANEL = "Rules"

Command = Callable[..., None]


def with_rule_flags(
    *, deals_flag: str = OPTIONS["deals"].flag, without: Collection[str] = ()
) -> Callable[[Command], Command]:
    """Give a command `--rules` and a flag for each option, in place of its parameter `rules`.

    The command is called with the `Rules` that they make. One that has another use for `--deals`
    names another `deals_flag`; one that has no use for some options goes `without` their keys.
    """
    presets = word_option("--rules", tuple(PRESETS), "The preset.", _PANEL)
    flags = [_parameter("rules", Annotated[str, presets], DEFAULT_PRESET)] + [
        _parameter(
            f"rule_{key}", _annotation(option, deals_flag if key == "deals" else option.flag)
        )
        for key, option in OPTIONS.items()
        if key not in without
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(rules: str, **arguments: Any) -> None:
            changes = {key: arguments.pop(f"rule_{key}", None) for key in OPTIONS}
            with saying_where(OPTIONS["values"].flag):
                changes["values"] = parse_values(changes["values"] or ())
            command(rules=Rules.from_dict(changes, rules), **arguments)

        parameters = []
        for each in inspect.signature(command, eval_str=True).parameters.values():
            parameters += flags if each.name == "rules" else [each.replace(kind=each.KEYWORD_ONLY)]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _parameter(name: str, annotation: object, default: object = None) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=default, annotation=annotation)


def _annotation(option: Option, flag: str) -> object:
    """The type and the Typer option of a flag. It is `None` where the preset is to decide."""

    def typed(kind: object, name: str, metavar: str | None = None, more: str = "") -> object:
        info = typer.Option(
            name,
            metavar=metavar,
            help=option.help + more,
            rich_help_panel=_PANEL,
            show_default=False,
        )
        return Annotated[kind, info]

    match option:
        case Passing():
            cycle = f"a cycle of {', '.join(STEPS)}, such as left,right,across"
            return typed(
                str | None, flag, "PASS", f" One of: {', '.join(option.ways)}; or {cycle}."
            )
        case Choice():
            return Annotated[str | None, word_option(flag, tuple(option.ways), option.help, _PANEL)]
        case Switch():
            return typed(bool | None, f"{flag}/{option.negative_flag}")
        case Values():
            return typed(list[str] | None, flag, "CARD=N", " It may be repeated.")
        case _:
            return typed(int | None, flag, "N")
