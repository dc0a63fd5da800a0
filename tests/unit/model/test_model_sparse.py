"""Every layout of X against plain dense arithmetic."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logitlab.base.work import finish
from logitlab.model import Classifier, SparseRows, compute_scores
from logitlab.model.arrays import sorting_order
from logitlab.model.solvers import packed, sparse
from logitlab.model.solvers.layout import as_array, laying_out
from logitlab.model.solvers.sparse import DenseRows
from logitlab.model.solvers.transpose import transposing


@pytest.fixture(params=["whole", "in pieces"], autouse=True)
def _block_size(request, monkeypatch):
    if request.param == "in pieces":
        monkeypatch.setattr(sparse, "BLOCK_NUMBERS", 12)
        monkeypatch.setattr(packed, "BUNDLE_NUMBERS", 12)
        monkeypatch.setattr(packed, "SMALL_NUMBERS", 0)


def tables():
    random = np.random.default_rng(0)
    yield np.zeros((3, 4))
    yield np.zeros((3, 0))
    for scale in [1, 1, 1, 300, -0.25, 0.5] * 3:
        table = scale * random.poisson(random.uniform(0.1, 2), random.integers(5, 30, 2))
        table[[0, 2, 3, -1]] = 0  # Empty rows first, in the middle and last.
        table[:, [0, -1]] = 0
        yield table.astype(float)


def jumbled(table):
    """As the word counter gives them: float32 values, and columns in no special order."""
    random = np.random.default_rng(0)
    columns = [random.permutation(row.nonzero()[0]) for row in table]
    values = [row[used] for row, used in zip(table, columns, strict=True)]
    return SparseRows(
        np.cumsum([0, *map(len, columns)]),
        np.concatenate(columns).astype(np.int32),
        np.concatenate(values).astype(np.float32),
        table.shape[1],
    )


def dense(table):
    return DenseRows(table.astype(np.float32))


def column_sums(X, factors, **options):
    total = np.ones((X.width, factors.shape[1]))
    finish(X.adding_column_sums(factors, total, **options))
    return total - 1


@pytest.mark.parametrize("stored", [jumbled, dense])
@pytest.mark.parametrize("n_scores", [1, 3, 20])
def test_products(n_scores, stored):
    random = np.random.default_rng(1)
    for table in [*tables(), np.arange(1.0, 13).reshape(3, 4)]:
        X = stored(table)
        weights = random.normal(size=(X.width, n_scores))
        factors = random.normal(size=(len(X), n_scores))
        model = Classifier(weights, np.ones(n_scores))
        pairs = [
            (X @ weights, table @ weights),
            (finish(compute_scores(model, X)), table @ weights + 1),
            (column_sums(X, factors), table.T @ factors),
        ]
        for layout in (finish(packed.packing(X, n_scores)), finish(laying_out(X, n_scores))):
            pairs += [
                (finish(layout.times(weights)), table @ weights),
                (column_sums(layout, factors), table.T @ factors),
                (column_sums(layout, factors, squared=True), table.T**2 @ factors),
                (as_array(layout) @ weights, table @ weights),
                (as_array(layout).T @ factors, table.T @ factors),
            ]
        for result, expected in pairs:
            assert_allclose(result, expected, atol=1e-8, strict=True)


@pytest.mark.parametrize("stored", [jumbled, dense])
def test_rows_and_transposes(stored):
    for table in tables():
        X = stored(table)
        assert X.shape == table.shape
        assert_array_equal(X.to_dense(), table, strict=True)
        assert_array_equal(SparseRows(X.starts, X.columns, X.values, X.width).to_dense(), table)
        assert_array_equal(SparseRows.from_dense(table).to_dense(), table)
        assert_array_equal(finish(transposing(X)).to_dense(), table.T)
        for rows in ([], [0], [1, 1, 0, len(X) - 1], [-2]):
            assert_array_equal(X.take(rows).to_dense(), table[rows])
        columns, values = X.row(1)
        assert_array_equal(values, table[1, columns])
        assert len(columns) == X.lengths[1]
        assert np.count_nonzero(values) == np.count_nonzero(table[1])


def test_only_a_table_with_few_zeros_is_kept_whole():
    table = np.eye(5, dtype=np.float32)
    assert len(SparseRows.from_dense(table).values) == 5
    table = 1 - table
    assert np.shares_memory(SparseRows.from_dense(table).values, table)


def test_no_rows_give_no_scores():
    assert Classifier([1, 2], 0).probabilities(np.zeros((0, 2))).shape == (0, 2)


@pytest.mark.parametrize("highest", [5, 65_536, 65_537, 3_000_000])
def test_sorting_order(highest):
    keys = np.append(np.random.default_rng(2).integers(0, highest, 5000), highest - 1)
    assert_array_equal(sorting_order(keys), keys.argsort(kind="stable"))
