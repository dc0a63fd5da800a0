"""Clicking and dragging in the main picture. `reach` is a share of the plot's height."""

import math

import numpy as np
from msgspec.structs import replace

from logitlab.analysis.weights import by_name
from logitlab.app.context import Context, handles
from logitlab.app.handlers.training import with_training
from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.experiment.rows.columns import with_measured_row
from logitlab.model import Classifier, logit
from logitlab.views.picture.boundary import line_handles
from logitlab.views.picture.chart import Chart
from logitlab.views.picture.measured import rounded_value
from logitlab.views.picture.pointer import tooltip
from logitlab.workspace.actions.pointing import (
    AddAtSpot,
    Browse,
    Click,
    Drag,
    Grab,
    Hover,
    Leave,
    Select,
)
from logitlab.workspace.box import with_edited_sentences
from logitlab.workspace.state import Grip, Selection, Workspace


@handles
def click(context: Context, action: Click) -> Work[Workspace]:
    chart = yield from context.chart()
    near = [
        point
        for point in chart.points_near(action.x, action.y, action.reach).tolist()
        if point < chart.labelled
    ]
    spot = _spot(chart, action.x, action.y)
    earlier = context.workspace.selection
    # Clicking a stack again goes on to its next sentence.
    turn = near.index(earlier.point) + 1 if earlier and earlier.point in near else 0
    return replace(
        context.workspace,
        selection=Selection(near[turn % len(near)] if near else None, spot),
    )


def _spot(chart: Chart, x: float, y: float) -> tuple[float, float] | None:
    """Where a new row would land."""
    if chart.view.measures:
        across, up = chart.view.measures
        return across.x(rounded_value(across, chart.x, x)), up.x(rounded_value(up, chart.y, y))
    counts = max(round(x), 0), max(round(y), 0)
    return (
        counts if chart.view.kind == "counts" and any(counts) else None
    )  # a sentence needs a word


@handles
def select(context: Context, _: Select) -> Workspace:
    return replace(context.workspace, selection=Selection(max(context.shown.pointed, 0), None))


@handles
def hover(context: Context, action: Hover) -> Workspace:
    chart = context.shown.chart
    near = chart.points_near(action.x, action.y, action.reach).tolist() if chart else []
    return _pointing_at(context, near)


@handles
def browse(context: Context, action: Browse) -> Workspace:
    shown = context.shown
    if shown.chart:
        shown.pointed = (shown.pointed + action.by) % len(shown.chart.positions)
    return _pointing_at(context, [shown.pointed])


@handles
def leave(context: Context, _: Leave) -> Workspace:
    return _pointing_at(context, [])


def _pointing_at(context: Context, points: list[int]) -> Workspace:
    chart = context.shown.chart
    context.outbox.fill("tooltip", tooltip(chart, points) if chart else [])
    return context.workspace


@handles
def add_at_spot(context: Context, action: AddAtSpot) -> Work[Workspace]:
    selection, study = context.workspace.selection, (yield from context.study())
    if selection is None or selection.spot is None:
        return context.workspace
    if measures := (yield from context.chart()).view.measures:
        values = {m.column: m.real(x) for m, x in zip(measures, selection.spot, strict=True)}
        table = with_measured_row(context.experiment.table, values, action.label)
        return with_edited_sentences(context.workspace, table)
    if study.experiment.words.presence and max(selection.spot) > 1:
        raise InputError(
            "Words are counted once per sentence, so no sentence can land there. "
            "Turn that off under Settings, or pick a spot at 0 or 1."
        )
    pairs = zip(study.data.featurizer.names, selection.spot, strict=True)
    sentence = " ".join(word for word, count in pairs for _ in range(int(count)))
    old = context.experiment.table
    return with_edited_sentences(context.workspace, old.with_row(sentence, action.label))


@handles
def grab(context: Context, action: Grab) -> Work[Workspace]:
    chart = yield from context.chart()
    handles, within = line_handles(chart), 1.5 * action.reach
    if not handles:
        return context.workspace
    held, other = sorted(handles, key=lambda handle: _gap(chart, handle, action.x, action.y))
    if _gap(chart, held, action.x, action.y) <= within:
        return replace(context.workspace, grip=Grip(held, other), playing=False)
    weights = chart.field.weights[:, 0] * chart.units
    gap = abs(_lead(chart, action.x, action.y)) / math.hypot(*weights)
    grip = Grip((action.x, action.y), None) if gap <= within else None
    return replace(context.workspace, grip=grip, playing=context.workspace.playing and not grip)


@handles
def drag(context: Context, action: Drag) -> Work[Workspace]:
    grip, chart = context.workspace.grip, (yield from context.chart())
    if grip is None or not line_handles(chart):
        return context.workspace
    weights = chart.field.weights[:, 0] * chart.units  # as on screen, where the hand turns it
    if grip.pivot:
        right, up = (np.array([action.x, action.y]) - grip.pivot) / chart.units
        across = np.array([-up, right])
        if math.hypot(*across) < 0.02:
            return context.workspace
        # Of the two directions square to the line, keep the one that leaves each side its class.
        side = math.copysign(1, float(across @ weights))
        weights = across * side * math.hypot(*weights) / math.hypot(*across)
    weights = weights / chart.units
    bias = logit(context.experiment.threshold) - weights @ (action.x, action.y)
    by_hand = by_name(Classifier(weights, bias), chart.study.data.featurizer, decimals=4)
    moved = with_training(context, stepwise=True, step=0, start="zeros", by_hand=by_hand)
    return replace(moved, grip=Grip((action.x, action.y), grip.pivot), selection=None)


def _gap(chart: Chart, spot: tuple[float, float], x: float, y: float) -> float:
    """As a share of the plot's height."""
    return math.hypot(*(np.array([x, y]) - spot) / chart.units)


def _lead(chart: Chart, x: float, y: float) -> float:
    """How far the score at a spot is above the threshold's."""
    score = chart.field.scores(np.array([[x, y]])).item()
    return float(score - logit(chart.study.experiment.threshold))
