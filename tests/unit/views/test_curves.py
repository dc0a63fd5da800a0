"""Products and squares: still logistic regression, and still an exact picture."""

import base64

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logitlab.views.picture.plane import boundary
from logitlab.views.picture.shading import COLUMNS, FULL_OPACITY, ROWS

PATTERNS = {
    "xor": lambda a, b: (a * b > 0).astype(int),
    "ring": lambda a, b: (a * a + b * b > 1.4).astype(int),
    "three rings": lambda a, b: np.digitize(a * a + b * b, [0.8, 2.2]),
}


def made(lab, pattern, seed):
    unit = np.random.default_rng(seed).normal(size=(45, 2))
    X, y = (unit * [3, 40] + [1, 500]).round(2), PATTERNS[pattern](*unit.T)
    lines = (f"{a},{b},{'pqr'[n]}" for (a, b), n in zip(X, y, strict=True))
    steps = (StandardScaler(), PolynomialFeatures(include_bias=False))
    reference = make_pipeline(*steps, LogisticRegression(tol=1e-10, max_iter=9999)).fit(X, y)
    return lab.type("\n".join(["across,up,label", *lines])), X, reference


def real(chart, places):
    pairs = zip(chart.view.measures, np.asarray(places).T, strict=True)
    return np.column_stack([measure.real(along) for measure, along in pairs])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_numbers_the_curve_and_the_shading_are_scikit_learns(lab, pattern, seed):
    lab, X, reference = made(lab, pattern, seed)
    assert "No straight line" in lab.text("picture")
    chart = lab.change("Add products and squares", value=True).chart
    assert "No straight line" not in lab.text("picture")
    ours = lab.study.classifier.probabilities(lab.study.data.train.features)
    assert ours == pytest.approx(reference.predict_proba(X), abs=1e-5)
    assert real(chart, chart.positions[: len(X)]) == pytest.approx(X)

    ends = [end for piece in boundary(chart.field, 0.5, chart.x, chart.y) for end in piece]
    second, first = np.sort(reference.predict_proba(real(chart, ends)))[:, -2:].T
    assert len(ends) > 200
    assert (first - second).max() < 0.02

    across = chart.x.low + (np.arange(COLUMNS) + 0.5) / COLUMNS * chart.x.span
    down = chart.y.high - (np.arange(ROWS) + 0.5) / ROWS * chart.y.span
    grid = np.dstack(np.meshgrid(across, down)).reshape(-1, 2)
    top, even = reference.predict_proba(real(chart, grid)).max(axis=1), 1 / len(ours[0])
    opacity = np.frombuffer(base64.b64decode(lab.picture()["layers"][0]["rgba"]), np.uint8)[3::4]
    assert opacity == pytest.approx(255 * FULL_OPACITY * (top - even) / (1 - even), abs=1)


def test_the_four_corners_are_learned(lab):
    lab.type("a,b,label\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no")
    assert "No straight line" in lab.text("picture")
    assert not lab.set("curved", value=True).chart.is_wrong.any()


def test_a_line_that_helps_is_not_talked_down(open_lab):
    assert "No straight line" not in open_lab("lesson=penguins").text("picture")
    rows = (f"{n}e-7,{n % 3}e-7,{'ab'[n > 6]}" for n in range(1, 10))
    assert "Try standardising" in open_lab().type("\n".join(["p,q,label", *rows])).text("picture")


@pytest.mark.parametrize("tab", ["words", "learning", "quality", "code"])
def test_every_panel_and_press_works_on_a_curve(lab, tab):
    lab = made(lab, "xor", 0)[0].set("curved", value=True).do("pin_classifier")
    folds = ["weights", "matrices", "sigmoid", "perceptron", "losses", "compare", "pulls", "folds"]
    lab.set("display.tab", tab).set("display.unfolded", [*folds, "threshold", "overfitting"])
    lab.do("step").do("click", x=0.5, y=0.5, reach=0.001).do("add_at_spot", label="p")
    assert (len(lab.experiment.table), lab.alerts()) == (46, [])


@pytest.mark.parametrize(("name", "strongest"), [("curves", {3}), ("ring", {2, 4})])
def test_the_lessons_answer_names_the_features_that_do_the_work(open_lab, name, strongest):
    lab = open_lab(f"lesson={name}")
    straight = 60 - lab.chart.is_wrong.sum()
    lab.do("set_weight", word="water", score=0, value="3")
    weights = lab.change("Add products and squares", value=True).study.classifier.weights[:, 0]
    assert set(np.argsort(-abs(weights))[: len(strongest)]) == strongest
    curved = 60 - lab.chart.is_wrong.sum()
    assert straight < 42 < 57 < curved
    assert f"gets {straight} of the 60 plants right, and the curve gets {curved}" in lab.text(
        "brief"
    )
