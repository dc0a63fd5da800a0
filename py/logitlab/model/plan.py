"""The settings of a descent, and which sentences each of its steps uses."""

from dataclasses import dataclass
from math import isfinite
from random import Random

import numpy as np

from .arrays import Indices

MAX_STEPS = 1_000_000


@dataclass(frozen=True)
class Plan:
    batch: int  # Sentences a step: 1 is stochastic descent, and 0 means all of them.
    rate: float
    epochs: int
    c: float | None = None  # The L2 penalty, as in the best fit; None for no penalty.
    seed: int = 0  # Decides the order of the sentences.
    picks: tuple[tuple[int, int], ...] = ()  # (step, row): that step uses this row alone.
    perceptron: bool = False

    def __post_init__(self) -> None:
        if self.batch < 0 or self.epochs < 0:
            raise ValueError("The batch size and the number of epochs cannot be negative.")
        if not (isfinite(self.rate) and self.rate >= 0):
            raise ValueError("The learning rate must be a number, 0 or more.")
        if self.c is not None and not self.c > 0:
            raise ValueError("c must be more than 0.")


class Schedule:
    """Deals the rows out into steps. Every epoch has its own shuffle."""

    def __init__(self, n_rows: int, plan: Plan) -> None:
        self.n_rows = n_rows
        self.batch = min(plan.batch or n_rows, n_rows)
        self.steps_per_epoch = -(-n_rows // self.batch)
        self.total_steps = min(self.steps_per_epoch * plan.epochs, MAX_STEPS)
        self._seed = plan.seed
        self._picks = dict(plan.picks)
        if not all(0 <= row < n_rows for row in self._picks.values()):
            raise ValueError(f"A picked row must be from 0 to {n_rows - 1}.")
        self._latest = (-1, np.arange(0))

    def rows_at(self, step: int) -> Indices:
        """The rows of the update from `step` to `step + 1`."""
        if step in self._picks:
            return np.array([self._picks[step]], dtype=np.intp)
        if self.steps_per_epoch == 1:
            return np.arange(self.n_rows)
        epoch, turn = divmod(step, self.steps_per_epoch)
        return self._order(epoch)[turn * self.batch : (turn + 1) * self.batch].copy()

    def _order(self, epoch: int) -> Indices:
        if self._latest[0] != epoch:
            # Of Python's random functions, only random() is promised never to change.
            draw = Random(self._seed * 2**32 + epoch).random
            tickets = np.array([draw() for _ in range(self.n_rows)])
            self._latest = (epoch, tickets.argsort(kind="stable"))
        return self._latest[1]
