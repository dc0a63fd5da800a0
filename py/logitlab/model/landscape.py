"""The best fit's objective as a landscape to walk down: its height, slope and curvature.

A point is a (D + 1) x K matrix: the weights, with the bias as a last row.

    height = sum of log losses + |W|^2 / (2c)
    slope by W = X'(P - Y) + W / c          slope by b = column sums of P - Y
"""

from __future__ import annotations

import numpy as np

from .arrays import Indices, Matrix, dot
from .packed import Packed
from .scaling import Scaling
from .sparse import BLOCK_NUMBERS
from .work import Chore


def loss_and_slopes(scores: Matrix, labels: Indices) -> tuple[float, Matrix]:
    """The summed log loss and its slope by each score, p - y, from one set of powers."""
    if scores.shape[1] == 1:
        signs = 1.0 - 2.0 * labels[:, None]
        lead = signs * scores  # Of the wrong class.
        small = np.exp(-np.abs(lead))
        loss = np.maximum(lead, 0.0).sum() + np.log1p(small).sum()
        return float(loss), signs * np.where(lead >= 0, 1.0, small) / (1.0 + small)
    truth = (np.arange(len(labels)), labels)
    shifted = scores - scores.max(axis=1, keepdims=True)
    shares = np.exp(shifted)
    totals = np.einsum("nk->n", shares)
    shares /= totals[:, None]
    shares[truth] -= 1.0
    return float((np.log(totals) - shifted[truth]).sum()), shares


class Landscape:
    """Where the walk stands. It keeps the scores, so trying a stride needs no product with X."""

    def __init__(self, X: Packed, labels: Indices, n_scores: int, c: float) -> None:
        self.X, self.labels, self.c = X, labels, c
        # Start from the best classifier that ignores the words.
        odds = np.log(np.bincount(labels))
        self.point = np.zeros((X.width + 1, n_scores))
        self.point[-1] = odds[1] - odds[0] if n_scores == 1 else odds - odds.mean()
        self._scores = np.zeros((X.n_rows, n_scores))  # Without the bias.
        self._score_slopes = np.zeros_like(self._scores)  # P - Y at the latest stride tried.
        self._direction = np.zeros_like(self.point)
        self._score_direction = np.zeros_like(self._scores)
        size = max(BLOCK_NUMBERS // n_scores // 4, 1)
        self._blocks = [slice(first, first + size) for first in range(0, X.n_rows, size)]

    def face(self, direction: Matrix) -> Chore[None]:
        """Choose the line along which strides are tried."""
        self._direction = direction
        self._score_direction = yield from self.X.times(direction[:-1])

    def try_stride(self, stride: float) -> Chore[tuple[float, float]]:
        """The height at point + stride * direction, and the slope there along the line."""
        there = self.point + stride * self._direction
        height = dot(there[:-1], there[:-1]) / (2 * self.c)
        slope = dot(there[:-1], self._direction[:-1]) / self.c
        yield 4 * there.size
        for rows in self._blocks:
            change = self._score_direction[rows]
            scores = self._scores[rows] + stride * change + there[-1]
            loss, slopes = loss_and_slopes(scores, self.labels[rows])
            self._score_slopes[rows] = slopes
            height += loss
            slope += dot(slopes, change) + dot(np.einsum("nk->k", slopes), self._direction[-1])
            yield 30_000 + 25 * scores.size + 40 * len(scores)
        return height, slope

    def take_stride(self, stride: float) -> Chore[Matrix]:
        """Move by the stride that was tried last, and give the gradient there."""
        self.point += stride * self._direction
        bias_slope = np.zeros(self.point.shape[1])
        for rows in self._blocks:
            self._scores[rows] += stride * self._score_direction[rows]
            bias_slope += np.einsum("nk->k", self._score_slopes[rows])
            yield 3 * self._scores[rows].size
        gradient = self.point * (1 / self.c)
        yield 3 * gradient.size
        gradient[:-1] += yield from self.X.column_sums(self._score_slopes)
        gradient[-1] = bias_slope
        return gradient

    def measuring_curvature(self) -> Chore[Scaling]:
        """A row bends the landscape by p(1 - p): little once the classifier is sure of it."""
        bends = np.empty_like(self._scores)
        total = np.zeros(bends.shape[1])
        for rows in self._blocks:
            miss = np.abs(self._score_slopes[rows])
            bends[rows] = miss * (1.0 - miss) + 1e-15
            total += np.einsum("nk->k", bends[rows])
            yield 6 * miss.size
        means = (yield from self.X.column_sums(bends)) / total
        squares = yield from self.X.column_sums(bends, squared=True)
        yield 8 * squares.size
        spreads = np.maximum(squares - means * means * total, 1e-14 * squares)
        return Scaling(means, 1.0 / (spreads + 1.0 / self.c), 1.0 / total)
