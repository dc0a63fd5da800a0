"""How wrong each prediction is. Scores are N x K, and each result has one number a row."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Matrix, Vector

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def log_losses(scores: Matrix, labels: ArrayLike) -> Vector:
    """-ln p, where p is the probability of the true class.

    Worked out from the scores, because p itself rounds to 0 long before its logarithm is large.
    """
    labels = np.asarray(labels, dtype=np.intp)
    if scores.shape[1] == 1:
        lead_of_wrong_class = np.where(labels == 1, -scores[:, 0], scores[:, 0])
        return np.logaddexp(0.0, lead_of_wrong_class)
    shifted = scores - scores.max(axis=1, keepdims=True)
    losses: Vector = np.log(np.exp(shifted).sum(axis=1)) - shifted[np.arange(len(labels)), labels]
    return losses


def absolute_errors(scores: Matrix, labels: ArrayLike) -> Vector:
    """|y - p|, which is 1 minus the probability of the true class."""
    return -np.expm1(-log_losses(scores, labels))


def square_errors(scores: Matrix, labels: ArrayLike) -> Vector:
    """(y - p) squared."""
    return absolute_errors(scores, labels) ** 2
