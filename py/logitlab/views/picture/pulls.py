"""Every training sentence's pull at once: an arrow as long as its error."""

import numpy as np

from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.model import Indices, Matrix, absolute_errors, logistic_errors, probabilities
from logitlab.views.kit import palette
from logitlab.views.kit.elements import Child, Node, h, hint, nodes, rich, spaced, table
from logitlab.views.kit.figure import Layer, Line, Points
from logitlab.views.kit.numbers import decimal, percent, whole
from logitlab.views.page.sources import content_heading
from logitlab.views.picture.chart import ASPECT, Chart
from logitlab.views.picture.labels import Room, around
from logitlab.views.picture.markers import marker_radius

FOLD = "pulls"
_MOST_ARROWS = 250
_MOST_NUMBERED = 20
_STRONGEST = 6
_GAP, _LONGEST = 0.045, 0.22  # as shares of the plot's height
_FAINTEST = 0.02


def shows_pulls(study: Study) -> bool:
    return study.stepping is not None and FOLD in study.experiment.display.unfolded


def pull_arrows(chart: Chart) -> list[Line]:
    """Where the line moves, the way that each sentence moves it; elsewhere, the way it goes."""
    train = chart.study.data.train
    sizes = absolute_errors(chart.study.fit.train_scores, train.labels)
    rows = largest(sizes, _MOST_ARROWS)
    rows = rows[sizes[rows] >= _FAINTEST]
    units = np.array([chart.x.span / ASPECT, chart.y.span])  # each is as long on screen
    ways = _ways(chart, rows) * units
    ways *= units / np.maximum(np.hypot(*ways.T), 1e-300)[:, None]
    is_few = len(train) <= _MOST_NUMBERED
    tails = chart.positions[rows] + ways * (_GAP if is_few else 0)
    tips = tails + ways * _LONGEST * sizes[rows, None]
    return [
        Line(
            [x0, x1],
            [y0, y1],
            palette.colour(chart.study.marks[label]),
            2 if is_few else 1,
            arrow=True,
        )
        for (x0, y0), (x1, y1), label in zip(
            tails.tolist(), tips.tolist(), train.labels[rows].tolist(), strict=True
        )
    ]


def pull_numbers(chart: Chart, room: Room) -> list[Layer]:
    """On small data, each sentence's number and probability."""
    size, gap = len(chart.study.data.train), marker_radius(chart) * 1.6 + 2
    if size > _MOST_NUMBERED:
        return []
    for arrow in pull_arrows(chart):
        tail, tip = np.array([arrow.x, arrow.y]).T
        across, up = np.linspace(tail, tip, 4).T.tolist()
        room.add([Points(across, up, radius=4)])
    spots: dict[tuple[float, float, str], list[str]] = {}
    chances = _chances(chart.study, np.arange(size))
    for row, (x, y) in enumerate(chart.positions[:size].tolist()):
        spots.setdefault((x, y, percent(chances[row])), []).append(whole(row + 1))
    return [
        room.write(around(x, y, f"{say(', ').join(numbers)}: {chance}", gap))
        for (x, y, chance), numbers in spots.items()
    ]


def pulls_table(chart: Chart) -> list[Node]:
    """The arrows' numbers, and how to read them."""
    study, train = chart.study, chart.study.data.train
    sizes, is_few = (
        absolute_errors(study.fit.train_scores, train.labels),
        len(train) <= _MOST_NUMBERED,
    )
    shown = np.arange(len(train)) if is_few else largest(sizes, _STRONGEST)
    truths = train.labels[shown].tolist() if study.is_binary else [1] * len(shown)
    rows: list[list[Child]] = [
        [
            h(
                f"bdi.marked.{palette.mark_classes(study.marks[train.labels[row]])}",
                f"{whole(row + 1)}: " if is_few else None,
                shorten(train.text(row), 30),
            ),
            *(whole(y), decimal(p, 3), decimal(y - p, 3)),
        ]
        for row, y, p in zip(shown.tolist(), truths, _chances(study, shown), strict=True)
    ]
    reading = spaced(
        say("Each arrow shows which way its point moves the line.")
        if chart.view.has_own_axes
        else say("Each arrow shows which way its point wants to go."),
        say("The bigger the error, the longer the arrow."),
        rich("Here p is the probability of {label}.", label=palette.class_name(study.classes, 1))
        if study.is_binary
        else say("Here p is the probability of the row's own label."),
        None if is_few else say("These {count} pull hardest.", count=len(shown)),
        say("Only the {count} longest arrows are drawn.", count=_MOST_ARROWS)
        if len(train) > _MOST_ARROWS
        else None,
    )
    head = [content_heading(study.experiment.table), "y", "p", "y − p"]
    return nodes(hint(reading), table(say("Every sentence's pull"), head, rows))


def _chances(study: Study, rows: Indices) -> list[float]:
    about = 1 if study.is_binary else study.data.train.labels[rows]
    shares = probabilities(study.fit.train_scores[rows])
    chances: list[float] = shares[np.arange(len(rows)), about].tolist()
    return chances


def _ways(chart: Chart, rows: Indices) -> Matrix:
    """The slope of the plane's scores, each times its error: toward the sentence's own side."""
    study, slopes = chart.study, chart.field.weights
    errors = logistic_errors(study.fit.train_scores[rows], study.data.train.labels[rows])
    if chart.view.kind == "duel":
        errors = errors[:, chart.view.focus, None]
    if chart.view.kind == "curve":
        places, nudges = chart.positions[rows], np.diag(chart.units * 1e-4)
        here, *there = (chart.field.scores(chart.view.lifted(places + n)) for n in (0, *nudges))
        falls = np.column_stack([(errors * (here - one)).sum(axis=1) for one in there])
        return np.asarray(falls / chart.units)
    if chart.view.kind != "counts":
        return np.asarray(errors @ slopes.T)
    if not slopes.any():  # there is no line yet, so take the one that the pulls are about to make
        centred = chart.positions[rows] - chart.positions[rows].mean(axis=0)
        slopes = (centred / np.square([chart.x.span / ASPECT, chart.y.span])).T @ errors
    return np.asarray(-errors @ slopes.T)  # the sentence stays, so the line goes the other way
