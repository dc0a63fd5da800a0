"""Layers and pictures that several of the learning panels draw."""

from collections import defaultdict

import numpy as np

from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n
from logitlab.experiment.looks import Classes
from logitlab.model import Vector
from logitlab.views.kit import palette
from logitlab.views.kit.figure import Axis, Key, Layer, Line, Picture, Points, class_key
from logitlab.views.picture.chart import ASPECT, Chart
from logitlab.views.picture.labels import Room
from logitlab.views.picture.markers import sentence_layers, stack_counts
from logitlab.views.picture.plane import Segment
from logitlab.views.picture.trail import pen

_FEW = 60
_CELLS = 48
_KINDS = 3  # of marker, kept apart within a cell
_LEGEND_CLASSES = 4


def sentence_markers(across: Vector, up: Vector, study: Study, x: Axis, y: Axis) -> list[Layer]:
    """Sentences in their classes' markers; in a crowd, a few for each patch of the picture.

    One that lies beyond the axes is drawn on their edge.
    """
    across, up = across.clip(x.low, x.high), up.clip(y.low, y.high)
    labels = study.data.train.labels
    shown = np.arange(len(labels))
    if len(labels) > _FEW:
        column = ((across - x.low) / x.span * _CELLS).astype(np.intp)
        row = ((up - y.low) / y.span * _CELLS).astype(np.intp)
        owners = np.full((_CELLS + 1) ** 2 * _KINDS, -1, np.intp)
        owners[(column * (_CELLS + 1) + row) * _KINDS + labels % _KINDS] = shown
        shown = owners[owners >= 0]
    spots: defaultdict[int, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    coordinates = (across[shown].round(4).tolist(), up[shown].round(4).tolist())
    for number, right, top in zip(labels[shown].tolist(), *coordinates, strict=True):
        spots[number][0].append(right)
        spots[number][1].append(top)
    radius, opacity = (6.0, 1.0) if len(labels) <= _FEW else (3.6, 0.8)
    marks = study.marks
    return [
        Points(
            *spots[n], palette.colour(marks[n]), palette.shape(marks[n]), radius, opacity=opacity
        )
        for n in sorted(spots)
    ]


def class_keys(classes: Classes) -> list[Key]:
    numbers = classes.listed[:_LEGEND_CLASSES]
    keys = [class_key(classes, number) for number in numbers]
    if rest := len(classes) - len(keys):
        keys.append(Key(say_n("{n} more label", "{n} more labels", rest), "dot", "muted"))
    return keys


def two_boundaries(
    chart: Chart,
    title: str,
    summary: str,
    solid: tuple[str, list[Segment]],
    dashed: tuple[str, list[Segment]],
) -> Picture:
    """The plane of two words' counts, with two classifiers' boundaries, each with its name."""
    # The rings round one classifier's mistakes would be read as both's.
    markers = [
        layer for layer in sentence_layers(chart) if not isinstance(layer, Points) or layer.shape
    ]
    layers = [Line(*pen(solid[1])), Line(*pen(dashed[1]), dashed=True), *markers]
    room = Room(chart.x, chart.y, ASPECT)
    room.add(markers)
    layers += stack_counts(chart, room)
    first, second = (
        words if segments else say("{name} (no line in view)", name=words)
        for words, segments in (solid, dashed)
    )
    legend = [*class_keys(chart.study.classes), Key(first, "line"), Key(second, "dashed")]
    return Picture(title, summary, chart.x, chart.y, layers, legend, ASPECT)
