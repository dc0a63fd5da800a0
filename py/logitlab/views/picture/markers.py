"""The sentences of the main picture, as layers of markers."""

from collections import Counter, defaultdict
from itertools import product

import numpy as np

from logitlab.base.messages import say, shorten
from logitlab.model import Indices
from logitlab.views.kit import palette
from logitlab.views.kit.figure import Layer, Line, Points, Text
from logitlab.views.kit.numbers import whole
from logitlab.views.picture.chart import ASPECT, Chart
from logitlab.views.picture.labels import NARROWEST, Room, around
from logitlab.workspace.state import FEW_TO_SCORE

_CROWD = 3_000  # beyond this, markers that would hide each other are drawn once
_CELLS = 70
_CLEAR_RINGS = 60  # more are drawn fainter, or they would merge into a blot
_MOST_RINGS = 150  # beyond this, rings that would lie on each other are drawn once
_DOT_CELLS = 45
_MOST_NAMED = 2  # labels that share a spot
_BADGE = (("paper", 10.5), ("ink", 9))
# Places on a grid a badge wide, the nearest first.
_ASIDES = np.array(
    sorted(product(range(5, -6, -1), repeat=2), key=lambda at: at[0] ** 2 + at[1] ** 2)
)
_MAX_STACK_LABELS = 60


def marker_radius(chart: Chart) -> float:
    """Smaller markers for more sentences."""
    count = chart.labelled
    return 7.5 if count <= 60 or _is_grid(chart) else 5 if count <= 400 else 3.4


def sentence_layers(chart: Chart) -> list[Layer]:
    """Each labelled sentence in its class's marker, hollow if held out and ringed if wrong."""
    shown, radius = _visible(chart), marker_radius(chart)
    kinds = 2 * chart.labels[shown] + (shown >= len(chart.study.data.train))
    starts = [0, *np.bincount(kinds, minlength=2 * len(chart.study.classes)).cumsum().tolist()]
    x, y = _coordinates(chart, shown[kinds.astype(np.uint16).argsort(kind="stable")])
    focus = chart.view.focus if chart.view.kind == "duel" else None
    layers: list[Layer] = []
    for number in sorted(range(len(chart.study.classes)), key=lambda n: n == focus):
        opacity = 0.55 if focus not in (None, number) else 1 if radius > 4 else 0.85
        mark = chart.study.marks[number]
        ink, shape = palette.colour(mark), palette.shape(mark)
        for hollow in (False, True):
            own = slice(starts[2 * number + hollow], starts[2 * number + hollow + 1])
            if own.start < own.stop:
                layers.append(Points(x[own], y[own], ink, shape, radius, hollow, opacity))
    wrong = shown[chart.is_wrong[shown]]
    if len(wrong) > _MOST_RINGS:
        wrong = _one_of_each(wrong, _cells(chart, wrong, _DOT_CELLS))
    x, y = _coordinates(chart, wrong)
    opacity = max(_CLEAR_RINGS / max(len(x), _CLEAR_RINGS), 0.2)
    layers.append(Points(x, y, "ink", (), radius * 1.6, True, opacity))
    return layers


def scored_layers(chart: Chart, room: Room) -> list[Layer]:
    """The sentences being scored, numbered like their cards while there are few.

    A badge whose spot is taken stands aside, on its own side of the boundary, tied to a dot on that
    spot. Many are small dots, one for each cell of a grid, so that the markers show between them.
    """
    points = np.arange(chart.labelled, len(chart.positions))
    if len(points) > FEW_TO_SCORE:
        x, y = _coordinates(chart, _one_of_each(points, _cells(chart, points, _DOT_CELLS)))
        return [Points(x, y, "ink", radius=1.5, opacity=0.6)]
    x, y = _coordinates(chart, points)
    radius = _BADGE[0][1]
    asides = _ASIDES * (2 * radius + 1) / NARROWEST * [chart.x.span, chart.y.span * ASPECT]
    ties: list[Layer] = []
    badges: list[Layer] = []
    for number, spot in enumerate(zip(x, y, strict=True), start=1):
        sides = chart.field.predict(chart.view.lifted(asides + spot), chart.field_threshold)
        across, up = room.put(asides[sides == sides[0]] + spot, radius)
        if (across, up) != spot:
            ties += [Line([spot[0], across], [spot[1], up], width=1.2)]
            ties += [Points([spot[0]], [spot[1]], radius=2.6)]
        badges += [Points([across], [up], ink, radius=r) for ink, r in _BADGE]
        badges.append(Text(across, up, whole(number), "paper", bold=True))
    return ties + badges


def _coordinates(chart: Chart, points: Indices) -> tuple[list[float], list[float]]:
    x, y = chart.positions.take(points, axis=0).T.tolist()
    return x, y


def _visible(chart: Chart) -> Indices:
    """All the labelled points or, in a crowd, one of each kind per few pixels."""
    points = np.arange(chart.labelled)
    if chart.labelled <= _CROWD:
        return points
    colours = len(palette.COLOURS)
    kinds = np.where(chart.labels == chart.study.focus, colours, chart.labels % colours)
    slots = (_cells(chart, points, _CELLS) * (colours + 1) + kinds) * 2 + chart.is_wrong
    return _one_of_each(points, slots)


def _cells(chart: Chart, points: Indices, side: int) -> Indices:
    """The number of each point's cell, in a grid of `side` by `side` over the plot."""
    positions = chart.positions[points]
    across = ((positions[:, 0] - chart.x.low) / chart.x.span * side).astype(np.intp)
    up = ((positions[:, 1] - chart.y.low) / chart.y.span * side).astype(np.intp)
    cells: Indices = across.clip(0, side) * side + up.clip(0, side)
    return cells


def _one_of_each(points: Indices, slots: Indices) -> Indices:
    owners = np.full(int(slots.max()) + 1, -1, dtype=np.intp)
    owners[slots] = points
    return owners[owners >= 0]


def stack_counts(chart: Chart, room: Room) -> list[Layer]:
    """How many sentences share a spot, written beside it so that none has to move."""
    if not _is_grid(chart) and chart.labelled > _MAX_STACK_LABELS:
        return []
    # Sums that are equal on paper may differ in their last bits.
    x, y = chart.positions[: chart.labelled].round(9).T.tolist()
    stacks: defaultdict[tuple[float, float], list[tuple[int, int]]] = defaultdict(list)
    for (across, up, label), count in Counter(
        zip(x, y, chart.labels.tolist(), strict=True)
    ).items():
        stacks[across, up].append((label, count))
    sizes = {spot: sum(count for _, count in stack) for spot, stack in stacks.items()}
    layers: list[Layer] = []
    for spot in sorted(sizes, key=lambda spot: -sizes[spot])[:_MAX_STACK_LABELS]:
        stack, gap = sorted(stacks[spot]), marker_radius(chart) * 1.6 + 3
        words = f"×{whole(sizes[spot])}"
        if 1 < len(stack) <= _MOST_NAMED:
            names = chart.study.classes
            words = say(", ").join(f"{whole(n)} {shorten(names[label], 10)}" for label, n in stack)
        if sizes[spot] > 1:
            places = around(*spot, words, gap) + around(*spot, f"×{whole(sizes[spot])}", gap)
            if _is_grid(chart):
                layers.append(room.write(places))
            else:
                layers += room.write_if_clear(places, over_markers=False)
    return layers


def _is_grid(chart: Chart) -> bool:
    """Words' counts put any number of sentences on a few spots."""
    return chart.view.kind == "counts" and not chart.view.measures
