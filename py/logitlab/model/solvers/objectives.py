"""The best fit's objective as L-BFGS uses it: from `logistic.py`, or a fast one for large data.

A point is a (D + 1) x K matrix: the weights, with the bias as a last row.
"""

from abc import ABC, abstractmethod

import numpy as np

from logitlab.model import logistic
from logitlab.model.arrays import Indices, Matrix, Vector, dot

from .chores import Chore
from .packed import Packed
from .preconditioner import Preconditioner
from .sparse import BLOCK_NUMBERS


class Objective(ABC):
    """Stands at a point, and tries step sizes along a line from there."""

    def __init__(
        self, width: int, labels: Indices, sample_weights: Vector, n_scores: int, c: float
    ) -> None:
        self.labels, self.sample_weights, self.c = labels, sample_weights, c
        # Start from the best classifier that ignores the words.
        odds = np.log(np.bincount(labels, sample_weights))
        self.point = np.zeros((width + 1, n_scores))
        self.point[-1] = odds[1] - odds[0] if n_scores == 1 else odds - odds.mean()
        self._direction = np.zeros_like(self.point)

    def facing(self, direction: Matrix) -> Chore[None]:
        """Choose the line."""
        self._direction = direction
        yield 0

    @abstractmethod
    def trying(self, step_size: float) -> Chore[tuple[float, float]]:
        """The value at point + step_size * direction, and the slope there along the line."""

    @abstractmethod
    def moving(self, step_size: float) -> Chore[Matrix]:
        """Move by the step size that was tried last, and give the gradient there."""

    @abstractmethod
    def measuring_curvature(self, *, is_start: bool = False) -> Chore[Preconditioner]:
        """From each row's `_curvatures` at the step size that was tried last."""


class PlainObjective(Objective):
    """Every value and gradient comes from `logistic.py`."""

    def __init__(
        self, X: Matrix, labels: Indices, sample_weights: Vector, n_scores: int, c: float
    ) -> None:
        super().__init__(X.shape[1], labels, sample_weights, n_scores, c)
        self.X = X
        self._cost = 200_000 + 300 * n_scores * len(labels) + 20 * self.point.size

    def trying(self, step_size: float) -> Chore[tuple[float, float]]:
        self._tried = self.point + step_size * self._direction
        self._model = logistic.Classifier(self._tried[:-1], self._tried[-1])
        arguments = (self._model, self.X, self.labels, self.c, self.sample_weights)
        value = logistic.objective(*arguments)
        self._gradient = np.empty_like(self.point)
        self._gradient[:-1], self._gradient[-1] = logistic.gradient(*arguments)
        yield self._cost
        return value, dot(self._gradient, self._direction)

    def moving(self, step_size: float) -> Chore[Matrix]:
        self.point = self._tried
        yield 0
        return self._gradient

    def measuring_curvature(self, *, is_start: bool = False) -> Chore[Preconditioner]:
        misses = np.abs(logistic.logistic_errors(self._model.scores(self.X), self.labels))
        curvatures = _curvatures(misses, is_start) * self.sample_weights[:, None]
        sums, squares = self.X.T @ curvatures, (self.X * self.X).T @ curvatures
        yield self._cost
        return Preconditioner.of(curvatures.sum(axis=0), sums, squares, self.c)


class FastObjective(Objective):
    """Keeps the scores, so trying a step size needs no product with X, and pauses between blocks.

    Its tables are K x N: NumPy is slow along a short last axis.
    """

    def __init__(
        self, X: Packed, labels: Indices, sample_weights: Vector, n_scores: int, c: float
    ) -> None:
        super().__init__(X.width, labels, sample_weights, n_scores, c)
        self.X = X
        self._scores = np.zeros((n_scores, X.n_rows))  # Without the bias.
        self._score_direction = np.zeros_like(self._scores)
        self._slopes = np.zeros((X.n_rows, n_scores))  # Weighted P - Y, at the latest try.
        self._bias_slope = np.zeros(n_scores)
        size = max(BLOCK_NUMBERS // n_scores // 4, 1)
        self._blocks = [slice(first, first + size) for first in range(0, X.n_rows, size)]

    def facing(self, direction: Matrix) -> Chore[None]:
        self._direction = direction
        self._score_direction[:] = (yield from self.X.times(direction[:-1])).T

    def trying(self, step_size: float) -> Chore[tuple[float, float]]:
        there = self.point + step_size * self._direction
        value = dot(there[:-1], there[:-1]) / (2 * self.c)
        slope = dot(there[:-1], self._direction[:-1]) / self.c
        yield 4 * there.size
        self._bias_slope[:] = 0.0
        for rows in self._blocks:
            change = self._score_direction[:, rows]
            scores = step_size * change
            scores += self._scores[:, rows]
            scores += there[-1][:, None]
            loss, slopes = _loss_and_slopes(scores, self.labels[rows], self.sample_weights[rows])
            self._slopes[rows] = slopes.T
            self._bias_slope += slopes.sum(axis=1)
            value += loss
            slope += float(np.einsum("kn,kn", slopes, change))
            yield 30_000 + 25 * scores.size + 40 * scores.shape[1]
        return value, slope + dot(self._bias_slope, self._direction[-1])

    def moving(self, step_size: float) -> Chore[Matrix]:
        self.point += step_size * self._direction
        for rows in self._blocks:
            self._scores[:, rows] += step_size * self._score_direction[:, rows]
            yield 3 * self._slopes[rows].size
        gradient = self.point * (1 / self.c)
        yield 3 * gradient.size
        yield from self.X.adding_column_sums(self._slopes, gradient[:-1])
        gradient[-1] = self._bias_slope
        return gradient

    def measuring_curvature(self, *, is_start: bool = False) -> Chore[Preconditioner]:
        curvatures = np.empty_like(self._slopes)
        total = np.zeros(curvatures.shape[1])
        for rows in self._blocks:
            weights = self.sample_weights[rows, None]
            misses = np.abs(self._slopes[rows]) / weights
            np.multiply(_curvatures(misses, is_start), weights, out=curvatures[rows])
            total += np.einsum("nk->k", curvatures[rows])
            yield 8 * misses.size
        sums = yield from self.X.column_sums(curvatures)
        squares = yield from self.X.column_sums(curvatures, squared=True)
        yield 8 * squares.size
        return Preconditioner.of(total, sums, squares, self.c)


def _curvatures(misses: Matrix, is_start: bool) -> Matrix:
    """A row adds p(1 - p) to the curvature: little once the classifier is sure of it.

    At the start the p of a row's own label is small but must pass a half, so that would be too
    little, and the first steps would leap too far.
    """
    return (misses if is_start else misses * (1.0 - misses)) + 1e-15


def _loss_and_slopes(scores: Matrix, labels: Indices, weights: Vector) -> tuple[float, Matrix]:
    """The summed log loss and its slope by each score, from one set of powers. Uses up `scores`."""
    if len(scores) == 1:
        signs = 1.0 - 2.0 * labels
        lead = signs * scores  # Of the wrong class.
        small = np.exp(-np.abs(lead))
        loss = dot(np.maximum(lead, 0.0) + np.log1p(small), weights)
        return loss, signs * weights * np.where(lead >= 0, 1.0, small) / (1.0 + small)
    truth = labels * len(labels) + np.arange(len(labels))
    scores -= scores.max(axis=0)
    true_scores = scores.take(truth)
    shares = np.exp(scores, out=scores)
    totals = shares.sum(axis=0)
    shares *= weights / totals
    shares.put(truth, shares.take(truth) - weights)
    return dot(np.log(totals) - true_scores, weights), shares
