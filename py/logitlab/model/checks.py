"""What a caller hands in, checked and made into arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Indices, Vector

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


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


def as_sample_weights(sample_weights: ArrayLike | None, n_rows: int) -> Vector:
    """How many times each row counts: once, unless told otherwise."""
    if sample_weights is None:
        return np.ones(n_rows)
    given = np.asarray(sample_weights, dtype=np.float64)
    if given.shape != (n_rows,) or not (np.isfinite(given) & (given > 0)).all():
        raise ValueError(f"Expected a sample weight above 0 for each of {n_rows} rows.")
    return given
