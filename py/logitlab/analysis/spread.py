"""The direction in which the training rows differ most, apart from their label."""

import numpy as np

from logitlab.analysis.data import Part
from logitlab.model import Classifier

_MOST_ROWS = 300
_ROUNDS = 25


def remaining_spread(train: Part) -> Classifier:
    """Its one score is the first principal component of X, without the line between two labels.

    It does not depend on the weights, so the points keep their height while the model learns.
    """
    sample = np.arange(0, len(train), -(-len(train) // _MOST_ROWS))
    X, labels = train.features.take(sample).to_dense(), train.labels[sample]
    mean = X.mean(axis=0)
    X = X - mean
    between = _unit(X[labels == 1].sum(axis=0))
    X -= np.outer(X @ between, between)
    direction = X[np.square(X).sum(axis=1).argmax()]
    for _ in range(_ROUNDS):  # power iteration
        direction = _unit((X @ direction) @ X)
    # The sign is arbitrary. This one seldom flips when a row is added.
    direction *= np.sign(direction @ X[0]) or 1
    return Classifier(direction, -mean @ direction)


def _unit(vector: np.ndarray) -> np.ndarray:
    length = float(vector @ vector) ** 0.5
    return vector / length if length > 1e-9 else np.zeros_like(vector)
