"""The ROC plot, with its area and the place of the present threshold."""

import numpy as np

from logitlab.analysis.judging.metrics import answers_of, judged_side, labels_and_scores
from logitlab.analysis.judging.roc import Roc, roc_curve
from logitlab.analysis.study import Study
from logitlab.base.messages import shorten
from logitlab.base.work import Work
from logitlab.views.kit import palette
from logitlab.views.kit.controls import choice, setting
from logitlab.views.kit.elements import Node, h, hint, nodes
from logitlab.views.kit.figure import Axis, Key, Layer, Line, Picture, Points, figure
from logitlab.views.kit.numbers import decimal
from logitlab.views.panels.quality.wording import out_of, plain_name
from logitlab.views.screen import Screen

_POINTS = 600
_TICKS = tuple((quarter / 4, f"{25 * quarter}%") for quarter in range(5))


def roc_panel(screen: Screen) -> Work[list[Node]]:
    """For softmax, the chosen class against all the others."""
    study, focus = screen.study, screen.study.focus
    side, name = judged_side(study), plain_name(study, focus)
    labels, scores = labels_and_scores(study, side)
    roc = yield from screen.memo.run(
        "roc",
        (study.fit, focus),
        "Trying every threshold",
        lambda: roc_curve(scores, labels, focus),
    )
    picker = None
    if not study.is_binary:
        options = [(label, shorten(label, 40)) for label in study.classes]
        action = setting("display.focus")
        picker = h("div.row", choice("Label to find", action, study.classes[focus], options))
    if roc is None:
        need = f"The curve needs some {side} sentences labelled "
        return nodes(picker, h("p", need, name, " and some labelled something else."))
    answers = answers_of(study, side)
    (caught, total), (_, flagged) = answers.recall(focus), answers.precision(focus)
    alarms, others = flagged - caught, len(answers) - total
    now = "At the present threshold" if study.is_binary else "Picking the likeliest label"
    seen = "" if side == "test" else " It has seen them, so expect less on new ones."
    words = nodes(
        h("p.result-line", h("b", f"Area {decimal(roc.area, 3)}"), f" on the {side} sentences."),
        hint(f"An area of 1 is perfect, and 0.5 is no better than guessing.{seen}"),
        h(
            "p",
            f"{now}, it finds {out_of(caught, total)} labelled ",
            name,
            f", and raises a false alarm on {out_of(alarms, others)} of the others.",
        ),
        hint(
            "Each point on the curve is one threshold. Lowering it finds more, but raises more "
            "false alarms. The nearer the curve gets to the top left corner, the better."
        ),
    )
    plot = figure(_picture(study, roc, (alarms / others, caught / total)))
    return nodes(picker, h("div.pair.roc", plot, h("div.stack", words)))


def _picture(study: Study, roc: Roc, now: tuple[float, float]) -> Picture:
    name, ink = shorten(study.classes[study.focus], 24), palette.colour(study.focus)
    # Of points closer than a pixel, the first and last will do; so no corner is cut.
    pixels = np.floor((roc.false_alarms + roc.caught) * _POINTS / 2)
    moves = np.diff(pixels) > 0
    kept = np.append(True, moves) | np.append(moves, True)
    layers: list[Layer] = [
        Line([0.0, 1.0], [0.0, 1.0], "muted", 1, dashed=True),
        Line(roc.false_alarms[kept].tolist(), roc.caught[kept].tolist(), ink, 2.5),
        Points([now[0]], [now[1]], radius=5.5),
    ]
    return Picture(
        f"ROC curve: “{name}” on the {judged_side(study)} sentences, area {decimal(roc.area, 3)}",
        Axis("False alarms among the others", -0.03, 1.03, _TICKS),
        Axis(f"“{name}” found (recall)", -0.03, 1.03, _TICKS),
        layers,
        [
            Key("every threshold", "line", ink),
            Key("now", "dot"),
            Key("guessing", "dashed", "muted"),
        ],
        aspect=1.15,
    )
