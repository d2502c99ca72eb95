"""Playing a match: whose move it is, what an answer means, and how long each page stays."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from rich.text import Text

from cardtable.cards import Card, parse_cards
from cardtable.coach.decisions import Decision
from cardtable.coach.hints import check_choice
from cardtable.errors import BadInput, IllegalMove, InvalidCard, quote
from cardtable.hearts import View
from cardtable.hearts.match import MatchState, states
from cardtable.table import Table, rewind
from cardtable.table.draft import bot_turn
from cardtable.table.endings import is_settled
from cardtable.terminal import messages
from cardtable.terminal.display import Display
from cardtable.terminal.scene import last_taken
from cardtable.terminal.scores import score_sheet, sheet_prompt, verdict
from cardtable.terminal.screen import Screen
from cardtable.terminal.settings import Settings
from cardtable.terminal.words import coloured, seat_name, sentence
from cardtable.thinker import Thinker


class Quit(Exception):
    """The person has asked to leave."""


class Game:
    """Each pass of the loop makes at most one move or reads one line, and then looks again."""

    def __init__(
        self,
        table: Table,
        thinker: Thinker,
        screen: Screen,
        settings: Settings,
        after_deal: Callable[[], None] = lambda: None,
    ) -> None:
        self._after_deal = after_deal
        self.table = table
        self.thinker = thinker
        self.screen = screen
        self.settings = settings
        self.display = Display(table, screen, is_open=settings.is_open)
        self._is_finished = False
        self._warned: set[tuple[View, frozenset[Card]]] = set()
        self._skipping: set[int] = set()
        """The seats whose cards play themselves for the rest of this deal."""

    def play(self) -> None:
        """Play to the end of the match. Leaving early raises `Quit` or `EOFError`."""
        self._take_back_the_keyboard()
        saved, match = self.table.saved, self.table.match
        if not self._give_notices() and saved.people and not match.deal.is_over:
            self.display.say(*messages.welcome(saved.seats, match.rules, has_hints=not saved.daily))
        while not self._is_finished:
            self._give_notices()
            people = [at for at in self.table.match.waiting_on if at in self.table.saved.people]
            if self.table.match.deal.is_over:
                self._between_deals()
            elif not people:
                self._bot_moves()
            elif people[0] in self._skipping:
                with self.table.changing() as draft:
                    draft.play(people[0], self.table.view(people[0]).legal[0])
            elif people[0] != self.display.seat:
                self._hand_over(people[0])
            else:
                self._person_moves(self.table.view(people[0]))

    def _give_notices(self) -> bool:
        """Pass on what the table has to tell. Whether it had anything."""
        notices = self.table.take_notices()
        for notice in notices:
            self.display.warn(notice)
        return bool(notices)

    def _bot_moves(self) -> None:
        turn = bot_turn(self.table.saved)
        assert turn is not None
        view, who = turn
        self.display.show_waiting(view.seat)
        move = self._thinker_for(view).move(view, who)
        if view.ask == "play":
            self._linger(self.settings.pace)
        with self.table.changing() as draft:
            draft.apply(move)
        self._show_if_trick_is_finished(view)

    def _thinker_for(self, view: View) -> Thinker:
        """The thinker, which shows any long wait at this seat."""
        self.thinker.say = lambda why: self.display.announce_wait(view.seat, why)
        return self.thinker

    def _consult(self, seat: int, cards: list[Card] | None = None) -> View:
        with self.table.changing() as draft:
            return draft.consult(seat, cards)

    def _person_moves(self, view: View) -> None:
        if self.settings.plays_forced and self.screen.is_attended and len(view.legal) == 1:
            self.display.show_waiting(view.seat)
            self._linger(self.settings.pace)
            self._move(view, list(view.legal))
            return
        if self.screen.is_attended and len(view.hand) > 1 and is_settled(view):
            self.display.say(Text("No choice can change the score now. Type skip to play it out."))
        if (answer := self._unless_command(self.display.ask_move(view.seat))) is not None:
            try:
                self._move(view, _cards_in(answer, view))
            except InvalidCard as error:
                self.display.warn(f"{error}. Or type help.")
            except IllegalMove as error:
                self.display.warn(f"{sentence(error)} {messages.what_would_do(view)}")

    def _move(self, view: View, cards: list[Card]) -> None:
        if view.ask == "play" and len(cards) != 1:
            raise IllegalMove(f"type one card, such as {view.legal[0].code}")
        if self.settings.has_tutor and self._tutor_objects(view, cards):
            return
        with self.table.changing() as draft:
            if view.ask == "pass":
                draft.pass_cards(view.seat, cards)
            else:
                draft.play(view.seat, cards[0])
        self._show_if_trick_is_finished(view)

    def _tutor_objects(self, view: View, cards: list[Card]) -> bool:
        """Warn against a costly choice, once: whoever repeats it means it."""
        choice = replace(view, seed=0), frozenset(cards)
        if choice in self._warned or len(self.table.saved.seated) > 1 or self.table.saved.daily:
            return False
        decision = Decision(self._consult(view.seat, cards), tuple(cards))
        if warning := self._thinker_for(view).check(decision):
            self._warned.add(choice)
            self.display.say(coloured(f"Tutor: {warning} Choose again, or repeat it.", "yellow"))
        return bool(warning)

    def _show_if_trick_is_finished(self, before: View) -> None:
        if len(self.table.match.deal.tricks) > len(before.tricks):
            self.display.show_finished_trick()
            self._linger(self.settings.trick_pause)

    def _linger(self, seconds: float) -> None:
        if self.screen.is_attended and not self._skipping:
            self.screen.linger(seconds)

    def _hand_over(self, seat: int) -> None:
        """Hide every hand until the next person says that the keyboard is theirs."""
        if self.screen.is_attended and not self.settings.is_open:
            self.display.seat = None
            self.screen.hide()
            page = messages.hand_over(seat, self.table.view(seat))
            if not self._pause(page, f"{seat_name(seat)}, press Enter to see your cards: "):
                return
        self.display.seat = seat

    def _take_back_the_keyboard(self) -> None:
        """Where several people play, nobody's hand is shown until it is their turn."""
        people = self.table.saved.people
        self.display.seat = people[0] if len(people) == 1 else None

    def _between_deals(self) -> None:
        self._skipping.clear()
        self._after_deal()
        sheet = score_sheet(self.table, self.screen.size)
        page = [*sheet, *last_taken(self.table.view(0)), *verdict(self.table)]
        if not self.screen.is_attended:
            self.screen.print("", *page)
        elif not self._pause(page, sheet_prompt(self.table)):
            return
        if self.table.match.is_over:
            self._is_finished = True
        else:
            with self.table.changing() as draft:
                draft.next_deal()
            self._take_back_the_keyboard()

    def _pause(self, page: list[Text], prompt: str) -> bool:
        """Wait on a page, where commands work too. Whether it is time to go on."""
        answer = self._unless_command(self.display.pause(page, prompt))
        if answer:
            self.display.warn(f"{quote(answer)} is not a command. Press Enter, or type help.")
        return answer == ""

    def _unless_command(self, answer: str | None) -> str | None:
        """Obey `answer` if it is a command, and otherwise hand it back."""
        try:
            return None if answer is None or self._obey(_words_in(answer)) else answer
        except BadInput as error:
            self.display.warn(sentence(error))
            return None

    def _obey(self, words: list[str]) -> bool:
        match words:
            case ["help" | "?"]:
                self.display.lay_over(messages.help_sheet(self.table.match.rules))
            case ["rules"]:
                self.display.lay_over(messages.rules_sheet(self.table.match.rules))
            case ["score" | "scores"]:
                self.display.lay_over(score_sheet(self.table, self.screen.size))
            case ["last"]:
                self.display.say(*messages.last_trick(self.table.view(0)))
            case ["hint", *cards]:
                self._hint(parse_cards(" ".join(cards)) if cards else [])
            case ["queen"]:
                self._thinker_for(view := self._consult(self._seat_shown())).wait()
                self.display.say(*messages.queen_news(view))
            case ["tutor"]:
                self._toggle_tutor()
            case ["skip"]:
                if not is_settled(self.table.view(seat := self._seat_shown())):
                    raise BadInput("your choices may still change the score")
                self._skipping.add(seat)
            case ["review"]:
                self._review()
            case ["undo"]:
                with self.table.changing() as draft:
                    draft.undo()
                self.display.say(Text("You are back at your last decision."))
            case ["auto"]:
                self._toggle_forced_cards()
            case ["again"]:
                self._play_again(None)
            case ["again", number] if number.isdecimal():
                self._play_again(int(number))
            case ["quit" | "exit"]:
                raise Quit
            case _:
                return False
        return True

    def _seat_shown(self) -> int:
        if self.display.seat is None:
            raise BadInput("that is for a pass or a card, when your hand is shown")
        return self.display.seat

    def _hint(self, instead: list[Card]) -> None:
        if instead:
            check_choice(self.table.view(self._seat_shown()), instead)
        view = self._consult(self._seat_shown())
        self.display.show_waiting(view.seat, "The coach is thinking.")
        self.display.say(*messages.advice(self.thinker.hint(view, instead), view))

    def _toggle_forced_cards(self) -> None:
        if not self.screen.is_attended:
            raise BadInput("with piped input, no card plays itself")
        self.settings.plays_forced = not self.settings.plays_forced
        verb = "now" if self.settings.plays_forced else "no longer"
        self.display.say(Text(f"Forced cards {verb} play themselves."))

    def _toggle_tutor(self) -> None:
        if len(self.table.saved.seated) > 1:
            raise BadInput("the tutor is off at a table with more than one person")
        if self.table.saved.daily:
            raise BadInput("the tutor is off in the daily deal")
        self.settings.has_tutor = not self.settings.has_tutor
        verb = "now" if self.settings.has_tutor else "no longer"
        self.display.say(Text(f"The tutor {verb} warns before a costly choice."))

    def _review(self) -> None:
        saved, seat = self.table.saved, self.display.seat
        if not (count := saved.finished_count):
            raise BadInput("no deal has been finished yet")
        seat = next(iter(saved.people), 0) if seat is None else seat
        match = self.table.whole()
        deals = list(states(match.deals[:count], match.starting_totals))
        review(deals, saved.seats, seat, count, self.screen, self.settings)

    def _play_again(self, number: int | None) -> None:
        Game(self.table.play_again(number), self.thinker, self.screen, self.settings).play()
        self._is_finished = self.table.saved.practice  # One replay takes the place of another.
        self._take_back_the_keyboard()


def review(
    deals: Sequence[MatchState],
    seats: Sequence[str],
    seat: int,
    number: int,
    screen: Screen,
    settings: Settings,
) -> None:
    """Step through finished deals. Playing on from a card is a game that is not saved."""
    from cardtable.terminal.replay import Replay

    def play_on(position: MatchState) -> None:
        with suppress(Quit):
            Game(Table(rewind.play_on(position, seats, seat)), Thinker(), screen, settings).play()

    Replay(deals, seat, screen, play_on).run(number)


def _words_in(answer: str) -> list[str]:
    """Punctuation around a command is passed over, as it is around a card."""
    return re.sub(r"^[\"'“‘/:]+|(?<=\w)[\"'”’.!?]+$", "", answer.lower()).split()


def _cards_in(answer: str, view: View) -> list[Card]:
    """The cards typed, unless the person means to pass when it is time to play, or the reverse."""
    if answer.lower().startswith("play" if view.ask == "pass" else "pass"):
        raise IllegalMove(f"it is time to {view.ask}")
    return parse_cards(answer)
