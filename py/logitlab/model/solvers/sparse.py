"""X as it is stored: only the entries that are not zero, unless it has few zeros."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from logitlab.base.work import Work, finish
from logitlab.model.arrays import Indices, Matrix
from logitlab.model.logistic import Classifier

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# Products go a block of rows at a time, so that their scratch arrays stay small.
BLOCK_NUMBERS = 200_000
_HAS_BLAS = sys.platform != "emscripten"


class SparseRows:
    """Row i has `values[starts[i]:starts[i + 1]]` in the same stretch of `columns`.

    A row may be empty, and names its columns in any order, each at most once.
    """

    def __init__(
        self, starts: Indices, columns: NDArray[np.int32], values: NDArray[Any], width: int
    ) -> None:
        self.starts, self.columns, self.values, self.width = starts, columns, values, width

    @staticmethod
    def from_dense(table: NDArray[Any]) -> SparseRows:
        """A table with few zeros is kept as it is, without a copy."""
        if is_mostly_filled(int(np.count_nonzero(table)), table.size):
            return DenseRows(table)
        rows, columns = np.nonzero(table)
        starts = np.searchsorted(rows, np.arange(len(table) + 1))
        return SparseRows(starts, columns.astype(np.int32), table[rows, columns], table.shape[1])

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
        return finish(self.times(weights))

    def times(self, weights: Matrix) -> Work[Matrix]:
        """The same product, pausing between blocks."""
        if weights.ndim != 2 or len(weights) != self.width:
            raise ValueError(f"Expected weights of shape {self.width} x K, not {weights.shape}.")
        product = np.zeros((len(self), weights.shape[1]))
        for rows, block in self.blocks(weights.shape[1]):
            block._multiply(weights, product[rows])
            yield None
        return product

    def _multiply(self, weights: Matrix, product: Matrix) -> None:
        """Fill in one block's product."""
        terms = weights.take(self.columns, axis=0) * self.values[:, None]
        filled = self.lengths.nonzero()[0]  # reduceat is wrong for an empty row.
        product[filled] = np.add.reduceat(terms, self.starts[filled], axis=0)

    def adding_column_sums(self, factors: Matrix, total: Matrix) -> Work[None]:
        """Add the transpose times `factors` (N x K) to `total` (D x K, in C order)."""
        n_scores = factors.shape[1]
        for rows, block in self.blocks(n_scores):
            terms = factors[rows].repeat(block.lengths, axis=0) * block.values[:, None]
            np.add.at(total.ravel(), flat_places(block.columns, n_scores).ravel(), terms.ravel())
            yield None


class DenseRows(SparseRows):
    """Every cell is an entry, so products need no indices.

    They use einsum, which without BLAS takes half the time of `@` or less.
    """

    def __init__(self, table: NDArray[Any]) -> None:
        self.table = np.ascontiguousarray(table)
        self.values, self.width = self.table.ravel(), table.shape[1]
        self.starts = np.arange(len(table) + 1) * self.width

    @cached_property
    def columns(self) -> NDArray[np.int32]:  # type: ignore[override]
        return np.tile(np.arange(self.width, dtype=np.int32), len(self))

    def row(self, i: int) -> tuple[NDArray[np.int32], NDArray[Any]]:
        return np.arange(self.width, dtype=np.int32), self.table[i]

    def take(self, rows: ArrayLike) -> DenseRows:
        return DenseRows(self.table[np.asarray(rows, dtype=np.intp)])

    def to_dense(self) -> Matrix:
        """The table itself, if that is float64."""
        return np.asarray(self.table, dtype=np.float64)

    def blocks(self, n_scores: int) -> Iterator[tuple[slice, DenseRows]]:
        size = max(BLOCK_NUMBERS // (self.width + 1) // (n_scores // 16 + 1), 1)
        for first in range(0, len(self), size):
            rows = slice(first, min(first + size, len(self)))
            yield rows, self if len(self) <= size else DenseRows(self.table[rows])

    def _multiply(self, weights: Matrix, product: Matrix) -> None:
        np.einsum("nd,kd->nk", self.to_dense(), weights.T.copy(), out=product, optimize=self._blas)

    def adding_column_sums(
        self, factors: Matrix, total: Matrix, squared: bool = False
    ) -> Work[None]:
        for rows, block in self.blocks(factors.shape[1]):
            table = block.to_dense() ** 2 if squared else block.to_dense()
            total += np.einsum("nk,nd->kd", factors[rows], table, order="C", optimize=block._blas).T
            yield None

    @property
    def _blas(self) -> bool:
        """Whether einsum should hand a product over, which is slower for a small one."""
        return _HAS_BLAS and self.table.size > 10_000


def flat_places(rows: NDArray[Any], n_scores: int) -> Indices:
    """Where these rows of a matrix of K columns are, once it is flattened."""
    places: Indices = rows[:, None] * n_scores + np.arange(n_scores)
    return places


def is_mostly_filled(entries: int, cells: int) -> bool:
    """Whether a plain table is smaller and quicker than a list of its entries."""
    return 2 * entries > cells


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
