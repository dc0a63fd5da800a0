"""The hill, the pulls, the kept runs and the worked formula, against plain arithmetic."""

import re

import numpy as np
import pytest
from scipy.special import expit, log_softmax
from sklearn.metrics import log_loss
from sklearn.utils.class_weight import compute_sample_weight

from logitlab.analysis.descent.hill import Slice, heights
from logitlab.base.work import finish
from logitlab.experiment.document import Training
from logitlab.views.page.curve import LOSS_INK
from logitlab.views.panels.learning.hill import contour
from logitlab.views.picture.trail import HIGHLIGHT
from logitlab.workspace.actions.training import RATE_STOPS
from support.panel_lab import (
    experiment_of,
    four_sentences,
    fragment_showing,
    noisy_sentences,
    printed_number,
    table_rows,
    training_counts,
)


def lines(picture, **having):
    found = (layer for layer in picture["layers"] if layer["type"] == "line")
    return [line for line in found if having.items() <= line.items()]


@pytest.mark.parametrize("columns", [(0, 4), (None, 1)])
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("stepwise", [False, True])
def test_the_hill_is_what_training_minimises(open_lab, classes, columns, stepwise):
    experiment = noisy_sentences(classes, 41, training=Training(stepwise, 30), c=0.5, balanced=True)
    lab = open_lab(fragment_showing(experiment, "descent"))
    (X, y, _), model, score = training_counts(lab), lab.study.classifier, classes // 2 - 1
    across, up = np.array([-3, 0.2, 800]), np.array([-1, 2.5])
    ground = finish(heights(lab.study, Slice(columns, score), across, up))
    for (i, j), height in np.ndenumerate(ground):
        W, b = model.weights.copy(), model.bias.copy()
        for column, value in zip(columns, (across[j], up[i]), strict=True):
            (b if column is None else W[column])[score] = value
        Z = X @ W + b if classes > 2 else np.hstack([np.zeros((len(X), 1)), X @ W + b])
        total = -log_softmax(Z, axis=1)[np.arange(len(y)), y] @ compute_sample_weight("balanced", y)
        assert height == pytest.approx((total + (0 if stepwise else (W**2).sum())) / len(y))


def test_a_contour_follows_its_level_all_the_way_round():
    places = np.linspace(-2, 2, 51)
    x, y = np.meshgrid(places, places)
    rim = contour(x**2 + x * y + y**2, places, places, 1.0)
    assert rim[:, 0] ** 2 + rim.prod(axis=1) + rim[:, 1] ** 2 == pytest.approx(1, abs=0.005)
    assert np.hypot(*np.diff(rim, axis=0).T).max() < 0.12
    assert rim[0].tolist() == rim[-1].tolist()


def test_the_path_is_the_one_walked_and_its_weights_can_be_chosen(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "descent"))
    walked = [lab.change("Timeline", step).study.classifier for step in range(6)]
    picture = lab.picture("panel-descent")
    (path,) = lines(picture, ink=LOSS_INK)
    assert (
        pytest.approx(np.array([model.weights[:, 0] for model in walked]))
        == np.array([path["x"], path["y"]]).T
    )
    assert "slice" in lab.text("panel-descent")
    (path,) = lines(lab.change("Weight up", "").picture("panel-descent"), ink=LOSS_INK)
    assert path["y"] == pytest.approx([model.bias.item() for model in walked])
    assert lab.change("Weight across", "").experiment.display.hill == ("", "aack")

    ring = next(layer for layer in picture["layers"] if layer.get("hollow"))
    assert ring["x"] + ring["y"] == lab.press("Best fit").study.classifier.weights[:, 0].tolist()


def test_one_word_and_a_bias_are_no_slice(open_lab):
    experiment = experiment_of([("a", "hi"), ("b", "hi hi hi")])
    lab = open_lab(fragment_showing(experiment, "descent"))
    assert lab.picture("panel-descent")["y"]["label"] == "Bias"
    assert "slice" not in lab.text("panel-descent")


def test_rates_are_kept_where_the_slider_is_let_go(open_lab):
    lab = open_lab("lesson=descent").change("Timeline", 100)
    (slow,) = lines(lab.picture("stepping"), ink=LOSS_INK)
    for rate in (0.03, 0.1, 0.5):
        lab.do("set_rate", value=RATE_STOPS.index(rate), is_final=False)
    lab.do("set_rate", value=RATE_STOPS.index(1))
    assert lab.experiment.display.kept_rates == (0.01, 1)
    for tab in (lab, open_lab(lab.link().partition("#")[2])):
        earlier, present = lines(tab.picture("stepping"), dashed=False)
        assert earlier["y"] == slow["y"] != present["y"]
    assert len(lines(lab.press("Forget the other rates").picture("stepping"), dashed=False)) == 1


@pytest.mark.parametrize(
    ("lesson", "has_halo"), [("aliens", True), ("descent", False), ("penguins", False)]
)
def test_a_halo_and_its_key_come_only_where_a_step_singles_rows_out(open_lab, lesson, has_halo):
    lab = open_lab(f"lesson={lesson}").press("Step")
    assert any(HIGHLIGHT in layer.values() for layer in lab.picture()["layers"]) == has_halo
    assert ("just learned from" in lab.text("picture")) == has_halo


def test_arrow_keys_keep_the_rates_that_the_lesson_asks_about(open_lab):
    lab = open_lab("lesson=descent")
    for stop in range(RATE_STOPS.index(0.03), RATE_STOPS.index(10) + 1):
        lab.do("set_rate", value=stop)
    assert lab.experiment.display.kept_rates == (0.01, 0.1, 1, 10)
    for rate in (0.5, 3):
        lab.do("set_rate", value=RATE_STOPS.index(rate))
    assert lab.experiment.display.kept_rates == (1, 10, 0.5, 3)


@pytest.mark.parametrize("balanced", [False, True])
def test_a_rise_towards_the_goal_is_not_blamed_on_the_rate(open_lab, balanced):
    lab = open_lab(fragment_showing(four_sentences(-3, 3, 0, balanced=balanced), "sigmoid"))
    lab.set("training.penalised", True).set("c", 0.1).set("training.batch", 0)
    (curve,) = lines(lab.change("Timeline", 30).picture("stepping"), ink=LOSS_INK)
    assert curve["y"][-1] > curve["y"][0] + 0.3
    assert "too high" not in lab.text("stepping")
    assert "too high" in lab.set("training.rate", 3).text("stepping")


def test_each_arrow_is_as_long_as_its_error_and_moves_the_line_its_way(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "sigmoid")).press("Every sentence's pull")
    chances, picture = expit([3, 1, -2, -2]), lab.picture()
    errors = [0, 1, 1, 0] - chances
    listed = [printed_number(row[-1]) for row in table_rows(lab, "Every sentence's pull")]
    assert listed == pytest.approx(errors, abs=0.0005)
    arrows = np.array(
        [np.diff([line["x"], line["y"]])[:, 0] for line in lines(picture, arrow=True)]
    )
    expected = -np.outer(sorted(errors, key=abs, reverse=True), [1, 2])
    assert arrows / np.abs(arrows).max() == pytest.approx(expected / np.abs(expected).max())
    words = {layer["text"] for layer in picture["layers"] if layer["type"] == "text"}
    assert {"1: 95%", "2: 73%", "3: 12%", "4: 12%"} <= words


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_pulls_are_drawn_in_every_view(open_lab, classes):
    lab = open_lab(fragment_showing(noisy_sentences(classes), "sigmoid")).press("Step")
    before = len(lines(lab.picture(), arrow=True))
    assert len(lines(lab.press("Every sentence's pull").picture(), arrow=True)) == before + 40


def test_before_there_is_a_line_the_pulls_still_have_a_direction(open_lab):
    lab = open_lab("lesson=penguins").do("seek", value=0).press("Every row's pull")
    arrows = np.array([[line["x"], line["y"]] for line in lines(lab.picture(), arrow=True)])
    spans = [lab.lab.chart.x.span / 1.4, lab.lab.chart.y.span]
    lengths = np.hypot(*(np.diff(arrows)[..., 0] / spans).T)
    assert lengths == pytest.approx([0.22 * 2 / 3] * 250)


def test_the_formula_has_the_sentences_numbers(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "losses"))
    assert "−0 × ln(0.953) − 1 × ln(0.047) = 3.049" in lab.text("panel-losses")
    lab.change("Row to follow", 1)
    assert "−1 × ln(0.731) − 0 × ln(0.269) = 0.313" in lab.text("panel-losses")


def test_the_product_starts_with_the_sentences_listed_above_it(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(2), "losses"))
    listed = [row[1] for row in table_rows(lab, "Each row's losses")]
    assert " × ".join(listed[:4]) in lab.text("panel-losses")


def test_the_matrices_go_on_to_the_gradient(open_lab):
    lab = open_lab(fragment_showing(four_sentences(), "matrices"))
    (X, y, _), weights = training_counts(lab), np.array([1.0, 2.0])

    def total(change):
        return log_loss(y, expit(X @ (weights + change) - 4), normalize=False)

    def column(letter):
        return [printed_number(row[1]) for row in table_rows(lab, f"Matrix {letter}")]

    assert sum(column("L")) == pytest.approx(5.615705, abs=0.002)
    assert column("Y − P") == pytest.approx(y - expit(X @ weights - 4), abs=0.005)
    slopes = [(total(nudge) - total(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(2)]
    assert column("G") == pytest.approx(slopes, abs=0.005)
    assert re.search(r"Mean log loss 1\.404\..* total is 5\.616 for 4", lab.text("stepping"))
