"""The losses panel: absolute, square and log loss, and how a product becomes a sum."""

import math
from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.judging.sentence_losses import Losses, training_losses
from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.model import Indices, log_losses
from logitlab.views.kit.elements import Child, Element, Node, h, hint, rich, table
from logitlab.views.kit.figure import Axis, Key, Layer, Line, Picture, Text, axis, figure
from logitlab.views.kit.formulas import formulas
from logitlab.views.kit.numbers import decimal, from_logarithm, general
from logitlab.views.kit.palette import class_name
from logitlab.views.page.sources import content_heading
from logitlab.views.panels.learning.plots import sentence_markers
from logitlab.views.panels.words.parts import followed_row, marked_sentence, sentence_picker
from logitlab.views.picture.labels import Room
from logitlab.views.screen import Screen

_ALL_ROWS = 12
_WORST_ROWS = 6
_FACTORS = 4
_ASPECT = 1.5
_LEAST_TOP, _MOST_TOP = 2, 8


def losses_panel(screen: Screen) -> Work[list[Node]]:
    study = screen.study
    losses = yield from training_losses(study, screen.memo)
    curves = figure(
        _curves(study, losses),
        say(
            "Each row sits on all three curves. Absolute and square loss never pass 1. Log loss "
            "has no ceiling, so being sure and wrong costs a lot."
        ),
    )
    size = len(losses.log)
    shown = np.arange(size) if size <= _ALL_ROWS else largest(losses.log, _WORST_ROWS)
    numbers = h(
        "div.stack",
        h("div.losses", _table(study, losses, shown)),
        hint(
            say(
                "Here p is the probability given to the row's true label. Absolute loss is 1 − p, "
                "square loss is that squared, and log loss is −ln p."
            )
        ),
        _product(losses, shown),
    )
    return [h("div.pair", numbers, h("div.stack", curves, _formula(screen)))]


def _formula(screen: Screen) -> list[Node]:
    """The usual way to write it, with one sentence's numbers filled in."""
    study, row = screen.study, followed_row(screen.study)
    scores, y = study.fit.train_scores[row, None], int(study.data.train.labels[row])
    logs = [-log_losses(scores, [number]).item() for number in (y, 1, 0)]
    if study.is_binary:
        name = "log-loss"
        terms = f"−{y} × ln({from_logarithm(logs[1])}) − {1 - y} × ln({from_logarithm(logs[2])})"
        letters = rich(
            "In this formula p is the probability of {yes}, and y is 1 for {yes} and 0 for {no}. "
            "So one half is always multiplied by 0.",
            yes=class_name(study.classes, 1),
            no=class_name(study.classes, 0),
        )
    else:
        name, terms = "cross-entropy", f"−ln({from_logarithm(logs[0])})"
        letters = [say("With more than two labels, log loss is also called cross entropy.")]
    return [
        h("p.heading", say("The formula")),
        sentence_picker(screen),
        formulas()[name],
        h("p.worked", f"{terms} = ", h("b", decimal(-logs[0], 3))),
        hint(letters),
    ]


def _table(study: Study, losses: Losses, shown: Indices) -> Element:
    size, kinds = len(losses.log), (losses.absolute, losses.square, losses.log)
    rows: list[list[Child]] = [
        [
            (
                marked_sentence(study, row, 40),
                h("small", " ", say("(wrong)")) if losses.is_wrong[row] else None,
            ),
            *(decimal(values[row], 3) for values in (losses.chance, *kinds)),
        ]
        for row in shown.tolist()
    ]
    if len(shown) < size:
        rest = (decimal(values.sum() - values[shown].sum(), 3) for values in kinds)
        rows.append([say("{count} with less error", count=size - len(shown)), "", *rest])
    rows.append([h("b", say("Total")), "", *(h("b", decimal(values.sum(), 3)) for values in kinds)])
    rows.append([say("Mean"), "", *(decimal(values.mean(), 3) for values in kinds)])
    head = [
        content_heading(study.experiment.table),
        "p",
        say("Absolute"),
        say("Square"),
        say("Log"),
    ]
    return table(say("Each row's losses"), head, rows)


def _product(losses: Losses, shown: Indices) -> list[Element]:
    first, total = losses.log[shown[:_FACTORS]].tolist(), float(losses.log.sum())

    def chain(sign: str, terms: Iterable[str]) -> str:
        return f" {sign} ".join([*terms, *(["…"] if len(losses.log) > _FACTORS else [])]) + " = "

    product = from_logarithm(-total)
    return [
        h("p.heading", say("Why a logarithm?")),
        h("p", say("Multiply every p to get the chance of all the true labels at once:")),
        h("p.worked", chain("×", (from_logarithm(-loss) for loss in first)), h("b", product)),
        h(
            "p",
            say("That soon gets tiny. Taking −ln of each number turns multiplying into adding:"),
        ),
        h("p.worked", chain("+", (decimal(loss, 3) for loss in first)), h("b", decimal(total, 3))),
        hint(
            say(
                "This is the total log loss, and it is −ln({product}). So the smallest log loss "
                "means the biggest product.",
                product=product,
            )
        ),
    ]


def _curves(study: Study, losses: Losses) -> Picture:
    top = min(max(math.ceil(float(losses.log.max()) + 0.1), _LEAST_TOP), _MOST_TOP)
    ticks = tuple((p, general(p)) for p in (0.0, 0.25, 0.5, 0.75, 1.0))
    x, y = (
        Axis(say("p, for the true label"), -0.03, 1.03, ticks),
        axis(say("Loss"), -0.04 * top, top),
    )
    chances = np.linspace(0.02, 1, 50) ** 2  # closer together where the logarithm is steep
    across = chances.round(5).tolist()
    layers: list[Layer] = [
        Line(across, (-np.log(chances)).round(4).tolist()),
        Line([0.0, 1.0], [1.0, 0.0], "muted", 1.5),
        Line(across, ((1 - chances) ** 2).round(4).tolist(), "muted", 1.5, dashed=True),
    ]
    for values in (losses.square, losses.absolute, losses.log):
        layers += sentence_markers(losses.chance, values, study, x, y)
    # Translators: the three kinds of loss.
    log, absolute, square = say("log"), say("absolute"), say("square")
    room = Room(x, y, _ASPECT)
    room.add(layers)
    for text, spots in (
        (
            Text(0, 0, log, align="left", dx=10, bold=True),
            [(math.exp(-share * top), share * top) for share in (0.8, 0.9, 0.7)],
        ),
        (Text(0, 0, absolute, align="left", dy=12), [(p, 1 - p) for p in (0.02, 0.1, 0.2)]),
        (
            Text(0, 0, square, align="right", dx=-6, dy=-9),
            [(p, (1 - p) ** 2) for p in (0.3, 0.4, 0.5, 0.2)],
        ),
    ):
        layers.append(room.write([replace(text, x=p, y=loss) for p, loss in spots]))
    legend = [Key(log, "line"), Key(absolute, "line", "muted"), Key(square, "dashed", "muted")]
    summary = say("each falls to 0 as the true label's probability rises to 1")
    return Picture(say("Three losses"), summary, x, y, layers, legend, _ASPECT)
