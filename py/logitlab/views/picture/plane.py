"""The exact views. In each, the scores are a linear function of the position drawn, so a
sentence's side of the boundary is its class and the shading is the model's own probability. In a
curve they are linear in the position with its products and squares.
"""

import math
from typing import Literal

import numpy as np
from msgspec import Struct

from logitlab.analysis.spread import remaining_spread
from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.features.columns import Measure, Products
from logitlab.features.combined import parts_of
from logitlab.model import Classifier, Matrix, SparseRows, compute_scores, logit
from logitlab.views.kit.figure import Axis
from logitlab.views.picture.curves import curved_boundary

Point = tuple[float, float]
Segment = tuple[Point, Point]

# Three directions 120 degrees apart: up, lower left, lower right.
SPOKES = np.array([[0.0, 1.0], [-math.sqrt(3) / 2, -0.5], [math.sqrt(3) / 2, -0.5]])
_X_MINUS_Y = np.array([[1.0], [-1.0]])


class View(Struct, frozen=True):
    """Where sentences are placed.

    counts: by their two features, which are words' counts or else `measures`. evidence: by the
    sums of their positive and negative contributions. spokes: each of three scores along its own
    direction. duel: the score of class `focus` against its best rival's. score: by the one score,
    and the largest `spread` that is left. curve: by two `measures`, whose products and squares are
    features too.
    """

    kind: Literal["counts", "evidence", "spokes", "duel", "score", "curve"]
    focus: int = 0
    measures: tuple[Measure, ...] = ()
    spread: Classifier | None = None

    @property
    def has_own_axes(self) -> bool:
        """Whether the points stay where they are, and the boundary moves."""
        return self.kind in ("counts", "curve")

    def lifted(self, places: Matrix) -> Matrix:
        """What the `field` takes for these places."""
        return np.hstack([places, Products.multiplied(places)]) if self.kind == "curve" else places

    def place(
        self, classifier: Classifier, features: SparseRows, scores: Matrix | None = None
    ) -> Work[Matrix]:
        """N x 2 positions. `scores` saves computing them again."""
        if self.has_own_axes:
            return features.to_dense()[:, :2]
        if self.kind == "evidence":
            return (yield from _pulls(classifier, features))
        if scores is None:
            scores = yield from compute_scores(classifier, features)
        if self.spread:
            return np.hstack([scores, (yield from compute_scores(self.spread, features))])
        if self.kind == "spokes":
            return np.asarray(scores @ SPOKES)
        rivals = np.delete(scores, self.focus, axis=1).max(axis=1)
        return np.column_stack([scores[:, self.focus], rivals])

    def field(self, classifier: Classifier) -> Classifier:
        """The classifier of positions that agrees with `classifier` on every sentence.

        In a duel its one score is the focus class's lead over the best rival.
        """
        if self.has_own_axes:
            return classifier
        if self.kind == "score":
            return Classifier([1, 0], 0)
        if self.kind == "spokes":
            # Softmax ignores a shift of all three scores, which is all that the position loses.
            return Classifier(SPOKES.T * 2 / 3, np.zeros(3))
        return Classifier(_X_MINUS_Y, classifier.bias if self.kind == "evidence" else np.zeros(1))


def _pulls(classifier: Classifier, features: SparseRows) -> Work[Matrix]:
    """Each row's positive contributions added up, and the size of its negative ones."""
    sizes = np.maximum(classifier.weights * _X_MINUS_Y.T, 0)
    if (is_negative := features.values < 0).any():
        # A negative x pulls the other way, so it gets a column of its own with the sides exchanged.
        columns = features.columns + features.width * is_negative.astype(np.int32)
        features = SparseRows(features.starts, columns, np.abs(features.values), 2 * features.width)
        sizes = np.vstack([sizes, sizes[:, ::-1]])
    return compute_scores(Classifier(sizes, np.zeros(2)), features)


def choose_view(study: Study, memo: Memo) -> View:
    """The view that suits the features and the number of classes."""
    data = study.data
    if study.experiment.trained:
        return View("evidence" if study.is_binary else "duel")
    measures = tuple(part for part in parts_of(data.featurizer) if isinstance(part, Measure))
    if len(data.featurizer) == 2 and (data.bag or len(measures) == 2):
        return View("counts", measures=measures)
    if len(measures) == 2 and len(data.featurizer) == 5 and study.experiment.curved:
        return View("curve", measures=measures)
    if study.is_binary and not data.featurizer.adds_up:
        # Hundreds of small pulls each way would put every point on one diagonal.
        spread = memo.keep("spread", (data.train,), lambda: remaining_spread(data.train))
        return View("score", spread=spread)
    if study.is_binary:
        return View("evidence")
    return View("spokes") if len(study.classes) == 3 else View("duel", study.focus)


def level_line(field: Classifier, probability: float, x: Axis, y: Axis) -> list[Segment]:
    """Where a one-score field gives class 1 this probability, within the axes."""
    slope_x, slope_y = field.weights[:, 0].tolist()
    offset = float(field.bias[0] - logit(probability))
    return _cut(_frame(x, y), slope_x, slope_y, offset)[1]


def boundary(field: Classifier, threshold: float, x: Axis, y: Axis) -> list[Segment]:
    """The pieces of line where the class given changes, within the axes."""
    if len(field.weights) > 2:
        return curved_boundary(field, threshold, x, y)
    if len(field.bias) == 1:
        return level_line(field, threshold, x, y)
    planes: list[list[float]] = np.vstack([field.weights, field.bias]).T.tolist()
    segments = []
    for own in planes:
        region = _frame(x, y)
        for other in planes:
            if region and other is not own:
                region = _cut(region, *(a - b for a, b in zip(own, other, strict=True)))[0]
        edges = zip(region, region[1:] + region[:1], strict=True)
        segments += [edge for edge in edges if not _is_on_frame(edge, x, y)]
    return segments


def _frame(x: Axis, y: Axis) -> list[Point]:
    return [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]


def _is_on_frame(edge: Segment, x: Axis, y: Axis) -> bool:
    (x0, y0), (x1, y1) = edge
    return (x0 == x1 and x0 in (x.low, x.high)) or (y0 == y1 and y0 in (y.low, y.high))


def _cut(
    polygon: list[Point], slope_x: float, slope_y: float, offset: float
) -> tuple[list[Point], list[Segment]]:
    """The part of a convex polygon where the linear function is not negative, and the cut."""
    kept, crossings = [], []
    for (x0, y0), (x1, y1) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        here = slope_x * x0 + slope_y * y0 + offset
        there = slope_x * x1 + slope_y * y1 + offset
        if here >= 0:
            kept.append((x0, y0))
        if (here >= 0) != (there >= 0):
            along = here / (here - there)
            crossings.append((x0 + along * (x1 - x0), y0 + along * (y1 - y0)))
            kept.append(crossings[-1])
    return kept, [(crossings[0], crossings[1])] if len(crossings) == 2 else []
