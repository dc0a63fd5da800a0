"""The best fit's objective as L-BFGS uses it, for dense and sparse X of any size.

A point is a (D + 1) x K matrix: the weights W, with the bias b as a last row. With Z = XW + b,

    value    = sum of log_losses(Z) + |W|^2 / (2c)
    gradient = W / c - X' logistic_errors(Z)

as in `objective` and `gradient` of `logistic.py`. Here Z is kept, so a line search needs no product
with X (a quarter fewer in all), and the work pauses between blocks of rows.
"""

import numpy as np

from logitlab.base.work import Work
from logitlab.model.arrays import Indices, Matrix, Vector, dot
from logitlab.model.logistic import log_losses, logistic_errors

from .layout import Layout
from .preconditioner import Preconditioner
from .sparse import BLOCK_NUMBERS

SHORT_ROW = 32  # NumPy sums along a shorter row more quickly when the columns are contiguous.


class Objective:
    """Stands at a point, and tries step sizes along a line from there."""

    def __init__(
        self, X: Layout, labels: Indices, sample_weights: Vector, n_scores: int, c: float
    ) -> None:
        self.X, self.labels, self.sample_weights, self.c = X, labels, sample_weights, c
        # Start from the best classifier that ignores the words.
        odds = np.log(np.bincount(labels, sample_weights))
        self.point = np.zeros((X.width + 1, n_scores))
        self.point[-1] = odds[1] - odds[0] if n_scores == 1 else odds - odds.mean()
        self._direction = np.zeros_like(self.point)
        self._scores = np.zeros((len(labels), n_scores), order="F" if n_scores < SHORT_ROW else "C")
        self._scores += self.point[-1]
        self._score_direction = np.zeros_like(self._scores)
        self._errors = np.zeros(self._scores.shape)  # Weighted Y - P, at the latest step size.
        size = max(BLOCK_NUMBERS // n_scores // 4, 1)
        self._blocks = [slice(first, first + size) for first in range(0, len(labels), size)]

    def set_direction(self, direction: Matrix) -> Work[None]:
        self._direction = direction
        self._score_direction[:] = yield from self.X.times(direction[:-1])
        self._score_direction += direction[-1]

    def value_and_slope(self, step_size: float) -> Work[tuple[float, float]]:
        """The value at point + step_size * direction, and the slope there along the line."""
        weights = self.point[:-1] + step_size * self._direction[:-1]
        value = dot(weights, weights) / (2 * self.c)
        slope = dot(weights, self._direction[:-1]) / self.c
        yield None
        for rows in self._blocks:
            labels, sample_weights = self.labels[rows], self.sample_weights[rows]
            change = self._score_direction[rows]
            scores = self._scores[rows] + step_size * change
            errors = logistic_errors(scores, labels)
            if len(self._blocks) > 1 and scores.shape[1] > 1:
                value += dot(_losses_from_errors(scores, labels, errors), sample_weights)
            else:
                value += dot(log_losses(scores, labels), sample_weights)
            np.multiply(errors, sample_weights[:, None], out=self._errors[rows])
            slope -= float(np.einsum("nk,nk", self._errors[rows], change))
            yield None
        return value, slope

    def take_step(self, step_size: float) -> Work[Matrix]:
        """Move by the step size that was tried last, and give the gradient there."""
        self.point += step_size * self._direction
        for rows in self._blocks:
            self._scores[rows] += step_size * self._score_direction[rows]
            yield None
        downhill = self.point * (-1 / self.c)
        downhill[-1] = np.einsum("nk->k", self._errors)
        yield None
        yield from self.X.adding_column_sums(self._errors, downhill[:-1])
        return np.negative(downhill, out=downhill)

    def preconditioner(self, *, is_start: bool) -> Work[Preconditioner]:
        """A row adds p(1 - p) to the curvature: little once the classifier is sure of it.

        At the start the p of a row's own label is small but must pass a half, so that would be
        too little, and the first steps would leap too far.
        """
        curvatures = np.empty_like(self._errors)
        for rows in self._blocks:
            sample_weights = self.sample_weights[rows, None]
            misses = np.abs(self._errors[rows]) / sample_weights
            unweighted = (misses if is_start else misses * (1.0 - misses)) + 1e-15
            np.multiply(unweighted, sample_weights, out=curvatures[rows])
            yield None
        sums, squares = np.zeros((2, *self.point[:-1].shape))
        yield from self.X.adding_column_sums(curvatures, sums)
        yield from self.X.adding_column_sums(curvatures, squares, squared=True)
        return Preconditioner.of(np.einsum("nk->k", curvatures), sums, squares, self.c)


def _losses_from_errors(scores: Matrix, labels: Indices, errors: Matrix) -> Vector:
    """Softmax's `log_losses` without its second round of powers, which adds a sixth to a fit."""
    chances = 1.0 - errors.take(np.arange(0, errors.size, errors.shape[1]) + labels)
    losses = -np.log(np.maximum(chances, 1e-3))
    if (is_rounded := chances < 1e-3).any():
        losses[is_rounded] = log_losses(scores[is_rounded], labels[is_rounded])
    return losses
