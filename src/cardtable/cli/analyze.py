"""`cardtable analyze`: the coach's figures for any position."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardtable.cards import Card, parse_cards
from cardtable.cli.options import Json
from cardtable.cli.rule_flags import PLAYERS_HELP, with_rule_flags
from cardtable.cli.table_options import read_totals
from cardtable.errors import BadInput, check_range, saying_where
from cardtable.hearts import Rules, View
from cardtable.hearts.pack import DEFAULT_PLAYERS, check_players
from cardtable.runtime.files import open_text
from cardtable.runtime.version import this_version
from cardtable.seats.protocol import MAX_ANSWER_BYTES, read_request

EXAMPLES = """\
Examples:

  cardtable analyze --hand "AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C"
      what to pass
  cardtable analyze --hand "AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C" \\
                    --plays "2C 4C" --totals 20,80,90,70
      what to play, third to the first trick, late in a match
  cardtable analyze --hand "AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C" --instead KC
      why not pass the king of clubs
  cardtable analyze request.json --json
      a request of the bot protocol"""


def _cards_flag(help: str) -> object:
    return Option(metavar="CARDS", help=help)


@with_rule_flags()
def analyze(
    source: Annotated[
        Path | None,
        Argument(metavar="FILE", help="A request of the bot protocol; - for standard input."),
    ] = None,
    hand: Annotated[str | None, _cards_flag("The cards that you hold now.")] = None,
    plays: Annotated[str, _cards_flag("Every card played in this deal, in order.")] = "",
    passed: Annotated[str, _cards_flag("The cards that you passed.")] = "",
    received: Annotated[str, _cards_flag("The cards that you were passed.")] = "",
    seat: Annotated[int | None, Option(metavar="N", help="You are HAND N, to move (1).")] = None,
    totals: Annotated[str, Option(metavar="A,B,C,D", help="The totals before this deal.")] = "",
    players: Annotated[int | None, Option(metavar="N", help=PLAYERS_HELP)] = None,
    deal_number: Annotated[
        int | None, Option(metavar="N", help="Which deal of the match this is (1).")
    ] = None,
    instead: Annotated[str, _cards_flag("Say why not this card, or this pass.")] = "",
    as_json: Json = False,
    *,
    rules: Rules,
) -> None:
    """Ask the coach about any position."""
    if source is not None:
        given = (hand, seat, players, deal_number, plays + passed + received + totals or None)
        if any(each is not None for each in given) or rules != Rules():
            raise BadInput("a request holds the whole position: give a file or flags, not both")
        _show(_from_request(source), instead, as_json)
        return
    if hand is None:
        raise BadInput("give --hand, or a request of the bot protocol (see cardtable analyze -h)")
    from cardtable.coach.position import Position

    scores = read_totals(totals)
    check_players(players := (len(scores) or DEFAULT_PLAYERS) if players is None else players)
    check_range("the seat", seat := 1 if seat is None else seat, 1, players)
    position = Position(
        rules=rules,
        players=players,
        hand=_cards("--hand", hand),
        plays=_cards("--plays", plays),
        passed=_cards("--passed", passed),
        received=_cards("--received", received),
        seat=seat - 1,
        totals=scores,
        deal_number=1 if deal_number is None else deal_number,
    )
    _show(position.view(), instead, as_json)


def _cards(flag: str, text: str) -> list[Card]:
    with saying_where(flag):
        return parse_cards(text) if text.strip() else []


def _from_request(source: Path) -> View:
    from cardtable.coach.position import checked

    if str(source) == "-":
        text = sys.stdin.read(MAX_ANSWER_BYTES + 1).removeprefix("\ufeff")
    else:
        with open_text(source) as file:
            text = file.read(MAX_ANSWER_BYTES + 1)
    if len(text) > MAX_ANSWER_BYTES:
        raise BadInput(f"a request may be {MAX_ANSWER_BYTES // 1024} KiB at most")
    return checked(read_request(text.encode(errors="replace")))


def _show(view: View, instead: str, as_json: bool) -> None:
    from cardtable.bots.levels import SEARCH
    from cardtable.coach import hint
    from cardtable.coach.hints import check_choice
    from cardtable.coach.whereabouts import find_queen
    from cardtable.terminal.analysis import show_analysis

    cards = _cards("--instead", instead)
    with saying_where("--instead"):
        check_choice(view, cards)
    SEARCH.wait()
    advice, queen = hint(view, cards), find_queen(view)
    if as_json:
        holders = queen and [round(chance, 4) for chance in queen.chances]
        made_by = {"rules": view.rules.as_dict(), "version": this_version()}
        print(json.dumps({"ask": view.ask, **advice.as_dict(), "queen_holder": holders, **made_by}))
    else:
        show_analysis(view, advice, queen)
