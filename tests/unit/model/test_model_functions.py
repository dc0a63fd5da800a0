"""The reference values, and behaviour at scores where the textbook formulas overflow."""

import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from logitlab.model import (
    Classifier,
    SparseRows,
    absolute_errors,
    best_fit,
    decide,
    log_losses,
    log_odds,
    logistic_errors,
    logistic_trick,
    logit,
    one_hot,
    perceptron_trick,
    probabilities,
    random_classifier,
    sigmoid,
    softmax,
    square_errors,
    step,
    zero_classifier,
)

pytestmark = pytest.mark.filterwarnings("error")

FOUR = [[3, 2], [1, 2], [0, 1], [2, 0]]
FOUR_LABELS = [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("weights", "bias", "happy", "totals", "wrong"),
    [
        (
            [1, 2],
            -4,
            [0.952574, 0.731059, 0.119203, 0.119203],
            [2.221516, 1.769740, 5.615705],
            [0, 2],
        ),
        ([-1, 1], 0, [0.268941, 0.731059, 0.731059, 0.119203], [0.926027, 0.231198, 1.066713], []),
    ],
)
def test_four_sentences(weights, bias, happy, totals, wrong):
    model = Classifier(weights, bias)
    scores = model.scores(FOUR)
    measures = (absolute_errors, square_errors, log_losses)
    assert model.probabilities(FOUR)[:, 1] == approx(happy, abs=5e-7)
    assert [measure(scores, FOUR_LABELS).sum() for measure in measures] == approx(totals, abs=5e-7)
    assert (model.predict(FOUR) != FOUR_LABELS).nonzero()[0].tolist() == wrong


def test_one_logistic_trick():
    model = logistic_trick(Classifier([1, 2], -4), FOUR[0], 0, rate=0.05)
    assert model.weights[:, 0] == approx([0.857114, 1.904743], abs=5e-7)
    assert model.bias == approx([-4.047629], abs=5e-7)


def test_the_perceptron_moves_only_for_a_mistake():
    model = Classifier([1, 2], -4)
    moved = perceptron_trick(model, [3, 2], 0, rate=0.5)
    assert (moved.weights[:, 0].tolist(), moved.bias.tolist()) == ([-0.5, 1], [-4.5])
    assert perceptron_trick(model, [3, 2], 1, rate=0.5).weights[:, 0].tolist() == [1, 2]
    three = perceptron_trick(zero_classifier(1, 3), [2], 2, rate=1)
    assert (three.weights.tolist(), three.bias.tolist()) == ([[-2, 0, 2]], [-1, 0, 1])


def test_small_functions():
    assert softmax([3, 2, -1]) == approx([0.721399, 0.265388, 0.013213], abs=5e-7)
    assert step([-1e-300, 0, 2]).tolist() == [0, 1, 1]
    assert one_hot([2, 0], 3).tolist() == [[0, 0, 1], [1, 0, 0]]
    assert logit([0, 0.5, 0.75, 1]) == approx([-math.inf, 0, math.log(3), math.inf])


def test_ties_and_thresholds():
    scores = np.array([[-0.1], [0.0], [1.0], [1.2]])
    assert decide(scores).tolist() == [0, 1, 1, 1]
    assert decide(scores, 0.75).tolist() == [0, 0, 0, 1]
    assert decide(scores, 0).tolist() == [1, 1, 1, 1]
    assert decide(scores, 1).tolist() == [0, 0, 0, 0]
    assert decide(np.array([[1.0, 5.0, 5.0]])).tolist() == [1]


def test_scores_of_a_thousand():
    assert sigmoid([-1000, 1000]).tolist() == [0, 1]
    assert softmax([1000, -1000, 1000]).tolist() == [0.5, 0, 0.5]
    single = np.array([[1000.0], [1000.0], [-1000.0], [-1000.0]])
    assert log_losses(single, [0, 1, 0, 1]).tolist() == [1000, 0, 0, 1000]
    assert square_errors(single, [0, 1, 0, 1]).tolist() == [1, 0, 0, 1]
    several = np.array([[1000.0, -1000.0, 0.0]] * 3)
    assert log_losses(several, [0, 1, 2]).tolist() == [0, 2000, 1000]
    assert absolute_errors(several, [0, 1, 2]).tolist() == [0, 1, 1]


def test_a_tiny_probability_keeps_its_digits():
    assert probabilities(np.array([[50.0]]))[0, 0] == approx(math.exp(-50), rel=1e-12, abs=0)


def test_two_class_softmax_is_the_sigmoid_of_the_difference():
    scores = np.random.default_rng(0).normal(0, 5, (50, 2))
    difference = scores[:, 1:] - scores[:, :1]
    labels = np.arange(50) % 2
    assert probabilities(scores) == approx(probabilities(difference))
    assert log_losses(scores, labels) == approx(log_losses(difference, labels))


def test_two_class_softmax_learns_as_the_sigmoid_at_half_the_rate():
    one, two = zero_classifier(2, 2), Classifier(np.zeros((2, 2)), np.zeros(2))
    for counts, label in zip(FOUR, FOUR_LABELS, strict=True):
        one, two = logistic_trick(one, counts, label, 0.2), logistic_trick(two, counts, label, 0.1)
    assert two.probabilities(FOUR) == approx(one.probabilities(FOUR))


@pytest.mark.parametrize("n_scores", [1, 4])
def test_the_error_is_minus_the_slope_of_the_log_loss(n_scores):
    scores = np.random.default_rng(1).normal(0, 3, (20, n_scores))
    labels = np.arange(20) % max(n_scores, 2)
    for k, nudge in enumerate(1e-6 * np.eye(n_scores)):
        slope = (log_losses(scores + nudge, labels) - log_losses(scores - nudge, labels)) / 2e-6
        assert logistic_errors(scores, labels)[:, k] == approx(-slope, abs=1e-7)


def test_random_weights_follow_the_word_and_the_seed():
    few = random_classifier(["good", "猫"], 3, seed=1)
    more = random_classifier(["猫", "new", "good"], 3, seed=1)
    assert few.weights.tolist() == more.weights[[2, 0]].tolist()
    assert few.bias.tolist() == more.bias.tolist()
    assert (few.weights != random_classifier(["good", "猫"], 3, seed=2).weights).all()


def test_random_weights_are_evenly_spread_and_unrelated():
    weights = random_classifier([f"w{i}" for i in range(4000)], 3, seed=0).weights
    assert np.histogram(weights, 4, (-1, 1))[0] == approx([3000] * 4, rel=0.06)
    assert np.corrcoef(weights.T) == approx(np.eye(3), abs=0.06)


def test_shapes_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="K biases"):
        Classifier(np.zeros((2, 3)), np.zeros(2))
    with pytest.raises(ValueError, match="3 x K"):
        Classifier([1, 2], 0).scores(SparseRows.from_dense(np.ones((1, 3))))
    with pytest.raises(ValueError, match="one row a sentence"):
        best_fit([1, 2], [0, 1])


def test_a_tie_does_not_depend_on_rounding():
    assert 0.3 - 0.1 - 0.2 < 0
    assert decide(np.array([[0.3 - 0.1 - 0.2], [-1e-9]])).tolist() == [1, 0]
    assert decide(np.array([[0, 0.3, 0.1 + 0.2]])).tolist() == [1]


def test_log_odds_outlast_the_probabilities():
    scores = np.array([[3.0, 2.0, -1.0], [1000.0, 0.0, 0.0]])
    assert log_odds(scores, 0) == approx([logit(0.721399), 1000 - math.log(2)], abs=1e-5)
    assert log_odds(np.array([[2.0]]), 0).tolist() == [-2]
