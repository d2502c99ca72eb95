"""Someone at a Hearts table."""

from collections.abc import Sequence

from cardtable.cards import Card
from cardtable.hearts.view import View


class Player:
    """A person or a bot. Subclass it, and answer both questions from the view alone."""

    name: str

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def __init__(self, name: str | None = None) -> None:
        self.name = name or getattr(self, "name", "Player")

    def choose_pass(self, view: View) -> Sequence[Card]:
        """Different cards of `view.hand` to give away: `view.rules.pass_size`, usually three."""
        raise NotImplementedError(f"{self.name} has no choose_pass method")

    def choose_card(self, view: View) -> Card:
        """One card of `view.legal` to play."""
        raise NotImplementedError(f"{self.name} has no choose_card method")
