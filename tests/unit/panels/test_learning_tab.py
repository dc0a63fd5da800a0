import decimal
import math

import numpy as np
import pytest
from matplotlib.mathtext import MathTextParser
from msgspec.structs import replace
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from logitlab.analysis import perceptron
from logitlab.experiment.document import Training, Weights, Words
from logitlab.export.figures.mathtext import mathtext
from logitlab.reading.table import Table
from logitlab.views.kit.figure import Points
from logitlab.views.kit.formulas import formulas
from logitlab.views.kit.numbers import from_logarithm
from logitlab.views.panels.learning.sigmoid import sigmoid_picture
from support.panel_lab import (
    control,
    experiment_of,
    four_sentences,
    fragment_showing,
    noisy_sentences,
    printed_number,
    table_rows,
    training_counts,
)

TOTALS = "The two classifiers' totals"
TALLY = "The perceptron and the logistic classifier"


def test_every_formula_has_a_form_that_matplotlib_can_print():
    assert mathtext(formulas()["sigmoid"]) == r"p=\dfrac{1}{1+e^{-z}}"
    for formula in map(mathtext, formulas().values()):
        assert MathTextParser("path").parse(f"${formula}$").width > 0


def test_descent_is_explained_in_the_runs_own_numbers(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(2), "descent")).set("training.batch", 16)
    assert "looks at 16 rows" in lab.text("panel-descent")
    assert "40 training rows: here, 3 steps" in lab.text("panel-descent")
    labels = [lab.words(label) for label in lab.press("Step").find("label")]
    assert sum(label.startswith("Learning rate") for label in labels) == 1


@pytest.mark.parametrize(
    ("score", "smooth", "sudden"),
    [
        (3, "0.953. Its slope there is 0.045", "1. Its slope there is 0."),
        (-2, "0.119. Its slope there is 0.105", "0. Its slope there is 0."),
        (0, "0.500. Its slope there is 0.250", "1. It jumps there"),
    ],
)
def test_a_score_slid_along_the_sigmoid(open_lab, score, smooth, sudden):
    lab = open_lab(fragment_showing(four_sentences(), "sigmoid")).change("Try a score", str(score))
    assert f"The sigmoid gives {smooth}" in lab.text("panel-sigmoid")
    assert f"The step gives {sudden}" in lab.text("panel-sigmoid")


@pytest.mark.parametrize("classes", [2, 4])
def test_sentences_sit_on_the_sigmoid_at_scikit_learns_probabilities(open_lab, classes):
    lab = open_lab(fragment_showing(noisy_sentences(classes), "sigmoid", focus="kind1"))
    X, y, _ = training_counts(lab)
    expected = LogisticRegression(tol=1e-10).fit(X, y).predict_proba(X)[:, 1]
    markers = [layer for layer in sigmoid_picture(lab.study).layers if isinstance(layer, Points)]
    assert len(markers) == classes
    for number, points in enumerate(markers):
        np.testing.assert_allclose(points.y, expected[y == number], atol=2e-4)
        np.testing.assert_allclose(points.y, 1 / (1 + np.exp(-np.array(points.x))), atol=2e-4)


def plain_perceptron(X, y, classes, batches):
    """(Mistakes at the end, steps that met a mistake), from zeros at rate 1."""
    X = np.column_stack([X, np.ones(len(X))])
    weights, changes = np.zeros((X.shape[1], classes)), 0

    def answers(rows):
        scores = X[rows] @ weights
        return (scores[:, 1] >= 0).astype(int) if classes == 2 else scores.argmax(axis=1)

    for rows in batches:
        given = answers(rows)
        changes += (given != y[rows]).any()
        weights += X[rows].T @ (np.eye(classes)[y[rows]] - np.eye(classes)[given]) / len(rows)
    return (answers(slice(None)) != y).sum(), changes


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("batch", [1, 4, 0])
def test_the_perceptron_meets_the_same_sentences_in_the_same_order(open_lab, classes, batch):
    training = Training(batch=batch, rate=1, epochs=20, penalised=True, picks=((2, 7),))
    experiment = noisy_sentences(classes, 32, training=training)
    lab = open_lab(fragment_showing(experiment, "perceptron"))
    at_best_fit = table_rows(lab, TALLY)
    descent = lab.do("step").study.stepping.descent
    X, y, _ = training_counts(lab)
    for step in (17, 3, 0, descent.total_steps):
        mistakes, changes = plain_perceptron(X, y, classes, map(descent.rows_at, range(step)))
        rows = table_rows(lab.change("Updates so far", str(step)), TALLY)
        logistic = (lab.study.classifier.predict(X) != y).sum()
        assert rows[0][1:] == [f"{mistakes} of 32", f"{logistic} of 32"]
        assert rows[1][1] == f"{changes} of {step}"
    assert rows == at_best_fit


def test_a_long_run_that_nobody_asked_for_is_cut_short(open_lab, monkeypatch):
    monkeypatch.setattr(perceptron, "MAX_UNASKED_SENTENCES", 100)
    lab = open_lab(fragment_showing(noisy_sentences(2), "perceptron"))
    assert "shown after 100 steps" in lab.text("panel-perceptron")


def test_the_losses_of_the_worked_example(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "losses"))
    rows = table_rows(lab, "Each row's losses")
    assert [row[1:] for row in rows[:5]] == [
        ["0.047", "0.953", "0.907", "3.049"],
        ["0.731", "0.269", "0.072", "0.313"],
        ["0.119", "0.881", "0.776", "2.127"],
        ["0.881", "0.119", "0.014", "0.127"],
        ["", "2.222", "1.770", "5.616"],
    ]
    assert ["wrong" in row[0] for row in rows[:4]] == [True, False, True, False]
    assert "0.047 × 0.731 × 0.119 × 0.881 = 0.00364" in lab.text("panel-losses")
    assert "3.049 + 0.313 + 2.127 + 0.127 = 5.616" in lab.text("panel-losses")


def test_the_rows_of_a_long_table_add_up_to_scikit_learns_totals(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(3), "losses"))
    X, y, _ = training_counts(lab)
    chances = LogisticRegression(tol=1e-10).fit(X, y).predict_proba(X)[np.arange(len(y)), y]
    expected = [(1 - chances).sum(), ((1 - chances) ** 2).sum(), -np.log(chances).sum()]
    rows = [list(map(printed_number, r[2:])) for r in table_rows(lab, "Each row's losses")]
    np.testing.assert_allclose(rows[-2], expected, atol=0.001)
    np.testing.assert_allclose(np.sum(rows[:-2], axis=0), expected, atol=0.004)


@pytest.mark.parametrize("logarithm", [-123456.7, -1000, -20, 1000, math.log(9.999e-9)])
def test_a_number_beyond_floating_point_is_printed_from_its_logarithm(logarithm):
    leading, exponent = f"{decimal.Decimal(logarithm).exp():.2e}".split("e")
    raised = str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    assert from_logarithm(logarithm).split() == [leading, "×", f"10{raised}"]


def test_the_two_classifiers_of_the_worked_example_compared_and_swapped(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "compare")).press("Pin this classifier")
    assert {row[3] for row in table_rows(lab, TOTALS)} == {"same"}
    for word, value in (("aack", "-1"), ("beep", "1"), (None, "0")):
        lab.do("set_weight", word=word, score=0, value=value)
    totals = [("2.222", "0.926"), ("1.770", "0.231"), ("5.616", "1.067"), ("2", "0")]
    lab = open_lab(lab.address)
    assert [row[1:] for row in table_rows(lab, TOTALS)] == [[*t, "present"] for t in totals]
    assert table_rows(lab, "Rows on which they disagree") == [
        ["sad: aack aack aack beep beep", "happy wrong", "sad right"],
        ["happy: beep", "sad wrong", "happy right"],
    ]
    solid, dashed = (n for n in lab.picture("panel-compare")["layers"] if n["type"] == "line")
    assert solid["x"][:2] == pytest.approx(solid["y"][:2])
    assert dashed["x"][0] + 2 * dashed["y"][0] == pytest.approx(4)

    lab.press("Switch them round")
    assert [row[1:] for row in table_rows(lab, TOTALS)] == [[b, a, "pinned"] for a, b in totals]
    assert lab.press("Unpin").experiment.pinned is None


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("words", [Words(), Words(pairs=True)])
@pytest.mark.parametrize("has_test_file", [False, True])
def test_a_pinned_classifier_keeps_words_that_the_model_loses(
    open_lab, classes, words, has_test_file
):
    test = noisy_sentences(classes, 20, seed=1).table if has_test_file else Table()
    experiment = noisy_sentences(classes, 60, words=words, test=test)
    lab = open_lab(fragment_showing(experiment, "compare")).press("Pin this classifier")
    before = [row[2] for row in table_rows(lab, TOTALS)]
    lab.set("words.pairs", False).set("words.only", ["word1", "word2"])
    rows = table_rows(lab, TOTALS)
    assert [row[1] for row in rows] == before
    assert rows[2][3] == "pinned"
    assert "Switch them round" not in lab.text("panel-compare")


def test_softmax_of_the_worked_scores_and_a_nudge(open_lab):
    by_hand = Weights((0.0, 0.0, 0.0), {"beep": (3.0, 2.0, -1.0)})
    rows = [("a", "aack"), ("b", "beep"), ("c", "crunch")]
    experiment = experiment_of(rows, training=Training(stepwise=True, by_hand=by_hand))
    lab = open_lab(fragment_showing(experiment, "softmax")).change("Row to follow", "1")
    assert table_rows(lab, "The stages of softmax") == [
        ["a", "3.00", "20.086", "0.721", "0"],
        ["b", "2.00", "7.389", "0.265", "1"],
        ["c", "−1.00", "0.368", "0.013", "0"],
        ["Total", "", "27.842", "1.000", "1"],
    ]
    assert "Cross entropy = −ln(0.265) = 1.327" in lab.text("panel-softmax")

    lab = open_lab(lab.use(control(lab, "Nudge the score of “b”"), value="1").address)
    shares = [row[3] for row in table_rows(lab, "The stages of softmax")]
    assert shares == ["0.495", "0.495", "0.009", "1.000"]
    assert lab.experiment.training == experiment.training
    assert "= 1.327" in lab.press("Undo the nudges").text("panel-softmax")


def test_two_class_softmax_lands_on_the_sigmoid(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "softmax"))
    assert table_rows(lab, "The stages of softmax")[1][3] == "0.953"
    lab.use(control(lab, "Nudge the score of “sad”"), value="2")
    assert table_rows(lab, "The stages of softmax")[1][3] == "0.731"
    assert "sigmoid(3.00 − 2.00) = 0.731" in lab.text("panel-softmax")


def separate_chances(lab):
    X, y, _ = training_counts(lab)
    fitted = OneVsRestClassifier(LogisticRegression(C=lab.experiment.c, tol=1e-10)).fit(X, y)
    return np.column_stack([each.predict_proba(X)[:, 1] for each in fitted.estimators_])


def test_separate_sigmoids_are_scikit_learns_and_miss_one(open_lab):
    lab = open_lab(fragment_showing(replace(noisy_sentences(3), c=3.0), "softmax", sentence=5))
    chances = separate_chances(lab)
    printed = [printed_number(row[1]) for row in table_rows(lab, "Separate sigmoids")]
    np.testing.assert_allclose(printed, [*chances[5], chances[5].sum()], atol=0.0006)
    totals = chances.sum(axis=1)
    assert f"from {totals.min():.3f} to {totals.max():.3f}" in lab.text("panel-softmax")


def test_many_separate_sigmoids_wait_to_be_asked_for(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(12, 48), "softmax"))
    assert "Its own sigmoid" not in lab.text("panel-softmax")
    rows = table_rows(lab.press("Train 12 separate sigmoids and see"), "Separate sigmoids")
    *parts, total = (printed_number(row[1]) for row in rows)
    assert total == pytest.approx(separate_chances(lab)[0].sum(), abs=0.0006)
    assert sum(parts) == pytest.approx(total, abs=0.004)
