"""X laid out for hundreds of products with it and with its transpose."""

from typing import TypeAlias, cast

import numpy as np

from logitlab.base.work import Work
from logitlab.model.arrays import Matrix

from .packed import Packed, packing
from .sparse import DenseRows, SparseRows, is_mostly_filled

DENSE_NUMBERS = 10_000  # Up to here, multiplying the zeros too is quicker than avoiding them.

Layout: TypeAlias = DenseRows | Packed


def laying_out(X: SparseRows, n_scores: int) -> Work[Layout]:
    """Dense if X is small or has few zeros, else packed."""
    if isinstance(X, DenseRows):
        return X
    cells = len(X) * X.width
    if len(X.values) == cells and (X.columns.reshape(X.shape) == np.arange(X.width)).all():
        return DenseRows(X.values.reshape(X.shape))
    if cells * n_scores <= DENSE_NUMBERS or is_mostly_filled(len(X.values), cells):
        table = np.empty(X.shape)
        for rows, block in X.blocks(1):
            table[rows] = block.to_dense()
            yield None
        return DenseRows(table)
    return (yield from packing(X, n_scores))


def layout_bytes(entries: int, cells: int) -> int:
    """About the memory that `laying_out` takes. A full table is used as it is."""
    if entries == cells:
        return 0
    return 8 * cells if is_mostly_filled(entries, cells) else 14 * entries


def as_array(X: Layout) -> Matrix:
    """X as `logistic.py` wants it: something that answers `X @ W` and `X.T @ E` at once."""
    return X.to_dense() if isinstance(X, DenseRows) else cast(Matrix, X)
