"""The settings of a descent, and which sentences each of its steps uses."""

from dataclasses import dataclass
from random import Random

import numpy as np

from logitlab.base.work import Work, finish
from logitlab.model.arrays import Indices

MAX_STEPS = 1_000_000
MAX_RATE = 1e6
MIN_C = 1e-6

SHUFFLES_KEPT = 4
SWAPS_BETWEEN_PAUSES = 10_000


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
        if not 0 <= self.rate <= MAX_RATE:
            raise ValueError(f"The learning rate must be from 0 to {MAX_RATE:,.0f}.")
        if self.c is not None and not self.c >= MIN_C:
            raise ValueError(f"c must be at least {MIN_C:f}.")


class Schedule:
    """Deals the rows out into steps. Every epoch has its own shuffle."""

    def __init__(self, n_rows: int, plan: Plan) -> None:
        self.n_rows = n_rows
        self.batch = min(plan.batch or n_rows, n_rows)
        self.steps_per_epoch = -(-n_rows // self.batch)
        self.total_steps = min(self.steps_per_epoch * plan.epochs, MAX_STEPS)
        self.picks = dict(plan.picks)
        if not all(0 <= row < n_rows for row in self.picks.values()):
            raise ValueError(f"A picked row must be from 0 to {n_rows - 1}.")
        self._seed = plan.seed
        self._orders: dict[int, Indices] = {}

    def rows_at(self, step: int) -> Indices:
        """The rows of the update from `step` to `step + 1`."""
        return self.rows_in(finish(self.shuffling(step)), step).copy()

    def rows_in(self, order: Indices, step: int) -> Indices:
        """The same, given the order of the step's epoch."""
        if step in self.picks:
            return np.array([self.picks[step]], dtype=np.intp)
        first = step % self.steps_per_epoch * self.batch
        return order[first : first + self.batch]

    def single_rows(self, order: Indices, first: int, end: int) -> list[int]:
        """The same for steps of one row each, from `first` up to `end` in one epoch."""
        place = first % self.steps_per_epoch
        dealt = order[place : place + end - first].tolist()
        return list(map(self.picks.get, range(first, end), dealt))

    def shuffling(self, step: int) -> Work[Indices]:
        """The order of the rows in the epoch that `step` belongs to."""
        if self.steps_per_epoch == 1:
            return np.arange(self.n_rows)
        epoch = step // self.steps_per_epoch
        order = self._orders.pop(epoch, None)
        if order is None:
            order = yield from _shuffling(self.n_rows, self._seed * 2**32 + epoch)
        self._orders[epoch] = order
        if len(self._orders) > SHUFFLES_KEPT:
            del self._orders[next(iter(self._orders))]
        return order


def _shuffling(n_rows: int, seed: int) -> Work[Indices]:
    """Fisher and Yates's shuffle. Python promises that random() never changes; shuffle() may."""
    draw = Random(seed).random
    order = np.arange(n_rows)
    cells = order.data  # The same memory, but quicker to use one number at a time.
    for first in range(0, n_rows, SWAPS_BETWEEN_PAUSES):
        places = range(first, min(first + SWAPS_BETWEEN_PAUSES, n_rows))
        for place in places:
            other = int(draw() * (place + 1))
            cells[place], cells[other] = cells[other], cells[place]
        yield None
    return order
