"""One game of War, written to be read. `simulator/kernel.py` is its compiled twin."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from cardtable.cards import Card, generator
from cardtable.errors import BadInput, IllegalMove, check_seed
from cardtable.piles import Deck, Hand
from cardtable.runtime.arguments import plain_int
from cardtable.war.rules import FIXED_PICKUPS, OUTCOMES, Rules
from cardtable.war.shuffler import Shuffler

Stakes = tuple[list[Card], list[Card]]


@dataclass(frozen=True)
class Round:
    """What happened in one round, its wars included. Pairs go by player, and players are 0, 1."""

    number: int
    laid: tuple[tuple[Card, ...], tuple[Card, ...]]
    """Each player's cards, in the order laid."""
    face_up: tuple[bool, ...]
    """Which places in `laid` were face up, for the player who laid the most."""
    wars: int
    winner: int | None
    """Who took the cards, or `None` if both players ran out."""
    ran_out: bool
    """Whether the round ended for want of a card."""
    sizes: tuple[int, int]
    """How many cards each player holds afterwards."""

    def is_face_up(self, player: int, place: int) -> bool:
        """Whether a card of `laid` was face up, as is the last card of a short player."""
        return self.face_up[place] or place + 1 == len(self.laid[player]) < len(self.face_up)


@dataclass(frozen=True)
class Result:
    """How a game ended. An endless one has a `cycle_length`, and no `rounds` or `wars`."""

    outcome: str
    """One of "player1", "player2", "draw", "endless" and "unfinished"."""
    rounds: int | None
    wars: int | None
    cycle_length: int | None = None


class _Player:
    """A pile to play from and, under the `reshuffle` pickup, a side pile of won cards."""

    def __init__(self, cards: Iterable[Card], rng: Random) -> None:
        self.pile = deque(Hand(cards))
        self.side_pile: list[Card] = []
        self._rng = rng

    def __len__(self) -> int:
        return len(self.pile) + len(self.side_pile)

    def lay(self) -> Card:
        if not self.pile:
            self._rng.shuffle(self.side_pile)
            self.pile, self.side_pile = deque(self.side_pile), []
        return self.pile.popleft()


class War:
    """A game between two hands, which it leaves untouched, or else from a shuffled deck.

    A war has `down` cards face down. `aces` is "high" or "low". `pickup` orders the won cards:
    "winner-first", "loser-first", "seat-order", "shuffled" or "reshuffle". A player who is `short`
    of cards for a war will "lose", or fight with the "last-card". The game is given up as
    unfinished after `max_rounds`. Shuffles come from `rng`, or from a `seed`, which gives the game
    that the command line and the simulator know by that seed.

    >>> War(Hand([Card.parse("AS")]), Hand([Card.parse("KD")])).play()
    Result(outcome='player1', rounds=1, wars=0, cycle_length=None)
    """

    def __init__(
        self,
        hand1: Iterable[Card] | None = None,
        hand2: Iterable[Card] | None = None,
        *,
        down: int = Rules.down,
        pickup: str = Rules.pickup,
        aces: str = Rules.aces,
        max_rounds: int = Rules.max_rounds,
        short: str = Rules.short,
        rng: Random | None = None,
        seed: int | None = None,
    ) -> None:
        self._rules = Rules(down, pickup, aces, max_rounds, short)
        self._rng = _generator(rng, plain_int(seed))
        if hand1 is None and hand2 is None:
            deck = Deck()
            deck.shuffle(self._rng)
            hand1, hand2 = deck.deal_hands(2)
        if hand1 is None or hand2 is None:
            raise BadInput("War takes two hands, or none to deal its own")
        self._players = _Player(hand1, self._rng), _Player(hand2, self._rng)
        self.rounds = 0
        self.wars = 0
        self._mark, self._marked_at = self._position(), 0
        self.result: Result | None = self._verdict()

    @property
    def hands(self) -> tuple[Hand, Hand]:
        """A copy of what each player holds now, top first, with any side pile at the bottom."""
        one, two = (Hand([*player.pile, *player.side_pile]) for player in self._players)
        return one, two

    @property
    def is_over(self) -> bool:
        """Whether the game has a `result`."""
        return self.result is not None

    def play(self) -> Result:
        """Play to the end."""
        while self.result is None:
            self.play_round()
        return self.result

    def play_round(self) -> Round:
        """Play one round, with any wars that it brings."""
        if self.is_over:
            raise IllegalMove("the game is over")
        stakes: Stakes = [], []
        wars, ran_out = 0, not self._lay(stakes, 1)
        while not ran_out and self._lead(stakes) == 0:
            wars += 1
            ran_out = not self._lay(stakes, self._rules.down + 1)
        winner = _ahead(self._lead_in_cards() if ran_out else self._lead(stakes))
        self._pick_up(stakes, winner)
        self.rounds += 1
        self.wars += wars
        self.result = Result("draw", self.rounds, self.wars) if winner is None else self._verdict()
        if self.rounds.bit_count() == 1:
            self._mark, self._marked_at = self._position(), self.rounds
        return Round(
            number=self.rounds,
            laid=(tuple(stakes[0]), tuple(stakes[1])),
            face_up=self._face_up(max(map(len, stakes))),
            wars=wars,
            winner=winner,
            ran_out=ran_out,
            sizes=(len(self._players[0]), len(self._players[1])),
        )

    def _lay(self, stakes: Stakes, count: int) -> bool:
        """Both lay `count` cards in step, or what they have. False if that ends the fight."""
        if self._rules.short == "last-card":
            had_cards = any(self._players)
            for stake, player in [*zip(stakes, self._players, strict=True)] * count:
                stake += [player.lay()] if player else []
            return had_cards
        for _ in range(count):
            if not all(self._players):
                return False
            for stake, player in zip(stakes, self._players, strict=True):
                stake.append(player.lay())
        return True

    def _face_up(self, laid: int) -> tuple[bool, ...]:
        last = laid - 1 if self._rules.short == "last-card" else 0
        return tuple(at % (self._rules.down + 1) == 0 or at == last for at in range(laid))

    def _lead(self, stakes: Stakes) -> int:
        return self._rules.rank(stakes[0][-1]) - self._rules.rank(stakes[1][-1])

    def _lead_in_cards(self) -> int:
        return len(self._players[0]) - len(self._players[1])

    def _pick_up(self, stakes: Stakes, winner: int | None) -> None:
        if winner is None:
            for stake, player in zip(stakes, self._players, strict=True):
                player.pile.extend(stake)
            return
        pickup, player = self._rules.pickup, self._players[winner]
        first = {"loser-first": 1 - winner, "seat-order": 0}.get(pickup, winner)
        won = [*reversed(stakes[first]), *reversed(stakes[1 - first])]
        if pickup == "shuffled":
            self._rng.shuffle(won)
        (player.side_pile if pickup == "reshuffle" else player.pile).extend(won)

    def _verdict(self) -> Result | None:
        if not all(self._players):
            winner = _ahead(self._lead_in_cards())
            return Result("draw" if winner is None else OUTCOMES[winner], self.rounds, self.wars)
        if self._is_back_at_mark():
            return Result("endless", None, None, self.rounds - self._marked_at)
        if self.rounds == self._rules.max_rounds:
            return Result("unfinished", self.rounds, self.wars)
        return None

    def _is_back_at_mark(self) -> bool:
        """Brent's test for a cycle: the mark moves to the position after 1, 2, 4, 8... rounds."""
        return (
            self._rules.pickup in FIXED_PICKUPS
            and self.rounds > self._marked_at
            and len(self._players[0]) == len(self._mark[0])
            and self._position() == self._mark
        )

    def _position(self) -> list[list[int]]:
        return [[card.value for card in player.pile] for player in self._players]


def _ahead(lead: int) -> int | None:
    """The player whom player 1's lead favours."""
    return None if lead == 0 else int(lead < 0)


def _generator(rng: Random | None, seed: int | None) -> Random:
    check_seed(seed)
    if seed is None:
        return generator(rng)
    if rng is not None:
        raise BadInput("War takes an rng or a seed, not both")
    return Shuffler(seed)
