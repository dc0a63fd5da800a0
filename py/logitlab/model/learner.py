"""The updates of `tricks`, done in place and touching only the words that a step uses."""

from __future__ import annotations

from dataclasses import dataclass
from math import exp

import numpy as np

from .arrays import Indices, Matrix, Vector
from .classifier import Classifier
from .packed import Packed, entry_cost, packing
from .plan import Plan, Schedule
from .sparse import BLOCK_NUMBERS, SparseRows
from .tricks import logistic_errors, perceptron_errors
from .work import Chore

WEIGHT_LIMIT = 1e12  # Weights that blow up are held here.


@dataclass
class State:
    """The weights are scale * unscaled, so the penalty shrinks them all with one product."""

    step: int
    unscaled: Matrix
    scale: float
    bias: Vector

    def classifier(self) -> Classifier:
        return Classifier(self._weights(), self.bias.copy())

    def shrink(self, factor: float) -> int:
        """Multiply every weight by the factor, and give the cost of doing so."""
        self.scale *= factor
        if 1e-30 < abs(self.scale) < 1e30:
            return 0
        self.unscaled, self.scale = self._weights(), 1.0
        return 3 * self.unscaled.size

    def _weights(self) -> Matrix:
        weights = self.unscaled * self.scale
        return weights.clip(-WEIGHT_LIMIT, WEIGHT_LIMIT, out=weights)


class Learner:
    """Carries a state forward. A step does the same arithmetic however it was reached."""

    def __init__(
        self, X: SparseRows, labels: Indices, n_scores: int, plan: Plan, schedule: Schedule
    ) -> None:
        self._X, self._labels, self._n_scores = X, labels, n_scores
        self._plan, self._schedule = plan, schedule
        self._errors = perceptron_errors if plan.perceptron else logistic_errors
        self._kept = 1.0 if plan.c is None else 1.0 - plan.rate / (plan.c * len(X))
        self._packed: Packed | None = None

    @property
    def step_cost(self) -> int:
        """Roughly, for a progress bar."""
        batch = self._schedule.batch
        entries = batch * len(self._X.columns) // len(self._X)
        return (15_000 if batch == 1 else 80_000) + 3 * entry_cost(self._n_scores) * entries

    def advancing(self, origin: State, target: int) -> Chore[State]:
        """The state at a later step. The origin is left as it was."""
        state = State(origin.step, origin.unscaled.copy(), origin.scale, origin.bias.copy())
        yield state.unscaled.size
        schedule = self._schedule
        learn_one = self._learn_one_sigmoid if self._n_scores == 1 else self._learn_one_softmax
        if self._plan.perceptron:
            learn_one = self._learn_one_perceptron
        while state.step < target:
            order = yield from schedule.shuffling(state.step)
            left_in_epoch = schedule.steps_per_epoch - state.step % schedule.steps_per_epoch
            end = min(state.step + left_in_epoch, target)
            for step in range(state.step, end):
                rows = schedule.rows_in(order, step)
                if len(rows) == 1:
                    yield learn_one(state, rows.item())
                elif len(rows) == len(self._X) and not self._plan.perceptron:
                    yield from self._learning_all(state)
                else:
                    yield from self._learning_batch(state, rows)
            state.step = end
        return state

    def _learn_one_sigmoid(self, state: State, row: int) -> int:
        """Plain floats where they will do: a NumPy call costs more than this arithmetic."""
        columns, values = self._X.row(row)
        counts = values.astype(np.float64)
        weights = state.unscaled.take(columns)
        bias = state.bias.item()
        score = state.scale * float(weights.dot(counts)) + bias
        small = exp(-abs(score))
        probability = (1.0 if score >= 0 else small) / (1.0 + small)
        push = self._plan.rate * (self._labels.item(row) - probability)
        cost = state.shrink(self._kept)
        if cost:
            weights = state.unscaled.take(columns)
        state.unscaled.put(columns, weights + counts * (push / state.scale))
        state.bias[0] = bias + push
        return cost + 10_000 + 25 * len(columns)

    def _learn_one_softmax(self, state: State, row: int) -> int:
        columns, values = self._X.row(row)
        counts = values.astype(np.float64)
        weights = state.unscaled.take(columns, axis=0)
        scores = counts @ weights * state.scale + state.bias
        push = np.exp(scores - scores[scores.argmax()])
        push *= -self._plan.rate / np.add.reduce(push)
        push[self._labels.item(row)] += self._plan.rate
        cost = state.shrink(self._kept)
        if cost:
            weights = state.unscaled.take(columns, axis=0)
        state.unscaled[columns] = weights + counts[:, None] * (push / state.scale)
        state.bias += push
        return cost + 22_000 + 6 * weights.size

    def _learn_one_perceptron(self, state: State, row: int) -> int:
        columns, values = self._X.row(row)
        counts = values.astype(np.float64)[:, None]
        scores = state.bias
        if len(columns):
            # Add up in the same order as `X @ W`: near a tie, rounding decides the answer.
            terms = state.unscaled.take(columns, axis=0) * state.scale * counts
            scores = np.add.reduceat(terms, [0], axis=0)[0] + scores
        answer = scores.item() >= 0 if self._n_scores == 1 else scores.argmax()
        cost = state.shrink(self._kept)
        if answer != self._labels.item(row):
            push = self._plan.rate * perceptron_errors(scores[None], self._labels[row : row + 1])[0]
            state.unscaled[columns] += counts * (push / state.scale)
            state.bias += push
        return cost + 20_000 + 25 * len(columns) * self._n_scores

    def _learning_batch(self, state: State, rows: Indices) -> Chore[None]:
        parts = []  # All are scored before any weight moves.
        for part in self._parts(rows):
            X = self._X.take(part)
            parts.append((X, self._pushes(state, X @ state.unscaled, part, len(rows))))
            yield 60_000 + len(X.columns) * (30 + 5 * self._n_scores) + 30 * parts[-1][1].size
        yield state.shrink(self._kept)
        for X, pushes in parts:
            state.bias += pushes.sum(axis=0)
            X.add_column_sums(pushes / state.scale, state.unscaled)
            yield 20_000 + 15 * len(X.columns) * self._n_scores

    def _parts(self, rows: Indices) -> list[Indices]:
        """Split a batch that is too large to handle between two pauses."""
        entries = int((self._X.starts[rows + 1] - self._X.starts[rows]).sum())
        size = max(len(rows) * BLOCK_NUMBERS // ((entries + len(rows)) * self._n_scores), 1)
        return [rows[first : first + size] for first in range(0, len(rows), size)]

    def _learning_all(self, state: State) -> Chore[None]:
        if self._packed is None:
            self._packed = yield from packing(self._X, self._n_scores)
        table = yield from self._packed.times(state.unscaled)
        bias_push = np.zeros(self._n_scores)
        size = max(BLOCK_NUMBERS // self._n_scores, 1)
        for first in range(0, len(table), size):  # Pushes take the place of the products.
            rows = slice(first, first + size)
            table[rows] = self._pushes(state, table[rows], rows, len(table))
            bias_push += table[rows].sum(axis=0)
            yield 30_000 + 40 * table[rows].size
        weight_push = yield from self._packed.column_sums(table)
        cost = state.shrink(self._kept)
        state.unscaled += weight_push / state.scale
        state.bias += bias_push
        yield cost + 3 * weight_push.size

    def _pushes(self, state: State, products: Matrix, rows: Indices | slice, batch: int) -> Matrix:
        """Each row's part in the mean update: rate * (y - p) / batch."""
        scores = products * state.scale + state.bias
        return self._errors(scores, self._labels[rows]) * (self._plan.rate / batch)
