"""A matrix that stores only the entries that are not zero."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from logitlab.base.work import Work
from logitlab.model.arrays import Indices, Matrix
from logitlab.model.logistic import Classifier

from .chores import Chore

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# Products go a block of rows at a time, so that their scratch arrays stay small.
BLOCK_NUMBERS = 200_000


@dataclass(frozen=True, eq=False)
class SparseRows:
    """Row i has `values[starts[i]:starts[i + 1]]` in the same stretch of `columns`.

    A row may be empty, and names its columns in any order, each at most once.
    """

    starts: Indices
    columns: NDArray[np.int32]
    values: NDArray[Any]
    width: int

    @classmethod
    def from_dense(cls, table: Matrix) -> SparseRows:
        rows, columns = np.nonzero(table)
        starts = np.searchsorted(rows, np.arange(len(table) + 1))
        return cls(starts, columns.astype(np.int32), table[rows, columns], table.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.width

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Indices:
        """How many entries each row has."""
        return self.starts[1:] - self.starts[:-1]

    def row(self, i: int) -> tuple[NDArray[np.int32], NDArray[Any]]:
        """The columns and values of one row."""
        entries = slice(self.starts[i], self.starts[i + 1])
        return self.columns[entries], self.values[entries]

    def take(self, rows: ArrayLike) -> SparseRows:
        """A copy of the given rows, in the given order."""
        rows = np.asarray(rows, dtype=np.intp)
        old_starts = self.starts[:-1][rows]
        lengths = self.starts[1:][rows] - old_starts
        starts = np.zeros(len(rows) + 1, dtype=np.intp)
        lengths.cumsum(out=starts[1:])
        entries = (old_starts - starts[:-1]).repeat(lengths)
        entries += np.arange(len(entries))
        return SparseRows(starts, self.columns.take(entries), self.values.take(entries), self.width)

    def to_dense(self) -> Matrix:
        table = np.zeros(self.shape)
        table[np.arange(len(self)).repeat(self.lengths), self.columns] = self.values
        return table

    def blocks(self, n_scores: int) -> Iterator[tuple[slice, SparseRows]]:
        """Runs of rows, each quick to multiply by a matrix of `n_scores` columns."""
        size = max(BLOCK_NUMBERS // n_scores, 1)
        if len(self.columns) + len(self) <= size:
            yield slice(0, len(self)), self
            return
        cost = self.starts + np.arange(len(self.starts))  # An empty row costs something too.
        first = 0
        while first < len(self):
            end = max(int(cost.searchsorted(cost[first] + size, "right")) - 1, first + 1)
            entries = slice(self.starts[first], self.starts[end])
            starts = self.starts[first : end + 1] - entries.start
            block = SparseRows(starts, self.columns[entries], self.values[entries], self.width)
            yield slice(first, end), block
            first = end

    def __matmul__(self, weights: Matrix) -> Matrix:
        """N x D times D x K."""
        if weights.ndim != 2 or len(weights) != self.width:
            raise ValueError(f"Expected weights of shape {self.width} x K, not {weights.shape}.")
        product = np.zeros((len(self), weights.shape[1]))
        for rows, block in self.blocks(weights.shape[1]):
            terms = weights.take(block.columns, axis=0) * block.values[:, None]
            filled = block.lengths.nonzero()[0]  # reduceat is wrong for an empty row.
            product[rows][filled] = np.add.reduceat(terms, block.starts[filled], axis=0)
        return product

    def times(self, weights: Matrix) -> Chore[Matrix]:
        """The same product, reporting its cost."""
        product = np.empty((len(self), weights.shape[1]))
        for rows, block in self.blocks(weights.shape[1]):
            product[rows] = block @ weights
            yield 60_000 + len(block.columns) * (30 + 5 * weights.shape[1])
        return product

    def adding_column_sums(self, factors: Matrix, total: Matrix) -> Chore[None]:
        """Add the transpose times `factors` (N x K) to `total` (D x K, in C order)."""
        n_scores = factors.shape[1]
        for rows, block in self.blocks(n_scores):
            terms = factors[rows].repeat(block.lengths, axis=0) * block.values[:, None]
            places = block.columns[:, None] * n_scores + np.arange(n_scores)
            np.add.at(total.ravel(), places.ravel(), terms.ravel())
            yield 20_000 + 15 * terms.size


Features: TypeAlias = SparseRows | np.ndarray | Sequence[Sequence[float]]


def as_sparse(features: Features) -> SparseRows:
    """Accept a plain N x D table wherever sparse rows are wanted."""
    if isinstance(features, SparseRows):
        return features
    table = np.asarray(features, dtype=np.float64)
    if table.ndim != 2:
        raise ValueError(f"Expected a table with one row a sentence, not shape {table.shape}.")
    if not np.isfinite(table).all():
        raise ValueError("Every feature must be a finite number.")
    return SparseRows.from_dense(table)


def compute_scores(classifier: Classifier, X: Features) -> Work[Matrix]:
    """XW + b, pausing between blocks of rows."""
    X = as_sparse(X)
    scores = np.empty((len(X), len(classifier.bias)))
    for rows, block in X.blocks(len(classifier.bias)):
        if rows.start:
            yield rows.start / len(X)
        scores[rows] = classifier.scores(block)
    return scores
