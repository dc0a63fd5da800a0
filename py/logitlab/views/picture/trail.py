"""What descent leaves in the main picture: the last step's sentence, its push, and the past."""

import math

import numpy as np

from logitlab.analysis.study import Stepping
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, named
from logitlab.model import Classifier, Matrix, SparseRows
from logitlab.views.kit import palette
from logitlab.views.kit.figure import Layer, Line, Points
from logitlab.views.picture.chart import Chart
from logitlab.views.picture.markers import marker_radius
from logitlab.views.picture.plane import Segment, boundary

HIGHLIGHT = "#e5b800"
_PAST_STEPS = 12
_TRAILED_POINTS = 40
_MARKED_POINTS = 64


def pen(segments: list[Segment]) -> tuple[list[float | None], list[float | None]]:
    """Separate pieces of line as the x and y of one `Line`."""
    x = [value for start, end in segments for value in (start[0], end[0], None)]
    y = [value for start, end in segments for value in (start[1], end[1], None)]
    return x, y


def past_steps(step: int) -> list[int]:
    """Up to a dozen earlier steps. They lie on a lattice, so most are the same as last frame's."""
    stride = 2 ** max(0, math.ceil(math.log2(max(step, 1) / _PAST_STEPS)))
    return list(range(0, step, stride))


def trail_layers(chart: Chart, stepping: Stepping, memo: Memo) -> Work[list[Layer]]:
    """Earlier boundaries where the line moves; elsewhere, the paths of some of the points."""
    if chart.view.kind == "curve":  # a dozen of those would only be a tangle
        return []
    train = chart.study.data.train
    rows = np.arange(0, len(train), math.ceil(len(train) / _TRAILED_POINTS))
    features = memo.keep("trailed", (train,), lambda: train.features.take(rows))
    seen: dict[int, Matrix] = memo.keep("trail", (stepping.descent, chart.view), dict)
    steps = past_steps(stepping.step)
    for step in seen.keys() - steps:
        del seen[step]
    for step in steps:
        if step not in seen:
            seen[step] = yield from named(
                say("Drawing"), _snapshot(chart, stepping, step, features)
            )
    if chart.view.kind == "counts":
        past = [Classifier(seen[step][:2], seen[step][2]) for step in steps]
        return _earlier_boundaries(chart, past + ([stepping.before] if stepping.before else []))
    gap = np.full((len(rows), 2), np.nan)  # NaN is written as null, which lifts the pen
    paths = np.stack([*(seen[step] for step in steps), chart.positions[rows], gap], axis=1)
    layers: list[Layer] = []
    for number in sorted(set(train.labels[rows].tolist())):
        x, y = paths[train.labels[rows] == number].reshape(-1, 2).T.tolist()
        layers.append(Line(x, y, palette.colour(chart.study.marks[number]), 1, 0.5))
    return layers


def marks_rows(stepping: Stepping) -> bool:
    """Whether this run's steps use few enough sentences for a halo to single them out."""
    plan, size = stepping.descent.plan, len(stepping.descent.labels)
    return bool(plan.picks) or 0 < plan.batch <= min(_MARKED_POINTS, size - 1)


def step_layers(chart: Chart, stepping: Stepping) -> list[Layer]:
    """A halo on each sentence that the last step used, and the push that it gave the line."""
    if stepping.rows is None or stepping.before is None:
        return []
    if not marks_rows(stepping) or len(stepping.rows) > _MARKED_POINTS:
        return []
    x, y = chart.positions[stepping.rows].T.tolist()
    halo = Points(x, y, HIGHLIGHT, radius=marker_radius(chart) + 9, opacity=0.6)
    if chart.view.kind != "counts" or not chart.study.is_binary or len(x) > 1:
        return [halo]
    return [halo, *_push(chart, stepping.before, int(stepping.rows[0]))]


def _snapshot(chart: Chart, stepping: Stepping, step: int, features: SparseRows) -> Work[Matrix]:
    classifier = yield from stepping.descent.seek(step)
    if chart.view.kind == "counts":
        return np.vstack([classifier.weights, classifier.bias])
    return (yield from chart.view.place(classifier, features))


def _earlier_boundaries(chart: Chart, past: list[Classifier]) -> list[Layer]:
    threshold = chart.study.experiment.threshold
    return [
        Line(
            *pen(boundary(classifier, threshold, chart.x, chart.y)),
            width=1,
            opacity=0.12 + 0.28 * (age + 1) / len(past),
        )
        for age, classifier in enumerate(past)
    ]


def _push(chart: Chart, before: Classifier, row: int) -> list[Layer]:
    """From the old line, square to it: toward a sentence that was wrong, away from a right one."""
    old_line = boundary(before, chart.study.experiment.threshold, chart.x, chart.y)
    if not old_line or old_line[0][0] == old_line[0][1]:
        return []
    units = chart.units  # "nearest" and "square" are as seen on screen
    (start, end), point = np.array(old_line[0]) / units, chart.positions[row] / units
    # The place on the line nearest the sentence, kept inside the picture.
    along = (point - start) @ (end - start) / math.dist(start, end) ** 2
    foot = start + min(max(along, 0.05), 0.95) * (end - start)
    normal = before.weights[:, 0] * units
    normal /= math.hypot(*normal)
    # The update grows the sentence's own side, so the line heads into the other class's.
    tip = foot + (-normal if chart.labels[row] == 1 else normal) * 0.13
    tether_x, tether_y = (np.array([point, foot]) * units).T.tolist()
    arrow_x, arrow_y = (np.array([foot, tip]) * units).T.tolist()
    return [Line(tether_x, tether_y, HIGHLIGHT, 2), Line(arrow_x, arrow_y, width=2.5, arrow=True)]
