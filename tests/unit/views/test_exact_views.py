"""The side on which each view draws a sentence is the class that it is given."""

import base64
import random

import numpy as np
import pytest
from scipy.special import expit

from logitlab.model import Classifier
from logitlab.views.kit.figure import Axis
from logitlab.views.picture.shading import FULL_OPACITY, shade
from support.samples import as_lines, made_up_rows

CASES = {
    "two words": (2, 2),
    "two words, three classes": (3, 2),
    "two classes": (2, 40),
    "three classes": (3, 40),
    "five classes": (5, 40),
}


def layers(picture, kind):
    return [layer for layer in picture["layers"] if layer["type"] == kind]


def boundary_segments(picture):
    (line,) = (k for k in layers(picture, "line") if k["width"] == 2 and k["ink"] == "ink")
    points = np.array([line["x"], line["y"]], dtype=float).T
    return np.unique(np.sort(points.reshape(-1, 3, 2)[:, :2].round(9) @ [1, 1j]), axis=0)


def is_parted(a, b, segments):
    """Whether the straight path between two places crosses the drawn line; plain geometry."""

    def turn(p, q, r):
        return np.sign(((q - p).conjugate() * (r - p)).imag)

    return any(
        turn(a, b, c) != turn(a, b, d) and turn(c, d, a) != turn(c, d, b) for c, d in segments
    )


def trained(lab, case, seed):
    n_classes, vocabulary = CASES[case]
    rng = random.Random(seed)
    lab.type(as_lines(made_up_rows(60, n_classes, seed, vocabulary)))
    lab.set("threshold", rng.choice([0.2, 0.5, 0.7])).set("c", rng.choice([0.1, 1, 30]))
    lab.set("display.focus", f"kind{rng.randrange(n_classes)}")
    if seed % 2:
        lab.do("choose_start", value="random").do("seek", value=rng.randrange(60))
    lab.score("\n".join(text for text, _ in made_up_rows(5, n_classes, seed + 99, vocabulary)))
    return lab.lab.chart


def given_classes(chart):
    """From the model's probabilities alone."""
    scores = np.array([chart.scores(point) for point in range(len(chart.positions))])
    if chart.study.is_binary:
        return (1 / (1 + np.exp(-scores[:, 0])) >= chart.study.experiment.threshold).astype(int)
    return scores.argmax(axis=1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("case", CASES)
def test_the_line_parts_two_sentences_exactly_when_their_classes_differ(lab, case, seed):
    chart = trained(lab, case, seed)
    picture, given = lab.picture(), given_classes(chart)
    sides = given == chart.view.focus if case == "five classes" else given
    places, segments = chart.positions @ [1, 1j], boundary_segments(picture)
    for a in range(0, len(places), 3):
        for b in range(a):
            assert is_parted(places[a], places[b], segments) == (sides[a] != sides[b])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("case", CASES)
def test_every_sentence_is_drawn_inside_the_axes_and_wrong_ones_are_ringed(lab, case, seed):
    chart = trained(lab, case, seed)
    picture = lab.picture()
    points = layers(picture, "points")
    drawn = [p for k in points if k["shape"] for p in zip(k["x"], k["y"], strict=True)]
    assert sorted(drawn) == sorted(map(tuple, chart.positions[:60].tolist()))
    for name, values in zip("xy", chart.positions.T, strict=True):
        assert picture[name]["low"] < values.min() <= values.max() < picture[name]["high"]
    (rings,) = (k for k in points if k["hollow"] and not k["shape"])
    assert len(rings["x"]) == (given_classes(chart)[:60] != chart.labels).sum()


@pytest.mark.parametrize("case", list(CASES)[:4])
def test_the_shading_under_a_sentence_is_its_probability(lab, case):
    chart = trained(lab, case, seed=2)
    lab.set("c", 1)
    chart, (shading,) = lab.lab.chart, layers(lab.picture(), "shading")
    rows, columns, n_classes = shading["rows"], shading["columns"], len(chart.study.classes)
    alpha = np.frombuffer(base64.b64decode(shading["rgba"]), np.uint8)[3::4].reshape(rows, columns)
    top = chart.study.classifier.probabilities(chart.study.data.train.features).max(axis=1)
    for (x, y), probability in zip(chart.positions, top, strict=False):
        row = int((chart.y.high - y) / chart.y.span * rows)
        column = int((x - chart.x.low) / chart.x.span * columns)
        expected = (probability - 1 / n_classes) / (1 - 1 / n_classes)
        assert alpha[row, column] / 255 / 0.42 == pytest.approx(expected, abs=0.06)


def test_sentences_on_one_spot_are_counted(lab):
    lab.type("a: hi\na: hi\na: hi\nb: ho\nb: hi ho\na: hi ho")
    words = [layer["text"] for layer in layers(lab.picture(), "text")]
    assert {"×3", "1 a, 1 b"} <= set(words)


def test_a_crowd_is_thinned_without_losing_any_region(lab):
    lab.type(as_lines(made_up_rows(6000, 2)))
    chart, picture = lab.lab.chart, lab.picture()
    drawn = np.concatenate(
        [np.array([k["x"], k["y"]]).T for k in layers(picture, "points") if k["shape"]]
    )
    assert len(drawn) < 4000
    gaps = np.abs((chart.positions[::20] @ [1, 1j])[:, None] - drawn @ [1, 1j]).min(axis=1)
    assert gaps.max() < chart.x.span / 45


@pytest.mark.parametrize("size", [0.01, 1, 50, 1e12])
def test_the_sigmoids_shading_is_its_probability_to_the_last_level(size):
    field, unit = Classifier([size, -2 * size], 0.3 * size), Axis("", 0, 1)
    shading = shade(field, ["#000000", "#ffffff"], unit, unit)
    cells = np.frombuffer(shading.rgba, np.uint8).reshape(shading.rows, shading.columns, 4)
    down, across = (np.arange(0.5, count) / count for count in cells.shape[:2])
    p = expit(size * (across - 2 * (1 - down[:, None]) + 0.3))
    assert np.abs(cells[..., 3] - 255 * FULL_OPACITY * np.abs(2 * p - 1)).max() < 0.6
    assert np.abs(cells[..., 0] - 255 * p**16 / (p**16 + (1 - p) ** 16)).max() < 1.6
