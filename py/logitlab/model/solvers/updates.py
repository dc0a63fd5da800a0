"""One step of descent: by the tricks of `logistic.py`, or a fast version for large data.

The size of the data alone chooses between them, so a step does the same arithmetic however it
was reached.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import exp
from operator import add
from struct import Struct

import numpy as np

from logitlab.base.work import Work
from logitlab.model import logistic
from logitlab.model.arrays import Indices, Matrix, Vector
from logitlab.model.logistic import Classifier

from .layout import Layout, as_array, laying_out
from .plan import Plan
from .sparse import BLOCK_NUMBERS, SparseRows

# A trick touches every weight, and a run has a step for every row in every epoch.
TRICK_ROWS = 500
TRICK_WEIGHTS = 5_000

WEIGHT_LIMIT = 1e12  # Weights that blow up are held here.
ROWS_KEPT = 2_000

# A row's columns, its counts lying and upright, room for its weights as a matrix and as items,
# its label and its learning rate.
Unpacked = tuple[Indices, Vector, Matrix, Matrix, Vector, int, float]


@dataclass
class State:
    """The weights are scale * unscaled, so the penalty can shrink them all with one product."""

    step: int
    unscaled: Matrix
    scale: float
    bias: list[float]  # Replaced, never changed.
    corrections: int = 0  # Counted for the perceptron only.

    def classifier(self) -> Classifier:
        return Classifier(self._weights(), self.bias)

    def shrink(self, factor: float) -> bool:
        """Multiply every weight by the factor. Says whether `unscaled` had to be made anew."""
        self.scale *= factor
        if 1e-30 < abs(self.scale) < 1e30:
            return False
        self.unscaled, self.scale = self._weights(), 1.0
        return True

    def _weights(self) -> Matrix:
        weights = self.unscaled * self.scale
        return weights.clip(-WEIGHT_LIMIT, WEIGHT_LIMIT, out=weights)


class Update:
    """Changes a state by one step, a call of a trick in `logistic.py`."""

    def __init__(
        self, X: SparseRows, labels: Indices, sample_weights: Vector, n_scores: int, plan: Plan
    ) -> None:
        self._X, self._labels, self._sample_weights = X, labels, sample_weights
        self._n_scores, self._plan = n_scores, plan
        self._decay = 0.0 if plan.c is None else plan.rate / (plan.c * len(X))
        self._layout: Layout | None = None

    def laying_out(self) -> Work[Layout]:
        """All of X, ready for many products."""
        if self._layout is None:
            self._layout = yield from laying_out(self._X, self._n_scores)
        return self._layout

    def learn_rows(self, state: State, rows: list[int]) -> None:
        """A step for each row."""
        for row in rows:
            rate = self._plan.rate * self._sample_weights.item(row)
            self._learn(state, self._dense[row], self._labels.item(row), rate)

    def learning_batch(self, state: State, rows: Indices) -> Work[None]:
        is_all = len(rows) == len(self._X)
        X = as_array((yield from self.laying_out())) if is_all else self._dense[rows]
        rates = self._plan.rate * self._sample_weights[rows, None]
        self._learn(state, X, self._labels[rows], rates)
        yield None

    @cached_property
    def _dense(self) -> Matrix:
        return self._X.to_dense()

    def _learn(self, state: State, X: Matrix, labels: Indices | int, rate: float | Matrix) -> None:
        trick = logistic.perceptron_trick if self._plan.perceptron else logistic.logistic_trick
        moved = trick(Classifier(state.unscaled, state.bias), X, labels, rate)
        weights, bias = moved.weights, moved.bias.tolist()
        if self._plan.perceptron:
            state.corrections += bias != state.bias or bool((weights != state.unscaled).any())
        if self._decay:
            weights = (weights - self._decay * state.unscaled).clip(-WEIGHT_LIMIT, WEIGHT_LIMIT)
        state.unscaled, state.bias = weights, bias


class FastUpdate(Update):
    """The same steps, done in place and touching only the words that a step uses."""

    def learn_rows(self, state: State, rows: list[int]) -> None:
        """Plain floats where they will do: a NumPy call costs more than this arithmetic."""
        known, decay, is_perceptron = self._rows, self._decay, self._plan.perceptron
        table, n_scores = np.empty((1, self._n_scores)), self._n_scores
        fill, stored = Struct(f"{n_scores}d").pack_into, _as_items(state.unscaled)
        cells = table.data
        for row in rows:
            columns, counts, upright, weights, items, label, rate = known.get(row) or self._unpack(
                row
            )
            stored.take(columns, 0, items, "clip")  # into `weights`
            sums = counts.dot(weights).tolist()
            if decay:
                sums = [state.scale * total for total in sums]
            scores = [*map(add, sums, state.bias)]
            if is_perceptron:
                pushes = (rate * logistic.perceptron_errors(np.array(scores), label)).tolist()
                state.corrections += any(pushes)
            else:
                pushes = _logistic_pushes(scores, label, rate)
            state.bias = [*map(add, state.bias, pushes)]
            if decay:
                if state.shrink(1.0 - decay):
                    stored = _as_items(state.unscaled)
                    stored.take(columns, 0, items, "clip")
                pushes = [push / state.scale for push in pushes]
            fill(cells, 0, *pushes)
            weights += upright.dot(table)
            stored.put(columns, items)

    def learning_batch(self, state: State, rows: Indices) -> Work[None]:
        X = (yield from self.laying_out()) if len(rows) == len(self._X) else self._X.take(rows)
        table = yield from X.times(state.unscaled)
        bias, labels = np.array(state.bias), self._labels[rows]
        rates = self._plan.rate / len(rows) * self._sample_weights[rows, None]
        errors = logistic.perceptron_errors if self._plan.perceptron else logistic.logistic_errors
        size = max(BLOCK_NUMBERS // self._n_scores, 1)
        for first in range(0, len(rows), size):  # Pushes take the place of the products.
            part = slice(first, first + size)
            table[part] = rates[part] * errors(table[part] * state.scale + bias, labels[part])
            yield None
        state.corrections += self._plan.perceptron and bool(table.any())
        state.bias = (bias + np.einsum("nk->k", table)).tolist()
        state.shrink(1.0 - self._decay)
        table /= state.scale
        yield from X.adding_column_sums(table, state.unscaled)

    @cached_property
    def _rows(self) -> dict[int, Unpacked]:
        return {}

    @cached_property
    def _scratch(self) -> Matrix:
        return np.empty((int(self._X.lengths.max()), self._n_scores))

    def _unpack(self, row: int) -> Unpacked:
        columns, values = self._X.row(row)
        counts = values.astype(np.float64)
        rate = self._plan.rate * self._sample_weights.item(row)
        weights, label = self._scratch[: len(columns)], self._labels.item(row)
        places, items = columns.astype(np.intp), _as_items(weights)
        unpacked = places, counts, counts[:, None], weights, items, label, rate
        if len(self._rows) < ROWS_KEPT:
            self._rows[row] = unpacked
        return unpacked


def _as_items(weights: Matrix) -> Vector:
    """The same memory with each row as one item, which NumPy copies in half the time."""
    return weights.view(f"V{8 * weights.shape[1]}")[:, 0]


def _logistic_pushes(scores: list[float], label: int, rate: float) -> list[float]:
    """rate * (y - p) for each score. Through `logistic_errors`, a seek takes 1.8 times as long."""
    if len(scores) == 1:
        return [rate * (label - 1.0 / (1.0 + exp(min(-scores[0], 700.0))))]
    top = max(scores)
    powers = [exp(score - top) for score in scores]
    share = -rate / sum(powers)
    pushes = [power * share for power in powers]
    pushes[label] += rate
    return pushes


def choose_update(
    X: SparseRows, labels: Indices, sample_weights: Vector, n_scores: int, plan: Plan
) -> Update:
    is_small = len(X) <= TRICK_ROWS and X.width * n_scores <= TRICK_WEIGHTS
    return (Update if is_small else FastUpdate)(X, labels, sample_weights, n_scores, plan)
