"""Other measures of scores and labels, beside those that training needs."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Matrix, Vector
from .logistic import log_losses

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def step(z: ArrayLike) -> Vector:
    """The step function, which is the perceptron's answer: 1 where z >= 0, else 0."""
    return (np.asarray(z) >= 0).astype(np.float64)


def absolute_errors(scores: Matrix, labels: ArrayLike) -> Vector:
    """|y - p|, which is 1 minus the probability of the true class."""
    return -np.expm1(-log_losses(scores, labels))


def square_errors(scores: Matrix, labels: ArrayLike) -> Vector:
    """(y - p) squared."""
    return absolute_errors(scores, labels) ** 2


def balanced_weights(labels: ArrayLike) -> Vector:
    """Sample weights that give every class the same total, as class_weight="balanced" does."""
    labels = np.asarray(labels, dtype=np.intp)
    sizes = np.bincount(labels)
    weights: Vector = len(labels) / (np.count_nonzero(sizes) * sizes[labels])
    return weights


def log_odds(scores: Matrix, number: int) -> Vector:
    """The logit of one class's probability, which stays exact where that rounds to 0 or 1."""
    if scores.shape[1] == 1:
        return scores[:, 0] if number == 1 else -scores[:, 0]
    others: Vector = np.logaddexp.reduce(np.delete(scores, number, axis=1), axis=1)
    return scores[:, number] - others
