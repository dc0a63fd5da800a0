"""The functions that turn scores into probabilities and answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Indices, Matrix, Vector

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def step(z: ArrayLike) -> Vector:
    """The perceptron's answer: 1 where z >= 0, else 0."""
    return (np.asarray(z) >= 0).astype(np.float64)


def sigmoid(z: ArrayLike) -> Vector:
    """1 / (1 + e^-z): any score becomes a probability."""
    z = np.asarray(z, dtype=np.float64)
    # e^1000 overflows, so for negative z use the equal form e^z / (1 + e^z).
    small = np.exp(-np.abs(z))
    result: Vector = np.where(z >= 0, 1.0, small) / (1.0 + small)
    return result


def logit(p: ArrayLike) -> Vector:
    """ln(p / (1 - p)): the score whose sigmoid is p. It is infinite at 0 and 1."""
    p = np.asarray(p, dtype=np.float64)
    with np.errstate(divide="ignore"):
        score: Vector = np.log(p / (1.0 - p))
    return score


def softmax(scores: ArrayLike) -> Matrix:
    """e^z / (sum of e^z) along the last axis: scores become shares of 1."""
    scores = np.asarray(scores, dtype=np.float64)
    # A common shift changes no share, and this one keeps every power at or below 1.
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Matrix = powers / powers.sum(axis=-1, keepdims=True)
    return shares


def one_hot(labels: ArrayLike, n_classes: int) -> Matrix:
    """N x C: each row has a 1 in its label's column and 0 elsewhere."""
    marks: Matrix = (np.asarray(labels)[..., None] == np.arange(n_classes)).astype(np.float64)
    return marks


def probabilities(scores: Matrix) -> Matrix:
    """N x K scores -> N x C probabilities. A single score belongs to class 1."""
    if scores.shape[-1] == 1:
        return sigmoid(np.concatenate([-scores, scores], axis=-1))
    return softmax(scores)


def decide(scores: Matrix, threshold: float = 0.5) -> Indices:
    """The class that each row is given. The threshold applies to a single score only."""
    if scores.shape[-1] == 1:
        return (scores[..., 0] >= logit(threshold)).astype(np.intp)
    winners: Indices = scores.argmax(axis=-1)
    return winners
