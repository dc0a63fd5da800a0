"""The main picture: shading, boundary and sentences, with the words that explain them."""

import time
from collections.abc import Callable
from functools import lru_cache
from itertools import compress, product

import numpy as np

from logitlab.analysis.advice import any_line_helps, is_helping
from logitlab.analysis.judging.pinned import pinned_classifier, pinned_threshold
from logitlab.base.memo import Memo
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.views.kit import palette
from logitlab.views.kit.elements import Child, h, spaced
from logitlab.views.kit.figure import Key, Layer, Line, Picture, Points, Text, class_key
from logitlab.views.kit.numbers import percent
from logitlab.views.picture.chart import ASPECT, Chart
from logitlab.views.picture.labels import Room
from logitlab.views.picture.markers import (
    scored_layers,
    sentence_layers,
    stack_counts,
)
from logitlab.views.picture.plane import SPOKES, Point, Segment, boundary, level_line
from logitlab.views.picture.pulls import pull_arrows, pull_numbers, shows_pulls
from logitlab.views.picture.shading import shade
from logitlab.views.picture.trail import HIGHLIGHT, marks_rows, pen, step_layers, trail_layers
from logitlab.views.screen import shows

_RIVALS_INK = "#8b909a"
_KNOB_INK = "#8f6bdc"
_LEGEND_CLASSES = 8
_CROWD = 300
_NAME_SECONDS = 0.25
_FEW_POINTS = 60
# Pixels in from a corner, along each edge, the nearest first.
_NUDGES = sorted(product((0, 24, 48, 72), range(0, 120, 12)), key=lambda at: at[0] + 1.5 * at[1])
_ALONG = (0.7, 0.8, 0.6, 0.5, 0.4, 0.3, 0.9, 0.2, 0.1)

# Lines, and for each of their names the places where it could stand, the best first.
Guides = tuple[list[Layer], list[list[Text]]]


def boundary_picture(
    chart: Chart, memo: Memo, handles: list[Point] | None = None, *, is_playing: bool = False
) -> Work[Picture]:
    """`handles` are the knobs by which the line can be turned."""
    study, stepping = chart.study, chart.study.stepping
    threshold = study.experiment.threshold if study.is_binary else 0.5
    layers: list[Layer] = [shade(chart.field, _inks(chart), chart.x, chart.y)]
    guides, names = _guides(chart)
    layers += guides
    if stepping and stepping.step:
        layers += yield from trail_layers(chart, stepping, memo)
    if pinned := pinned_boundary(chart):
        layers.append(Line(*pen(pinned), _KNOB_INK, dashed=True))
    layers.append(Line(*pen(boundary(chart.field, threshold, chart.x, chart.y))))
    if stepping:
        layers += step_layers(chart, stepping)
    if shows_pulls(study):
        layers += pull_arrows(chart)

    def name(room: Room) -> list[Text]:
        if not (is_playing and chart.labelled > _CROWD):
            return _placed(chart, room, names)
        # Finding room in a moving crowd is a third of a frame's work, and makes the words jump.
        now = (time.monotonic() // _NAME_SECONDS, chart.x, chart.y, [n[0].text for n in names if n])
        return memo.keep("names", now, lambda: _placed(chart, room, names))

    layers += _marks_and_words(chart, handles or [], name)
    legend = _legend(chart) + [Key(say("pinned"), "dashed", _KNOB_INK)] * bool(pinned)
    return Picture(
        say("Decision boundary"), _summary(chart), chart.x, chart.y, layers, legend, ASPECT
    )


def _marks_and_words(
    chart: Chart, handles: list[Point], name: Callable[[Room], list[Text]]
) -> list[Layer]:
    """Markers and knobs stand where they must. Badges, and then words, find room among them."""
    room, markers = Room(chart.x, chart.y, ASPECT), sentence_layers(chart)
    x, y = [x for x, _ in handles], [y for _, y in handles]
    knobs: list[Layer] = [Points(x, y, "paper", radius=8.5), Points(x, y, _KNOB_INK, radius=7)]
    room.add(markers)
    room.add(knobs[:1], keep_clear=True)
    badges = scored_layers(chart, room)
    words = pull_numbers(chart, room) if shows_pulls(chart.study) else stack_counts(chart, room)
    words += name(room)
    return [*markers, *(knobs if handles else []), *words, *badges]


def _placed(chart: Chart, room: Room, names: list[list[Text]]) -> list[Text]:
    words = []
    for choices in filter(None, names):
        # On a phone a crowd leaves no gap, so a region's bold name may be painted over it.
        is_needed = choices[0].bold and chart.labelled > _FEW_POINTS
        words += room.write_if_clear(choices, over_markers=is_needed)
    return words


def line_handles(chart: Chart) -> list[Point]:
    """Two places on the boundary to turn it by, where the line itself can move."""
    if chart.view.kind != "counts" or not chart.study.is_binary:
        return []
    return [
        (x0 + along * (x1 - x0), y0 + along * (y1 - y0))
        for (x0, y0), (x1, y1) in boundary(
            chart.field, chart.study.experiment.threshold, chart.x, chart.y
        )
        for along in (0.12, 0.88)
    ]


def caption(chart: Chart) -> Child:
    """How to read the picture."""
    kind, stepping = chart.view.kind, chart.study.stepping
    used_one = stepping and stepping.rows is not None and len(stepping.rows) == 1
    if kind == "counts" and used_one and chart.study.is_binary:
        return say(
            "The arrow is the last step: a wrong sentence pulls the line, a right one pushes it."
        )
    surer = say("Deeper colour means surer.")
    if kind == "score":
        return spaced(say("Each point is a sentence. Only left and right decide."), surer)
    if kind == "counts" and chart.view.measures and not stepping and (said := _way_out(chart)):
        return said
    if not chart.study.data.is_sentences and kind != "duel":
        return spaced(surer, _about_rows(chart))
    if kind == "counts":
        drag = say("Drag the line or its knobs.") if chart.study.is_binary else None
        return spaced(surer, drag, say("Click to add or relabel a sentence."))
    if stepping and chart.study.data.bag:
        return say(
            "These axes are made from the weights, so learning moves the points, which leave "
            "trails. To see the line move, train on two words (under Words)."
        )
    if kind == "evidence":
        return spaced(say("Each point is a sentence, pulled each way by its words."), surer)
    if kind == "spokes":
        return spaced(say("Each label's score pulls a sentence along its arrow."), surer)
    return say(
        "Below the line, “{label}” beats every other label. Colour shows by how much.",
        label=shorten(chart.study.classes[chart.view.focus], 30),
    )


def _way_out(chart: Chart) -> Child:
    """Where the best fit is little better than always saying the commonest label."""
    study, has_switches = chart.study, shows(chart.study.experiment, "settings")
    if is_helping(study.fit.train_scores, study.data.train.labels):
        return None
    if not any_line_helps(study.data.train):
        bending = say("Products and squares of the columns let the boundary bend.")
        said = h("b", say("No straight line helps much here."))
        return spaced(said, bending if has_switches else None)
    is_raw = all(measure.spread == 1 for measure in chart.view.measures)
    small = say("These numbers need bigger weights than the model allows. Try standardising them.")
    return h("b", small) if is_raw and has_switches else None


def _about_rows(chart: Chart) -> Child:
    if chart.view.measures:
        drag = say("Drag the line or its knobs.") if line_handles(chart) else None
        return spaced(drag, say("Click to add or relabel a row."))
    return say(
        "Each point is a row, placed by its scores. Use just two columns of numbers to see them "
        "on axes of their own."
    )


def pinned_boundary(chart: Chart) -> list[Segment]:
    """Two classifiers share the axes only where those are not made from the weights."""
    pinned = pinned_classifier(chart.study) if chart.view.has_own_axes else None
    if pinned is None:
        return []
    return boundary(pinned, pinned_threshold(chart.study.experiment), chart.x, chart.y)


def _inks(chart: Chart) -> list[str]:
    if chart.view.kind == "duel":
        return [_RIVALS_INK, palette.colour(chart.study.marks[chart.view.focus])]
    return list(map(palette.colour, chart.study.marks))


def _summary(chart: Chart) -> str:
    return say_n(
        "{n} row with {labels} labels, {wrong} of them given the wrong label",
        "{n} rows with {labels} labels, {wrong} of them given the wrong label",
        chart.labelled,
        labels=len(chart.study.classes),
        wrong=int(chart.is_wrong.sum()),
    )


def _legend(chart: Chart) -> list[Key]:
    study = chart.study
    numbers = study.classes.listed
    if len(numbers) > _LEGEND_CLASSES:
        numbers = sorted(numbers, key=lambda n: n != study.focus)[: _LEGEND_CLASSES // 2]
    keys = [class_key(study.classes, number) for number in numbers]
    if rest := len(study.classes) - len(keys):
        keys.append(Key(say_n("{n} more label", "{n} more labels", rest), "dot", "muted"))
    keys.append(Key(say("boundary"), "line"))
    has_stepped = study.stepping and study.stepping.step
    if has_stepped or chart.is_wrong.any():  # a key that came and went would shake the page in Play
        keys.append(Key(say("wrong"), "ring"))
    if len(study.data.test):
        keys.append(Key(say("kept for testing"), "hollow", "muted"))
    if len(chart.scored):
        keys.append(Key(say("being scored"), "dot"))
    if study.stepping and has_stepped and marks_rows(study.stepping):
        keys.append(Key(say("just learned from"), "dot", HIGHLIGHT))
    return keys


def _guides(chart: Chart) -> Guides:
    """Names for the regions, and lines of equal probability."""
    names = [say("says “{label}”", label=shorten(label, 20)) for label in chart.study.classes]
    if chart.view.kind == "spokes":
        return _spokes(chart, names)
    if chart.view.kind == "duel":
        return [], _corner_names(chart, [say("another label"), names[chart.view.focus]], 0.5)
    corners = _corner_names(chart, names, chart.study.experiment.threshold)
    has_levels = chart.study.is_binary and chart.view.kind != "curve"
    lines, levels = _levels(chart) if has_levels else ([], [])
    return lines, corners + levels


def _spokes(chart: Chart, names: list[str]) -> Guides:
    lines: list[Layer] = []
    choices = []
    for words, (across, up) in zip(names, SPOKES.tolist(), strict=True):
        reach = chart.y.high * (0.88 if up > 0 else 1.1)
        x, y = across * reach, up * reach
        lines.append(Line([0.0, x], [0.0, y], "muted", 1, dashed=True, arrow=True))
        if up > 0:
            choices.append(
                _inwards(x, chart.y.high, words, False, True)
                + _inwards(x, chart.y.high, words, True, True)
            )
        else:  # from the edge inwards, so that a narrow screen cuts nothing off
            edge = chart.x.high if across > 0 else chart.x.low
            places = [_inwards(edge, y, words, across > 0, below) for below in (True, False)]
            choices.append([text for pair in zip(*places, strict=True) for text in pair])
    return lines, choices


def _corner_names(chart: Chart, names: list[str], threshold: float) -> list[list[Text]]:
    """Each region's name, in or near the corner where its class is surest."""
    x, y = chart.x, chart.y
    corners = np.array([[x.high, y.low], [x.low, y.high], [x.high, y.high], [x.low, y.low]])
    lifted = chart.view.lifted
    scores = chart.field.scores(lifted(corners))
    if not np.ptp(scores, axis=0).any():
        return []
    given = chart.field.predict(lifted(corners), threshold)
    sureness = np.abs(scores).max(axis=1)
    choices, room = [], Room(x, y, ASPECT)
    for number in sorted(set(given.tolist())):
        across, up = corners[np.where(given == number, sureness, -1).argmax()].tolist()
        places = _inwards(across, up, names[number], across == x.high, up == y.high)
        extents = room.extents(places)
        sides = chart.field.predict(lifted(extents.reshape(-1, 2)), threshold)
        is_inside = (sides.reshape(len(extents), -1) == number).all(axis=1)
        choices.append(list(compress(places, is_inside)))
    return choices


@lru_cache(maxsize=16)
def _inwards(x: float, y: float, words: str, leftwards: bool, downwards: bool) -> list[Text]:
    across, up = -1 if leftwards else 1, -1 if downwards else 1
    return [
        Text(
            x,
            y,
            words,
            "ink",
            "right" if leftwards else "left",
            across * (8 + dx),
            up * (11 + dy),
            True,
        )
        for dx, dy in _NUDGES
    ]


def _levels(chart: Chart) -> Guides:
    """One dashed line each side, at the highest round probability well inside the picture."""
    slopes = np.abs(chart.field.weights[:, 0])
    reach = 0.2 * float(slopes[0] * chart.x.span + slopes[1] * chart.y.span)
    levels = [p for p in (0.55, 0.6, 0.7, 0.8, 0.9, 0.99) if np.log(p / (1 - p)) <= reach]
    lines: list[Layer] = []
    choices = []
    for probability in (levels[-1], 1 - levels[-1]) if levels else ():
        for start, end in level_line(chart.field, probability, chart.x, chart.y):
            lines.append(Line(*pen([(start, end)]), "muted", 1, 0.8, dashed=True))
            (x0, y0), (x1, y1) = sorted((start, end), key=lambda point: point[1])
            name = shorten(chart.study.classes[probability > 0.5], 12)
            if np.hypot((x1 - x0) / chart.x.span, (y1 - y0) / chart.y.span) > 0.45:
                words = say("{percent} “{label}”", percent=percent(levels[-1]), label=name)
                spots = [(x0 + along * (x1 - x0), y0 + along * (y1 - y0)) for along in _ALONG]
                choices.append([Text(*spot, words, "muted") for spot in spots])
    return lines, choices
