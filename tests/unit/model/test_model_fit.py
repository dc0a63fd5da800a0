"""The best fit against scikit-learn."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_matrix
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression

from logitlab.base.work import finish
from logitlab.model import (
    Classifier,
    SparseRows,
    balanced_weights,
    best_fit,
    fit_bytes,
    fitting,
    gradient,
    objective,
)
from logitlab.model.solvers import fit
from logitlab.model.solvers import objective as solver
from logitlab.model.solvers.layout import laying_out

# scikit-learn's line search complains once it has reached the limit of rounding.
pytestmark = pytest.mark.filterwarnings(
    "error::RuntimeWarning", "ignore:The line search algorithm", "ignore:Line Search failed"
)

EIGHT = [[1, 0], [0, 2], [1, 1], [1, 2], [1, 3], [2, 2], [3, 2], [2, 3]]
EIGHT_LABELS = [0, 0, 0, 0, 1, 1, 1, 1]


def wordlike_counts(n_rows, width, n_classes, length=10):
    """A few common words and many rare ones, with a third of them hinting at the class."""
    random = np.random.default_rng(0)
    labels = random.integers(0, n_classes, n_rows)
    rows = np.arange(n_rows).repeat(random.poisson(length, n_rows))
    words = (width ** random.random(len(rows))).astype(int)
    words += (random.random(len(rows)) < 0.3) * labels[rows] * 7
    return csr_matrix((np.ones(len(rows)), (rows, words % width)), (n_rows, width)), labels


def sentence_vectors(n_rows, n_classes):
    """Of length 4, sharing a mean, and with most of their spread in a few directions."""
    draw = np.random.default_rng(0)
    labels = np.arange(n_rows) % n_classes
    hidden = draw.normal(size=(n_rows, 384)) + 0.4 * draw.normal(size=(n_classes, 384))[labels]
    table = (hidden + 0.5) / np.arange(4, 388) @ draw.normal(size=(384, 384))
    return (4 * table / np.linalg.norm(table, axis=1, keepdims=True)).astype(np.float32), labels


def ours(matrix):
    values = matrix.data.astype(np.float32)
    return SparseRows(matrix.indptr.astype(np.intp), matrix.indices, values, matrix.shape[1])


def converged(X, labels, c, tol=1e-12):
    return LogisticRegression(C=c, solver="newton-cg", tol=tol, max_iter=500).fit(X, labels)


def assert_no_worse_than_the_default_fit(matrix, labels, c):
    X = ours(matrix)
    theirs = LogisticRegression(C=c, max_iter=1000).fit(matrix, labels)
    their_objective = objective(Classifier(theirs.coef_.T, theirs.intercept_), X, labels, c)
    assert objective(best_fit(X, labels, c), X, labels, c) <= 1.001 * their_objective


def test_eight_sentences():
    model = best_fit(EIGHT, EIGHT_LABELS)
    assert_allclose(model.weights[:, 0], [1.00458, 0.93718], atol=5e-6)
    assert_allclose(model.bias, [-3.1601], atol=5e-5)


def test_the_objective_penalises_weights_and_not_the_bias():
    X, labels = [[3, 2], [1, 2], [0, 1], [2, 0]], [0, 1, 1, 0]
    assert objective(Classifier([1, 2], -4), X, labels, 2) == pytest.approx(5.615705 + 5 / 4)


@pytest.mark.parametrize("c", [0.001, 1, 1000])
@pytest.mark.parametrize(("n_rows", "n_classes"), [(12, 2), (200, 2), (200, 3), (1000, 7)])
def test_classroom_probabilities_match_on_new_sentences_too(n_rows, n_classes, c):
    matrix, labels = wordlike_counts(2 * n_rows, 600, n_classes)
    model = best_fit(ours(matrix[:n_rows]), labels[:n_rows], c)
    expected = converged(matrix[:n_rows], labels[:n_rows], c).predict_proba(matrix)
    assert_allclose(model.probabilities(ours(matrix)), expected, atol=1e-6, rtol=0)


def test_ten_digits():
    X, labels = load_digits(return_X_y=True)
    model, theirs = best_fit(X / 16, labels), converged(X / 16, labels, 1)
    assert_allclose(model.probabilities(X / 16), theirs.predict_proba(X / 16), atol=1e-6, rtol=0)
    assert_allclose(model.weights, theirs.coef_.T, atol=1e-5)
    assert abs(model.bias.sum()) < 1e-9


def test_features_of_very_different_sizes():
    X, labels = load_breast_cancer(return_X_y=True)
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, labels)
    assert_allclose(best_fit(X, labels).probabilities(X), theirs.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("c", [0.01, 1, 100])
@pytest.mark.parametrize("n_classes", [2, 4])
def test_a_large_fit_is_within_a_thousandth_of_the_least(n_classes, c):
    matrix, labels = wordlike_counts(7000, 3000, n_classes)
    X, theirs = ours(matrix), converged(matrix, labels, c, tol=1e-8)  # the least, to 12 digits
    least = objective(Classifier(theirs.coef_.T, theirs.intercept_), X, labels, c)
    assert objective(best_fit(X, labels, c), X, labels, c) == pytest.approx(least, rel=1e-3)


@pytest.mark.parametrize(
    ("name", "text", "label"), [("snips", "utterance", "intent"), ("banking77", "text", "category")]
)
def test_public_data(data_folder, name, text, label):
    table = pd.read_csv(data_folder / name / "train.csv")
    labels = pd.factorize(table[label])[0]
    assert_no_worse_than_the_default_fit(CountVectorizer().fit_transform(table[text]), labels, 1)


@pytest.mark.parametrize(("n_classes", "n_scores"), [(2, 1), (3, 3)])
def test_the_gradient_matches_finite_differences(n_classes, n_scores):
    draw = np.random.default_rng(1)
    X, point = draw.normal(size=(30, 8)), draw.normal(size=(9, n_scores))
    rest = (X, np.arange(30) % n_classes, 0.7, draw.uniform(0.2, 3, 30))

    def value_near(nudge):
        return objective(Classifier((point + nudge)[:-1], (point + nudge)[-1]), *rest)

    nudges = 1e-6 * np.eye(point.size).reshape(-1, *point.shape)
    differences = [(value_near(nudge) - value_near(-nudge)) / 2e-6 for nudge in nudges]
    slopes = np.vstack(gradient(Classifier(point[:-1], point[-1]), *rest))
    assert_allclose(slopes.ravel(), differences, atol=1e-6)


@pytest.mark.parametrize("block_numbers", [400, 200_000])
@pytest.mark.parametrize("step_size", [0.5, 500])
@pytest.mark.parametrize("length", [3, 400])
@pytest.mark.parametrize(("n_classes", "n_scores"), [(2, 1), (3, 3)])
def test_the_solver_sees_the_objective_and_gradient_of_logistic_py(
    n_classes, n_scores, length, step_size, block_numbers, monkeypatch
):
    monkeypatch.setattr(solver, "BLOCK_NUMBERS", block_numbers)
    draw = np.random.default_rng(1)
    matrix, labels = wordlike_counts(300, 100, n_classes, length)
    matrix.data = draw.normal(size=matrix.nnz)
    X, sample_weights = ours(matrix), draw.uniform(0.2, 3, 300)
    line = solver.Objective(finish(laying_out(X, n_scores)), labels, sample_weights, n_scores, 0.7)
    direction = draw.normal(size=(101, n_scores))
    there = line.point + step_size * direction
    arguments = (Classifier(there[:-1], there[-1]), X.to_dense(), labels, 0.7, sample_weights)
    slopes = np.vstack(gradient(*arguments))

    finish(line.set_direction(direction))
    expected = objective(*arguments), np.vdot(slopes, direction)
    assert_allclose(finish(line.value_and_slope(step_size)), expected, rtol=1e-12)
    assert_allclose(finish(line.take_step(step_size)), slopes, atol=1e-9)


@pytest.mark.parametrize(("n_rows", "n_classes"), [(20, 2), (20, 7), (231, 77), (6500, 2)])
def test_sentence_vectors_are_fitted_tightly_at_every_size(n_rows, n_classes):
    table, labels = sentence_vectors(n_rows, n_classes)
    noise = np.random.default_rng(1).uniform(-1e-5, 1e-5, table.shape).astype(np.float32)
    X, exact = SparseRows.from_dense(table), table.astype(float)
    found = best_fit(X, labels).probabilities(X)
    assert_allclose(found, converged(exact, labels, 1).predict_proba(exact), atol=1e-6, rtol=0)
    nudged = SparseRows.from_dense(table + noise)
    assert_allclose(best_fit(nudged, labels).probabilities(nudged), found, atol=5e-5, rtol=0)


@pytest.mark.parametrize(("n_numbers", "n_categories"), [(100, 0), (101, 0), (4, 6)])
def test_a_large_table_is_fitted_tightly_whatever_its_width(n_numbers, n_categories):
    draw = np.random.default_rng(0)
    numbers = draw.normal(size=(6500, n_numbers)) + 3 * draw.normal(size=(6500, 1))
    table = np.hstack([numbers, *np.eye(30)[draw.integers(30, size=(n_categories, 6500))]])
    labels = (table @ draw.normal(0, 0.2, table.shape[1]) > draw.logistic(size=6500)).astype(int)
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(table, labels)
    found = best_fit(ours(csr_matrix(table)), labels).probabilities(table)
    assert_allclose(found, theirs.predict_proba(table), atol=1e-6, rtol=0)


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("n_classes", [2, 4])
def test_balanced_classes_on_tf_idf(n_classes, is_large, monkeypatch):
    matrix, labels = wordlike_counts(600, 300, n_classes)
    kept = (labels == 0) | (np.arange(600) % 5 == 0)
    X, labels = TfidfTransformer().fit_transform(matrix[kept]).toarray(), labels[kept]
    if is_large:
        monkeypatch.setattr(fit, "CLASSROOM_ROWS", 0)
    theirs = LogisticRegression(class_weight="balanced", solver="newton-cg", tol=1e-12).fit(
        X, labels
    )
    model = best_fit(X, labels, sample_weights=balanced_weights(labels))
    assert_allclose(
        model.probabilities(X), theirs.predict_proba(X), atol=2e-3 if is_large else 1e-6
    )


@pytest.mark.parametrize("c", [0.01, 1, 1000])
@pytest.mark.parametrize("copies", [1, 20])
@pytest.mark.parametrize("n_columns", [2, 4])
def test_penguins_in_millimetres_and_grams(data_folder, n_columns, copies, c):
    columns = ["bill_length_mm", "flipper_length_mm", "body_mass_g", "bill_depth_mm"][:n_columns]
    table = pd.read_csv(data_folder / "penguins" / "penguins.csv").dropna(subset=columns)
    X = np.tile(table[columns].to_numpy(), (copies, 1))
    labels = np.tile(pd.factorize(table["species"])[0], copies)
    theirs = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-12).fit(X, labels)
    assert_allclose(best_fit(X, labels, c).probabilities(X), theirs.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize("n_rows", [500, 8000])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_related_measurements_far_from_zero(n_rows, n_classes):
    draw = np.random.default_rng(0)
    hidden = draw.normal(size=(n_rows, 6)) + 4 * draw.normal(size=(n_rows, 1))
    labels = (
        hidden @ draw.normal(size=(6, n_classes)) + draw.gumbel(size=(n_rows, n_classes))
    ).argmax(1)
    X = hidden * [0.01, 1, 30, 500, 2, 1] + [0, -40, 200, 4000, 2020, 0]
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, labels)
    assert_allclose(best_fit(X, labels).probabilities(X), theirs.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize("sample_weights", [[1], [1, 0], [1, -1], [1, np.inf]])
def test_bad_sample_weights_are_named(sample_weights):
    with pytest.raises(ValueError, match="sample weight"):
        best_fit([[1], [2]], [0, 1], 1, sample_weights)


def test_two_class_softmax_at_half_the_c_is_the_sigmoid():
    # A third class with no rows makes this a softmax fit of the other two.
    softmax = finish(fitting(EIGHT, EIGHT_LABELS, 3, c=0.5)).probabilities(EIGHT)
    assert_allclose(softmax[:, :2], best_fit(EIGHT, EIGHT_LABELS).probabilities(EIGHT), atol=1e-7)


def test_classes_with_no_rows_get_next_to_nothing():
    matrix, labels = wordlike_counts(60, 40, 3)
    model = finish(fitting(ours(matrix), np.array([0, 2, 3])[labels], 5))
    expected = converged(matrix, labels, 1).predict_proba(matrix)
    assert_allclose(model.probabilities(ours(matrix))[:, [0, 2, 3]], expected, atol=1e-6)
    assert abs(model.bias.sum()) < 1e-9


@pytest.mark.parametrize(("n_classes", "label"), [(2, 0), (2, 1), (4, 2)])
def test_a_lone_class_is_always_the_answer(n_classes, label):
    model = finish(fitting(EIGHT, [label] * 8, n_classes))
    assert_allclose(model.probabilities(EIGHT)[:, label], 1, atol=1e-7)


@pytest.mark.parametrize("X", [np.zeros((4, 0)), np.zeros((4, 2)), np.ones((4, 2))])
def test_words_that_tell_nothing_leave_the_class_shares(X):
    assert_allclose(best_fit(X, [0, 1, 1, 1]).probabilities(X), [[0.25, 0.75]] * 4)
    assert_allclose(best_fit(X, [0, 1, 2, 2]).probabilities(X), [[0.25, 0.25, 0.5]] * 4)


def test_interleaved_fits_report_progress_and_agree_to_the_bit(monkeypatch):
    monkeypatch.setattr("logitlab.base.work.PAUSE_SECONDS", 0)
    matrix, labels = wordlike_counts(2000, 900, 5)
    first, second = fitting(ours(matrix), labels, 5), fitting(ours(matrix), labels, 5)
    fractions = [next(first) for _ in range(300)]
    assert fractions == sorted(fractions)
    assert 0 < fractions[-1] < 1
    assert_array_equal(finish(second).weights, finish(first).weights)


def peak_bytes(X, labels):
    tracemalloc.start()
    best_fit(X, labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize("shape", [(8000, 30_000, 2, 150), (7000, 8000, 30, 10)])
def test_the_memory_estimate_is_safe_and_not_wild(shape):
    matrix, labels = wordlike_counts(*shape)
    X = ours(matrix)
    peak = peak_bytes(X, labels)
    assert peak < fit_bytes(len(X), matrix.nnz, X.width, shape[2]) < 2 * peak


@pytest.mark.parametrize("n_categories", [0, 30])
def test_the_memory_estimate_covers_sentence_vectors_listed_beside_a_category(n_categories):
    table, labels = sentence_vectors(5000, 2)
    categories = np.arange(5000)[:, None] % 30 == np.arange(n_categories)
    X = ours(csr_matrix(np.hstack([categories, table])))
    assert peak_bytes(X, labels) < fit_bytes(len(X), len(X.values), X.width, 2)


def test_a_fit_to_sentence_vectors_copies_none_and_pauses_often():
    table, labels = sentence_vectors(12_000, 2)
    X = SparseRows.from_dense(table)
    assert peak_bytes(X, labels) < fit_bytes(len(X), table.size, 384, 2) < table.nbytes
    # One product with 77 scores for each of these rows takes about 0.15 s in a browser.
    assert len(list(X.times(np.ones((384, 77))))) > 20


@pytest.mark.parametrize(
    ("X", "labels", "c", "cause"),
    [
        ([[1], [2]], [0], 1, "one label for each"),
        ([[1], [2]], ["sad", "happy"], 1, "whole numbers"),
        ([[1], [2]], [-1, 1], 1, "whole numbers"),
        ([[1], [2]], [0.5, 1], 1, "whole numbers"),
        ([[1], [np.nan]], [0, 1], 1, "finite"),
        (np.zeros((0, 2)), [], 1, "no rows"),
        ([[1], [2]], [0, 1], 0, "above 0"),
    ],
)
def test_bad_input_is_named(X, labels, c, cause):
    with pytest.raises(ValueError, match=cause):
        best_fit(X, labels, c)


def test_odd_little_tables_end_where_the_gradient_vanishes():
    random = np.random.default_rng(0)
    for _ in range(150):
        n_rows, width, n_classes = random.integers([5, 1, 2], [25, 12, 6])
        X = random.poisson(random.choice([0.2, 1, 30]), (n_rows, width))
        X[random.integers(n_rows)] *= random.choice([1, 2000])  # One very long sentence.
        labels = np.append(np.arange(n_classes), random.integers(0, 2, n_rows - n_classes))
        c = random.choice([0.001, 1, 1000])
        model = best_fit(X, labels, c)
        errors = (model.probabilities(X) - np.eye(n_classes)[labels])[:, -len(model.bias) :]
        assert_allclose(errors.sum(axis=0), 0, atol=1e-5)
        assert_allclose(X.T @ errors, -model.weights / c, atol=1e-5 * max(X.max(), 1))


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_a_column_far_from_zero_gets_the_weights_that_it_would_near_zero(n_classes, seed):
    rng = np.random.default_rng(seed)
    near = np.column_stack([rng.integers(-1, 2, 200), rng.normal(size=200)])
    labels = np.digitize(near.sum(axis=1) + rng.normal(size=200), [0, 1][: n_classes - 1])
    theirs = LogisticRegression(tol=1e-10, max_iter=1000).fit(near, labels)
    far = best_fit(np.add(near, [9.99e11, 0]), labels)
    assert np.abs(far.weights - theirs.coef_.T).max() < 1e-6
