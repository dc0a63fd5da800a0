"""Metrics and the ROC curve, against sklearn.metrics."""

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn import metrics as oracle

from logitlab.analysis.judging.metrics import baseline, measuring, surest
from logitlab.analysis.judging.roc import roc_curve
from logitlab.base.work import finish
from logitlab.reading.table import Table


def sample(rows, n_classes, seed, *, coarse=False):
    chance = np.random.default_rng(seed)
    scores = chance.normal(0, 2, (rows, 1 if n_classes == 2 else n_classes))
    scores = scores.round() if coarse else scores
    shares = expit(np.hstack([-scores, scores])) if n_classes == 2 else softmax(scores, axis=1)
    labels = np.array([chance.choice(n_classes, p=row) for row in shares])
    return scores, shares, labels


@pytest.mark.parametrize(
    ("rows", "n_classes", "threshold"),
    [(1, 2, 0.5), (90, 2, 0.5), (90, 2, 0.2), (90, 2, 0.999), (90, 3, 0.9), (2500, 200, 0.5)],
)
def test_metrics_match_scikit_learn(rows, n_classes, threshold):
    scores, shares, labels = sample(rows, n_classes, rows)
    given = (shares[:, 1] >= threshold).astype(int) if n_classes == 2 else shares.argmax(axis=1)
    every = list(range(n_classes))
    ours = finish(measuring(scores, labels, threshold))
    assert ours.right == oracle.accuracy_score(labels, given, normalize=False)
    assert ours.log_loss == pytest.approx(oracle.log_loss(labels, shares, labels=every))
    assert (ours.confusion == oracle.confusion_matrix(labels, given, labels=every)).all()
    assert np.exp(-ours.doubts) == pytest.approx(shares[np.arange(rows), given])
    expected = oracle.precision_recall_fscore_support(
        labels, given, labels=every, zero_division=np.nan
    )
    for rate, wanted in zip((ours.precision, ours.recall), expected[:2], strict=True):
        found = [some / total if total else np.nan for some, total in map(rate, every)]
        np.testing.assert_allclose(found, wanted)


@pytest.mark.parametrize(
    ("rows", "n_classes", "coarse"),
    [(200, 2, False), (200, 2, True), (200, 4, False), (2500, 99, False)],
)
def test_roc_matches_scikit_learn(rows, n_classes, coarse):
    scores, shares, labels = sample(rows, n_classes, 1, coarse=coarse)
    for number in (0, 1):
        roc = finish(roc_curve(scores, labels, number))
        truth, share = labels == number, shares[:, number]
        false_alarms, caught, _ = oracle.roc_curve(truth, share, drop_intermediate=False)
        np.testing.assert_allclose(roc.false_alarms, false_alarms)
        np.testing.assert_allclose(roc.caught, caught)
        assert roc.area == pytest.approx(oracle.roc_auc_score(truth, share))


def test_roc_needs_both_kinds_of_sentence():
    assert finish(roc_curve(np.zeros((2, 1)), np.array([1, 1]), 1)) is None
    assert finish(roc_curve(np.zeros((2, 3)), np.array([1, 2]), 0)) is None


def test_huge_scores_keep_their_order_and_a_finite_loss():
    scores, labels = np.array([[2000.0, 0, 0], [1000.0, 0, 0]]), np.array([0, 1])
    assert finish(roc_curve(scores, labels, 0)).area == 1
    assert finish(measuring(scores, labels, 0.5)).log_loss == pytest.approx(500)


def test_ties_are_counted():
    assert finish(measuring(np.array([[0.0], [0.1]]), np.array([0, 0]), 0.5)).ties == 1
    scores = np.array([[1.0, 1, 0], [1, 0, 0]])
    assert finish(measuring(scores, np.array([0, 0]), 0.5)).ties == 1


def test_the_surest_and_the_commonest_come_first():
    scores, shares, labels = sample(400, 5, 2)
    ours = finish(measuring(scores, labels, 0.5))
    wrong = np.flatnonzero(shares.argmax(axis=1) != labels)
    assert surest(ours, wrong, 7).tolist() == sorted(wrong, key=lambda i: -shares[i].max())[:7]
    mixed_up = ours.confusion[~np.eye(5, dtype=bool)]
    assert [ours.confusion[cell] for cell in ours.confusions(6)] == sorted(mixed_up)[::-1][:6]


def test_the_baseline_is_learned_from_training_and_never_flatters(study_of):
    test = Table.of(("a", "b", "c"), ("spam", "spam", "ham"))
    even = [("x", "ham"), ("y", "spam")]
    for rows, expected in ((even, ("spam", 2)), ([*even, ("z", "ham")], ("ham", 1))):
        for classes in (("ham", "spam"), ("spam", "ham")):
            study = study_of(rows, test=test, classes=classes)
            number, right = baseline(study, study.data.test.labels)
            assert (classes[number], right) == expected
