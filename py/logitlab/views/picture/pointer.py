"""What pointing at the main picture shows: a tooltip, and buttons for what was clicked."""

from logitlab.base.messages import say, say_n, shorten
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import (
    Child,
    Element,
    Node,
    h,
    hint,
    nodes,
    quoted,
    rich,
    spaced,
    table,
)
from logitlab.views.kit.numbers import decimal, general, whole
from logitlab.views.kit.palette import class_name
from logitlab.views.picture.chart import Chart
from logitlab.views.scoring.cards import label_width, probability_bars, verdict
from logitlab.views.screen import Screen, shows
from logitlab.workspace.actions.pointing import AddAtSpot, Deselect
from logitlab.workspace.actions.sentences import Relabel
from logitlab.workspace.actions.training import LearnFrom

_TABLE_ROWS = 200
_LABEL_BUTTONS = 8


def tooltip(chart: Chart, points: list[int]) -> list[Node]:
    """The sentences on one spot. They need not have the same probabilities, so each has its own."""
    if not points:
        return []
    place = _place(chart, *chart.positions[points[0]].tolist())
    sentences = [
        h(
            "p",
            h("bdi", shorten(chart.text(point), 160)),
            h("small", _role(chart, point)),
            h("small", h("b", verdict(chart.study, chart.scores(point)))) if points[1:] else None,
        )
        for point in points[:3]
    ]
    rest = len(points) - len(sentences)
    more = (
        h("p", h("small", say_n("and {n} more here", "and {n} more here", rest))) if rest else None
    )
    bars = None if points[1:] else probability_bars(chart.study, chart.scores(points[0]))
    side = ("above" if place["--y"] > 0.5 else "below") + label_width(chart.study)
    return [
        h("div.spot", style=place),
        h(f"div.tooltip.{side}", sentences, more, bars, style=place),
    ]


def selected_spot(screen: Screen) -> Element | None:
    """A ring where a new sentence would land."""
    selection, chart = screen.workspace.selection, screen.chart
    if not (selection and selection.spot and chart.view.has_own_axes):
        return None
    return h("div.spot", style=_place(chart, *selection.spot))


def _place(chart: Chart, x: float, y: float) -> dict[str, float]:
    return {"--x": (x - chart.x.low) / chart.x.span, "--y": (chart.y.high - y) / chart.y.span}


def _role(chart: Chart, point: int) -> list[Node]:
    if point >= chart.labelled:
        return [say("being scored")]
    label = class_name(chart.study.classes, int(chart.labels[point]))
    role = rich("labelled {label}", label=label)
    if point >= len(chart.study.data.train):
        role += [say(", "), say("kept for testing")]
    if chart.is_wrong[point]:
        role += [say(", "), h("b", say("model is wrong"))]
    return role


def selection_bar(screen: Screen) -> list[Node]:
    """What can be done with the clicked sentence or spot."""
    selection, chart, study = screen.workspace.selection, screen.chart, screen.study
    if selection is None:
        return []
    numbers = range(min(len(study.classes), _LABEL_BUTTONS))
    rows: list[Element] = []
    point = selection.point
    if point is not None and (found := chart.part(point)):
        part, row = found
        buttons = [
            button(
                rich("Relabel as {label}", label=class_name(study.classes, number)),
                Relabel(row=int(part.rows[row]), label=study.classes[number]),
                "small",
            )
            for number in numbers
            if number != part.labels[row] and part.source is study.data.train.source
        ]
        if study.stepping and part is study.data.train and shows(screen.experiment, "training"):
            buttons.insert(0, button(say("Learn from it now"), LearnFrom(row=row), "small"))
        rows.append(h("div.row", quoted(chart.text(point), 60), buttons))
    if selection.spot and chart.view.has_own_axes:
        buttons = [
            button(
                rich("Add as {label}", label=class_name(study.classes, number)),
                AddAtSpot(label=study.classes[number]),
                "small",
            )
            for number in numbers
        ]
        offer = _offer(chart, selection.spot)
        rows.append(h("div.row", h("span", offer), buttons))
    close = button(say("Done"), Deselect(), "quiet")
    return [h("div.selection", h("div", rows), close, reveal=True)] if rows else []


def _offer(chart: Chart, spot: tuple[float, float]) -> list[Node]:
    if measures := chart.view.measures:
        values = (
            f"{m.column} = {general(m.real(x), 12)}" for m, x in zip(measures, spot, strict=True)
        )
        return rich("A new row with {values}", values=h("bdi", say(", ").join(values)))
    words = zip(chart.study.data.featurizer.names, spot, strict=True)
    counts = say(", ").join(f"{word} ×{whole(n)}" for word, n in words)
    return rich("A new sentence with {counts}", counts=h("bdi", counts))


def points_table(chart: Chart) -> list[Node]:
    """The picture's sentences as a table, wrong ones first."""
    study = chart.study
    wrong, right = chart.is_wrong.nonzero()[0], (~chart.is_wrong).nonzero()[0]
    points = [*wrong[:_TABLE_ROWS].tolist(), *right[:_TABLE_ROWS].tolist()][:_TABLE_ROWS]
    rows: list[list[Child]] = [
        [
            h("bdi", shorten(chart.text(point), 100)),
            class_name(study.classes, int(chart.labels[point])),
            spaced(
                verdict(study, chart.scores(point)),
                say("(wrong)") if chart.is_wrong[point] else None,
            ),
            *map(general if chart.view.measures else decimal, chart.reading(point)),
        ]
        for point in points
    ]
    head = [say("Sentence"), say("Label"), say("Model says"), say("Across"), say("Up")]
    left_out = chart.labelled - len(points)
    return nodes(
        table(say("The picture's points"), head, rows, text_columns=3),
        hint(say_n("And {n} more sentence.", "And {n} more sentences.", left_out))
        if left_out
        else None,
    )
