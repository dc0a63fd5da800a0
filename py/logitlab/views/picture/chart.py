"""Every sentence placed in the main picture's plane, and axes that hold them all."""

import math
from functools import cached_property

import numpy as np
from msgspec import Struct

from logitlab.analysis.data import Part
from logitlab.analysis.scoring.scored import Scored, score_rows
from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.experiment.rows.held_out import Mask
from logitlab.features.meaning.network import EncoderError
from logitlab.model import Classifier, Indices, Matrix, Vector
from logitlab.reading.table import Table
from logitlab.views.kit.figure import Axis, axis, round_up
from logitlab.views.picture.measured import measured_axis
from logitlab.views.picture.plane import View, choose_view

ASPECT = 1.4


class Chart(Struct, frozen=True, eq=False, dict=True):
    """Points are numbered: training sentences, then test sentences, then those being scored."""

    study: Study
    view: View
    positions: Matrix
    scored: Scored
    x: Axis
    y: Axis
    scoring_failure: str = ""  # why Meaning could not read the rows to score

    @property
    def labelled(self) -> int:
        """How many points have a label."""
        return len(self.study.data.train) + len(self.study.data.test)

    @cached_property
    def field(self) -> Classifier:
        return self.view.field(self.study.classifier)

    @property
    def field_threshold(self) -> float:
        return 0.5 if self.view.kind == "duel" else self.study.experiment.threshold

    @cached_property
    def labels(self) -> Indices:
        return np.concatenate([self.study.data.train.labels, self.study.data.test.labels])

    @cached_property
    def is_wrong(self) -> Mask:
        study = self.study
        given = [study.decide(study.fit.train_scores), study.decide(study.fit.test_scores)]
        wrong: Mask = np.concatenate(given) != self.labels
        return wrong

    @property
    def units(self) -> Vector:
        """How far along each axis is as long on screen as the plot is high."""
        return np.array([self.x.span / ASPECT, self.y.span])

    def reading(self, point: int) -> list[float]:
        """Where a point stands, as the axes read."""
        position: list[float] = self.positions[point].tolist()
        return [m.real(x) for m, x in zip(self.view.measures, position, strict=False)] or position

    def part(self, point: int) -> tuple[Part, int] | None:
        """The part that a point belongs to and its row there; None for one being scored."""
        train, test = self.study.data.train, self.study.data.test
        if point < len(train):
            return train, point
        return (test, point - len(train)) if point < self.labelled else None

    def text(self, point: int) -> str:
        found = self.part(point)
        return found[0].text(found[1]) if found else self.scored.text(point - self.labelled)

    def scores(self, point: int) -> Vector:
        fit, trained = self.study.fit, len(self.study.data.train)
        if point < trained:
            return np.asarray(fit.train_scores[point])
        if point < self.labelled:
            return np.asarray(fit.test_scores[point - trained])
        return np.asarray(self.scored.scores[point - self.labelled])

    def points_near(self, x: float, y: float, reach: float) -> Indices:
        """The points on the nearest spot within `reach`, a share of the plot's height."""
        gaps = np.hypot(
            (self.positions[:, 0] - x) / self.x.span * ASPECT,
            (self.positions[:, 1] - y) / self.y.span,
        )
        return np.flatnonzero(gaps <= min(gaps.min() + 1e-12, reach))


def chart_study(study: Study, memo: Memo) -> Work[Chart]:
    """Place the labelled sentences and the ones to score."""
    view, data, fit = choose_view(study, memo), study.data, study.fit

    def place_labelled() -> Work[Matrix]:
        train = yield from view.place(fit.classifier, data.train.features, fit.train_scores)
        test = yield from view.place(fit.classifier, data.test.features, fit.test_scores)
        return np.concatenate([train, test])

    def place_new() -> Work[Matrix]:
        return view.place(fit.classifier, scored.features, scored.scores)

    labelled = yield from memo.run("positions", (fit, view), say("Drawing"), place_labelled)
    try:
        scored, failure = (yield from score_rows(study, study.experiment.to_score, memo)), ""
    except EncoderError as error:
        scored, failure = (yield from score_rows(study, Table(), memo)), str(error)
    new = yield from memo.run("new positions", (scored, view), say("Scoring"), place_new)
    positions = np.concatenate([labelled, new])
    return Chart(study, view, positions, scored, *_axes(study, view, positions), failure)


def _axes(study: Study, view: View, positions: Matrix) -> tuple[Axis, Axis]:
    if study.experiment.trained:  # it has no picture
        return Axis("", 0, 1), Axis("", 0, 1)
    right, top = float(positions[:, 0].max()), float(positions[:, 1].max())
    left, bottom = float(positions[:, 0].min()), float(positions[:, 1].min())
    names = [shorten(label, 24) for label in study.classes]
    if view.measures:
        return measured_axis(view.measures[0], positions[:, 0]), measured_axis(
            view.measures[1], positions[:, 1]
        )
    if view.kind == "counts":
        # One unit is as long on both axes, so that an arrow square to the line looks it.
        height = 1.1 * max(top + 1, (right + 1) / ASPECT, 3)
        margin = max(0.45, 0.04 * height)
        across, up = (
            say("Times “{word}” is used", word=shorten(word, 24))
            for word in study.data.featurizer.names
        )
        return (
            axis(across, -margin, height * ASPECT - margin, whole=True),
            axis(up, -margin, height - margin, whole=True),
        )
    if view.kind == "evidence":
        size = round_up(1.06 * max(right, top))
        up, across = (
            say("Pull of its words towards “{label}”", label=name)
            if study.data.bag
            else say("Pull towards “{label}”", label=name)
            for name in names
        )
        return axis(across, -0.05 * size, size), axis(up, -0.06 * size, size)
    if view.kind == "score":
        widest, highest = np.abs(positions).max(axis=0, initial=1).tolist()
        width, height = round_up(1.15 * widest), round_up(1.35 * highest)  # names go above
        return (
            axis(say("Score for “{label}”", label=names[1]), -width, width),
            axis(say("Other differences in meaning"), -height, height),
        )
    if view.kind == "spokes":
        size = round_up(1.15 * max(top / 1.15, -bottom / 0.85, max(right, -left) / ASPECT))
        return Axis("", -size * ASPECT, size * ASPECT), Axis("", -0.85 * size, 1.15 * size)
    size = round_up(max(right, top, -left, -bottom))
    unit = size / 10
    low, high = math.floor(min(left, bottom) / unit - 0.6), math.ceil(max(right, top) / unit + 0.6)
    floor = min(math.floor(bottom / unit - 0.6), 0)
    return (
        axis(say("Score for “{label}”", label=names[view.focus]), low * unit, high * unit),
        axis(say("Best score of any other label"), floor * unit, high * unit),
    )
