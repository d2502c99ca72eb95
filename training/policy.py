"""An actor and a critic, with play and learning interleaved.

After every move at the tables, the networks learn once from the move made `HINDSIGHT` moves
before, whose results are known by then. With a GPU, the tables step while it does so.
"""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from cardtable.engine.state import SEATS
from cardtable.engine.traits import MOST_CHOICES
from training.course import Figures
from training.models import Networks, Report
from training.optimisers import Trainee
from training.tables import REPORT, Tables
from training.variety import CARELESS_TEMPERATURE

HINDSIGHT = 28
TRACE = 0.93  # the λ of the returns, for each decision at the table
HEAVIEST_WEIGHT = 2.0  # Importance weights, which correct for the delay, are cut off here.
CRITIC_WEIGHT = 0.1
FIRST_BONUS, LAST_BONUS = 0.2, 0.03  # what a nat of entropy is worth, in points


class Move(NamedTuple):
    """A position at every table, with what was chosen and what the critic expected, by seat."""

    report: Report
    picks: Tensor
    log_chances: Tensor
    values: Tensor


class Lesson(NamedTuple):
    """What was chosen and what came of it. `returns` go clockwise from the seat that chose."""

    picks: Tensor
    log_chances: Tensor
    advantages: Tensor
    returns: Tensor


class PolicyLearner:
    """The networks, their optimisers, and the tables that they play at."""

    def __init__(self, tables: int, seed: int) -> None:
        has_gpu = torch.cuda.is_available()
        self.device = torch.device("cuda" if has_gpu else "cpu")
        torch.manual_seed(seed)
        self.networks = Networks().to(self.device)
        self.trainee = Trainee(self.networks)
        self._inbox = torch.zeros((tables, REPORT.itemsize), dtype=torch.uint8, pin_memory=has_gpu)
        self._tables = Tables(self._inbox.numpy(), seed)
        self._moves: deque[Move] = deque(maxlen=HINDSIGHT + 1)
        self._choose, self._loss = self._compile(_choose), self._compile(_loss)

    def step(self, rate: float, done: float) -> Figures:
        """Move at every table, and learn. Return figures on how that went."""
        report = _read(self._inbox.to(self.device, non_blocking=True, copy=True))
        with torch.no_grad():
            picks, log_chances, values = self._choose(self.networks, report)
        by_seat = torch.zeros_like(values).scatter(-1, _clockwise(report), values)
        self._moves.append(Move(report, picks, log_chances, by_seat))
        figures = {"deals": report["ended"].sum()}
        chosen = picks.cpu().numpy()
        if len(self._moves) > HINDSIGHT:
            figures |= self._learn(rate, FIRST_BONUS * (LAST_BONUS / FIRST_BONUS) ** done)
        self._tables.step(chosen)
        return {name: float(figure) for name, figure in figures.items()}

    def export(self, path: Path) -> None:
        """Write the weights that the package ships."""
        self.networks.export(path)

    def _learn(self, rate: float, entropy_bonus: float) -> dict[str, Tensor]:
        bonus = torch.full((), entropy_bonus, device=self.device)
        lesson = _first_lesson(self._moves)
        loss, figures = self._loss(self.networks, self._moves[0].report, lesson, bonus)
        loss.backward()
        self.trainee.step(rate)
        return dict(figures)

    def _compile(self, function: Callable[..., Any]) -> Any:
        is_quick = self.device.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16")
        halved = torch.autocast(self.device.type, torch.bfloat16, enabled=bool(is_quick))
        return halved(torch.compile(function))


def _read(rows: Tensor) -> Report:
    """The fields of rows of bytes that hold `REPORT`s, and the `slots` of traits in use."""
    report = {}
    for name, (kind, offset, *_) in (REPORT.fields or {}).items():
        column = rows[:, offset : offset + kind.itemsize].view(getattr(torch, kind.base.name))
        report[name] = (column if kind.shape else column[:, 0]).contiguous()
    in_use = torch.arange(MOST_CHOICES, device=rows.device) < report["count"][:, None]
    report["slots"] = in_use.flatten().nonzero()[:, 0]
    torch._dynamo.mark_dynamic(report["slots"], 0)
    return report


def _clockwise(report: Report) -> Tensor:
    """The seats in order from the one to move, followed by the empty ones."""
    steps = torch.arange(SEATS, device=report["turn"].device)
    players = report["players"][..., None]
    return torch.where(steps < players, (report["turn"][..., None] + steps) % players, steps)


def _choose(networks: Networks, report: Report) -> tuple[Tensor, Tensor, Tensor]:
    """A choice for each table, its log-probability, and the critic's values."""
    log_policy = networks.log_policy(report)
    is_careless = report["careless"].gather(1, report["turn"][:, None].long())
    temperature = 1 + (CARELESS_TEMPERATURE - 1) * is_careless
    gumbel = -(-torch.rand_like(log_policy).clamp(1e-12, 1 - 1e-7).log()).log()
    picks = (log_policy / temperature + gumbel).argmax(-1)
    values = networks.values(report)
    return picks, log_policy.gather(1, picks[:, None])[:, 0], values


def _first_lesson(moves: Sequence[Move]) -> Lesson:
    """The λ-returns of the first of `moves`, for every seat, from those that followed it."""
    first, *later = moves
    ended = torch.stack([move.report["ended"] != 0 for move in later])[..., None]
    worths = torch.stack([move.report["worths"] for move in later])
    estimates = torch.where(ended, worths, torch.stack([move.values for move in later]))
    goes_on = TRACE * ~ended
    goes_on[-1] = 0
    reaches = torch.cat([torch.ones_like(goes_on[:1]), goes_on[:-1].cumprod(0)])
    by_seat = (reaches * (1 - goes_on) * estimates).sum(0)
    seats = _clockwise(first.report)
    advantages = (by_seat - first.values).gather(1, seats[:, :1])[:, 0]
    return Lesson(first.picks, first.log_chances, advantages, by_seat.gather(1, seats))


def _loss(
    networks: Networks, report: Report, lesson: Lesson, entropy_bonus: Tensor
) -> tuple[Tensor, dict[str, Tensor]]:
    seats = _clockwise(report)
    counts = (report["careless"].gather(1, seats) == 0) & (seats < report["players"][:, None])

    log_policy = networks.log_policy(report)
    log_chances = log_policy.gather(1, lesson.picks[:, None])[:, 0]
    drift = log_chances.detach() - lesson.log_chances
    gain = drift.exp().clamp(max=HEAVIEST_WEIGHT) * lesson.advantages * log_chances
    entropy = -(log_policy.exp() * log_policy).sum(-1)
    policy_loss = -((gain + entropy_bonus * entropy) * counts[:, 0]).mean()

    values = networks.values(report)
    error = ((values - lesson.returns).square() * counts).sum() / counts.sum()

    figures = {
        "entropy": entropy.mean(),
        "drift": (drift.abs() * counts[:, 0]).mean(),
        "error": error.sqrt(),
    }
    loss = policy_loss + CRITIC_WEIGHT * error
    return loss, {name: figure.detach() for name, figure in figures.items()}
