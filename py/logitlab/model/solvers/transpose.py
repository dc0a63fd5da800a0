"""Turn "the words of each sentence" into "the sentences of each word"."""

import numpy as np

from logitlab.base.work import Work
from logitlab.model.arrays import Indices, sorting_order

from .sparse import SparseRows


def column_lengths(X: SparseRows) -> Work[Indices]:
    """How many entries each column has."""
    lengths = np.zeros(X.width, dtype=np.intp)
    for _, block in X.blocks(1):
        lengths += np.bincount(block.columns, minlength=X.width)
        yield None
    return lengths


def transposing(X: SparseRows) -> Work[SparseRows]:
    """Count each column's entries, then deal the entries into place a block at a time."""
    lengths = yield from column_lengths(X)
    starts = np.zeros(X.width + 1, dtype=np.intp)
    lengths.cumsum(out=starts[1:])

    row_numbers = np.empty(starts[-1], dtype=np.int32)
    values = np.empty(starts[-1], dtype=X.values.dtype)
    next_free = starts[:-1].copy()
    for rows, block in X.blocks(1):
        order = sorting_order(block.columns.astype(np.intp, copy=False))
        counts = np.bincount(block.columns, minlength=X.width)
        next_free += counts
        places = (next_free - counts.cumsum()).repeat(counts) + np.arange(len(order))
        row_numbers[places] = np.arange(rows.start, rows.stop).repeat(block.lengths).take(order)
        values[places] = block.values.take(order)
        yield None
    return SparseRows(starts, row_numbers, values, len(X))
