"""Clicking and dragging in the main picture. `reach` is a share of the plot's height."""

import math

import numpy as np
from msgspec.structs import replace

from logitlab.actions.context import Context, action
from logitlab.actions.training import with_training
from logitlab.analysis.tasks import Task
from logitlab.analysis.weights import by_word
from logitlab.experiment.document import Sentences
from logitlab.model import Classifier, logit
from logitlab.text import InputError
from logitlab.views.boundary import line_handles
from logitlab.views.chart import Chart
from logitlab.workspace.box import with_edited_sentences
from logitlab.workspace.state import Grip, Selection, Workspace


@action
def click(context: Context, x: float, y: float, reach: float) -> Task[Workspace]:
    """Select the sentence there and, among two words' counts, the spot."""
    chart = yield from context.chart()
    near = [point for point in chart.points_near(x, y, reach).tolist() if point < chart.labelled]
    spot = (max(round(x), 0), max(round(y), 0)) if chart.view.kind == "counts" else None
    if spot == (0, 0):
        spot = None  # a sentence needs a word
    earlier = context.workspace.selection
    # Clicking a stack again goes on to its next sentence.
    turn = near.index(earlier.point) + 1 if earlier and earlier.point in near else 0
    return replace(
        context.workspace, selection=Selection(near[turn % len(near)] if near else None, spot)
    )


@action
def select(context: Context, point: int) -> Workspace:
    """Select the sentence that the arrow keys are on."""
    return replace(context.workspace, selection=Selection(point, None))


@action
def deselect(context: Context) -> Workspace:
    return replace(context.workspace, selection=None)


@action
def add_at_spot(context: Context, label: str) -> Task[Workspace]:
    """Add the sentence that has the selected spot's counts."""
    selection, study = context.workspace.selection, (yield from context.study())
    if selection is None or selection.spot is None:
        return context.workspace
    if study.experiment.words.presence and max(selection.spot) > 1:
        raise InputError(
            "Words are counted once per sentence, so no sentence can land there. "
            "Turn that off under Settings, or pick a spot at 0 or 1."
        )
    pairs = zip(study.data.vocabulary.words, selection.spot, strict=True)
    sentence = " ".join(word for word, count in pairs for _ in range(count))
    old = context.experiment.sentences
    return with_edited_sentences(
        context.workspace, Sentences((*old.texts, sentence), (*old.labels, label))
    )


@action
def grab(context: Context, x: float, y: float, reach: float) -> Task[Workspace]:
    """A drag begins: on a knob it will turn the line, elsewhere on the line it will slide it."""
    chart = yield from context.chart()
    handles, within = line_handles(chart), 1.5 * reach * chart.y.span
    if not handles:
        return context.workspace
    held, other = sorted(handles, key=lambda handle: math.dist(handle, (x, y)))
    if math.dist(held, (x, y)) <= within:
        return replace(context.workspace, grip=Grip(held, other), playing=False)
    weights = chart.field.weights[:, 0]
    gap = abs(_lead(chart, x, y)) / math.hypot(*weights)
    grip = Grip((x, y), None) if gap <= within else None
    return replace(context.workspace, grip=grip, playing=context.workspace.playing and not grip)


@action
def drag(context: Context, x: float, y: float) -> Task[Workspace]:
    """Put the line through the pointer, as weights set by hand. Its steepness stays."""
    grip, chart = context.workspace.grip, (yield from context.chart())
    if grip is None or not line_handles(chart):
        return context.workspace
    weights = chart.field.weights[:, 0]
    if grip.pivot:
        across = np.array([grip.pivot[1] - y, x - grip.pivot[0]])
        if math.hypot(*across) < 0.02 * chart.y.span:
            return context.workspace
        # Of the two directions square to the line, keep the one that leaves each side its class.
        side = math.copysign(1, float(across @ weights))
        weights = across * side * math.hypot(*weights) / math.hypot(*across)
    bias = logit(context.experiment.threshold) - weights @ (x, y)
    by_hand = by_word(Classifier(weights, bias), chart.study.data.vocabulary, decimals=4)
    moved = with_training(context, stepwise=True, step=0, start="zeros", by_hand=by_hand)
    return replace(moved, grip=Grip((x, y), grip.pivot), selection=None)


@action
def release(context: Context) -> Workspace:
    return replace(context.workspace, grip=None)


def _lead(chart: Chart, x: float, y: float) -> float:
    """How far the score at a spot is above the threshold's."""
    score = chart.field.scores(np.array([[x, y]])).item()
    return float(score - logit(chart.study.experiment.threshold))
