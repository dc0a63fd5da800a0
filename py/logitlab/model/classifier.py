"""A classifier is a weight for each word and a bias: Z = XW + b."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from logitlab.base.work import Work, finish

from .arrays import Indices, Matrix, Vector
from .functions import decide, probabilities
from .sparse import Features, as_sparse

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False)
class Classifier:
    """With one column (K = 1), a sigmoid classifier that scores class 1; with more, softmax."""

    weights: Matrix  # D x K
    bias: Vector  # K

    def __post_init__(self) -> None:
        # Lists will do, and so will a flat list of weights with a single bias.
        weights = np.asarray(self.weights, dtype=np.float64)
        weights = weights[:, None] if weights.ndim == 1 else weights
        bias = np.atleast_1d(np.asarray(self.bias, dtype=np.float64))
        if weights.ndim != 2 or bias.shape != weights.shape[1:]:
            raise ValueError(
                f"Expected D x K weights and K biases, not {weights.shape} and {bias.shape}."
            )
        object.__setattr__(self, "weights", weights)
        object.__setattr__(self, "bias", bias)

    @property
    def n_classes(self) -> int:
        return max(len(self.bias), 2)

    def scores(self, X: Features) -> Matrix:
        """N x K."""
        return finish(compute_scores(self, X))

    def probabilities(self, X: Features) -> Matrix:
        """N x C: each row adds up to 1."""
        return probabilities(self.scores(X))

    def predict(self, X: Features, threshold: float = 0.5) -> Indices:
        """The class that each row is given."""
        return decide(self.scores(X), threshold)


def compute_scores(classifier: Classifier, X: Features) -> Work[Matrix]:
    """XW + b, pausing between blocks of rows."""
    X = as_sparse(X)
    scores = np.empty((len(X), len(classifier.bias)))
    for rows, block in X.blocks(len(classifier.bias)):
        if rows.start:
            yield rows.start / len(X)
        scores[rows] = block @ classifier.weights + classifier.bias
    return scores


def count_scores(n_classes: int) -> int:
    """K: two classes need one score between them, more need one each."""
    if n_classes < 2:
        raise ValueError("A classifier needs at least two classes.")
    return 1 if n_classes == 2 else n_classes


def as_labels(labels: ArrayLike, n_rows: int, n_classes: int) -> Indices:
    """Check that there is one class number for each row."""
    given = np.asarray(labels)
    if n_rows == 0:
        raise ValueError("There are no rows to learn from.")
    if given.shape != (n_rows,):
        raise ValueError(f"Expected one label for each of {n_rows} rows, not shape {given.shape}.")
    if (
        given.dtype.kind not in "biuf"
        or not ((given >= 0) & (given < n_classes) & (given == given.astype(np.intp))).all()
    ):
        raise ValueError(f"Labels must be whole numbers from 0 to {n_classes - 1}.")
    return given.astype(np.intp)
