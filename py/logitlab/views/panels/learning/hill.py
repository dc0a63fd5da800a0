"""The hill that descent walks down: the loss over two weights, as a contour map."""

import numpy as np

from logitlab.analysis.descent.hill import Slice, heights, path, penalty_c
from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.study import Study, best_fit
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.model import Matrix, Vector
from logitlab.views.kit.controls import choice
from logitlab.views.kit.elements import Element, Node, h, spaced
from logitlab.views.kit.figure import (
    Axis,
    Key,
    Layer,
    Line,
    Picture,
    Points,
    Shading,
    Text,
    axis,
    figure,
    round_up,
)
from logitlab.views.kit.numbers import decimal, general
from logitlab.views.page.curve import LOSS_INK
from logitlab.views.panels.words.parts import class_picker, focus_score
from logitlab.views.picture.labels import Room
from logitlab.views.screen import Screen
from logitlab.workspace.actions.training import ChooseHillAxis

_OFFERED = 30
_FINE, _COARSE = 49, 25  # places along each axis
_FINE_ROWS = 60
_CONTOURS = 8
_LABEL_TRIES = 12
_GREY, _DARKEST = (128, 134, 146), 0.4
_BEST_INK = "#00996f"


def hill(screen: Screen) -> Work[tuple[Element, Element]]:
    """The map, and the drop-downs that choose its two weights."""
    study, memo = screen.study, screen.memo
    best = (yield from best_fit(study.data, screen.experiment.c, memo)).classifier
    score = focus_score(study)
    strongest = memo.keep(
        "hill weights", (best, score), lambda: largest(np.abs(best.weights[:, score]), _OFFERED)
    ).tolist()
    cut = Slice(_columns(study, strongest), score)
    walked, goal = (yield from path(study, cut, memo)), cut.place(best)
    x, y = (_axis(study, cut, side, [at[side] for at in (*walked, goal)]) for side in (0, 1))
    count = _FINE if len(study.data.train) <= _FINE_ROWS else _COARSE
    across, up = _places(x, count), _places(y, count)
    ground = yield from memo.run(
        "hill",
        (study.fit, cut, x, y, penalty_c(study)),
        say("Drawing"),
        lambda: heights(study, cut, across, up),
    )
    aspect = 1.9 if screen.is_beside_picture else 1.6
    marks, room = _marks(walked, goal), Room(x, y, aspect)
    room.add(marks, keep_clear=True)
    layers = [_tint(ground), *_contours(ground, across, up, room), *marks]
    legend = [
        Key(say("path"), "line", LOSS_INK),
        Key(say("now"), "dot"),
        Key(say("best fit"), "ring", _BEST_INK),
    ]
    summary = say(
        "the loss over two weights, which are now {across} and {up}",
        across=decimal(walked[-1][0]),
        up=decimal(walked[-1][1]),
    )
    picture = Picture(
        say("The hill"), summary, x, y, layers, legend[study.stepping is None :], aspect
    )
    return figure(picture, _caption(screen)), _pickers(screen, cut, strongest)


def contour(ground: Matrix, across: Vector, up: Vector, level: float) -> Matrix:
    """A closed line round the ground that lies below `level`, and along the grid's edge.

    The log loss is convex, so that ground is too, and its rim can be put in order by angle.
    """
    grid = np.stack(np.meshgrid(across, up), axis=-1)
    is_edge = np.ones(ground.shape, bool)
    is_edge[1:-1, 1:-1] = False
    found = [grid[is_edge & (ground < level)]]
    for rises, places in ((ground - level, grid), ((ground - level).T, grid.swapaxes(0, 1))):
        crosses = (rises[:-1] < 0) != (rises[1:] < 0)
        here, there = rises[:-1][crosses, None], rises[1:][crosses, None]
        start, end = places[:-1][crosses], places[1:][crosses]
        found.append(start + here / (here - there) * (end - start))
    rim = np.concatenate(found)
    if not len(rim):
        return rim
    order = np.arctan2(*(rim - rim.mean(axis=0)).T).argsort()
    return np.asarray(rim[np.append(order, order[0])])


def _columns(study: Study, strongest: list[int]) -> tuple[int | None, int | None]:
    """The chosen weights; in place of any that is missing, the strongest, and then the bias."""
    index = study.data.featurizer.index
    chosen = [
        index.get(name) for name in study.experiment.display.hill if not name or name in index
    ]
    columns = list(dict.fromkeys([*chosen, *sorted(strongest[:2]), None]))
    return columns[0], columns[1]


def _axis(study: Study, cut: Slice, side: int, values: list[float]) -> Axis:
    """Its ends are round, so that they seldom move as the path grows."""
    low, high = min(0, *values), max(0, *values)
    unit = round_up(max(high - low, 0.5)) / 4
    column = cut.columns[side]
    label = say("Bias")
    if column is not None:
        label = say("Weight of “{word}”", word=shorten(study.data.featurizer.names[column], 20))
    return axis(
        label, unit * float(np.floor(low / unit - 0.6)), unit * float(np.ceil(high / unit + 0.6))
    )


def _places(along: Axis, count: int) -> Vector:
    """The middles of `count` cells, and of one more beyond each end, where contours close."""
    return along.low + (np.arange(-1, count + 1) + 0.5) / count * along.span


def _tint(ground: Matrix) -> Shading:
    inside = ground[-2:0:-1, 1:-1]
    cells = np.empty((*inside.shape, 4), np.uint8)
    cells[..., :3] = _GREY
    cells[..., 3] = 255 * _DARKEST * np.sqrt((inside - inside.min()) / max(np.ptp(inside), 1e-12))
    return Shading(inside.shape[1], inside.shape[0], cells.tobytes())


def _levels(ground: Matrix) -> list[float]:
    """Round heights, closer together near the bottom, where the ground is flatter."""
    lowest, span = float(ground.min()), float(np.ptp(ground))
    if span < 1e-9:
        return []
    rises = span * (np.arange(1, _CONTOURS + 1) / (_CONTOURS + 1)) ** 2.2
    places = -np.floor(np.log10(rises / 2))
    return sorted({round(lowest + r, int(p)) for r, p in zip(rises.tolist(), places, strict=True)})


def _contours(ground: Matrix, across: Vector, up: Vector, room: Room) -> list[Layer]:
    lines: list[Layer] = []
    labels: list[Layer] = []
    for number, level in enumerate(_levels(ground)):
        rim = contour(ground, across, up, level)
        x, y = rim.T.tolist()
        lines.append(Line(x, y, "muted", 1, 0.7))
        seen = rim[((rim > [across[1], up[1]]) & (rim < [across[-2], up[-2]])).all(axis=1)]
        if number % 2 and len(seen):
            spots = seen[:: len(seen) // _LABEL_TRIES + 1].tolist()
            labels.append(room.write([Text(a, b, general(level), "muted") for a, b in spots]))
    return lines + labels


def _marks(walked: list[tuple[float, float]], goal: tuple[float, float]) -> list[Layer]:
    x, y = [x for x, _ in walked], [y for _, y in walked]
    return [
        Line(x, y, LOSS_INK, 1.2, 0.75),
        Points(x[:-1], y[:-1], LOSS_INK, radius=1.6),
        *(Points([goal[0]], [goal[1]], _BEST_INK, radius=r, hollow=True) for r in (6.5, 7.5)),
        Points(x[-1:], y[-1:], radius=4),
    ]


def _caption(screen: Screen) -> list[Node]:
    study = screen.study
    height = say("Greyer is higher: more mean log loss.")
    if penalty_c(study) is not None:
        height = say("Greyer is higher: more mean log loss, with the penalty for large weights.")
    is_slice = study.classifier.weights.size + study.classifier.bias.size > 2
    return spaced(
        height,
        say("This is a slice: the rest of the model is held as it is now.") if is_slice else None,
        say("The best fit also keeps its weights small, so it need not lie at the bottom.")
        if penalty_c(study) is None and not screen.is_beside_picture
        else None,
    )


def _pickers(screen: Screen, cut: Slice, strongest: list[int]) -> Element:
    featurizer = screen.study.data.featurizer
    pair = ["" if column is None else featurizer.names[column] for column in cut.columns]
    picked = {screen.experiment.display.word} & featurizer.index.keys()
    names = sorted({"", *pair, *picked, *(featurizer.names[column] for column in strongest)})
    options = [(name, shorten(name, 40) or say("(bias)")) for name in names]
    pickers = [
        choice(label, ChooseHillAxis(pair=pair, place=place), pair[place], options)
        for place, label in enumerate((say("Weight across"), say("Weight up")))
    ]
    whose = None if screen.study.is_binary else class_picker(screen, say("Weights for"))
    return h("div.fields", pickers, whose)
