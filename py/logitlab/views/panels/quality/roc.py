"""The ROC plot, with its area and the place of the present threshold."""

import numpy as np

from logitlab.analysis.judging.metrics import answers_of, judged_side, labels_and_scores
from logitlab.analysis.judging.roc import Roc, roc_curve
from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.views.kit import palette
from logitlab.views.kit.controls import choice, setting
from logitlab.views.kit.elements import Node, h, hint, nodes, rich, spaced
from logitlab.views.kit.figure import Key, Layer, Line, Picture, Points, figure, share_axis
from logitlab.views.kit.numbers import decimal
from logitlab.views.panels.quality.wording import on_side, out_of, plain_name
from logitlab.views.screen import Screen

_POINTS = 600


def roc_panel(screen: Screen) -> Work[list[Node]]:
    """For softmax, the chosen class against all the others."""
    study, focus = screen.study, screen.study.focus
    side, name = judged_side(study), plain_name(study, focus)
    labels, scores = labels_and_scores(study, side)
    roc = yield from screen.memo.run(
        "roc",
        (study.fit, focus),
        say("Trying every threshold"),
        lambda: roc_curve(scores, labels, focus),
    )
    picker = None
    if not study.is_binary:
        options = [(label, shorten(label, 40)) for label in study.classes]
        action = setting("display.focus")
        picker = h("div.row", choice(say("Label to find"), action, study.classes[focus], options))
    if roc is None:
        need = rich(
            "The curve needs some rows labelled {label} and some labelled something else.",
            label=name,
        )
        return nodes(picker, h("h3", on_side(say("ROC curve"), side)), h("p", need))
    answers = answers_of(study, side)
    (caught, total), (_, flagged) = answers.recall(focus), answers.precision(focus)
    alarms, others = flagged - caught, len(answers) - total
    area = h("b", say("Area {area}", area=decimal(roc.area, 3)))
    if side == "test":
        result, seen = rich("{area} on the test rows.", area=area), None
    else:
        result = rich("{area} on the training rows.", area=area)
        seen = say("It has seen them, so expect less on new ones.")
    now = rich(
        "As it is set now, it finds {caught} labelled {label}, and raises a false alarm on "
        "{alarms} of the others.",
        caught=out_of(caught, total),
        label=name,
        alarms=out_of(alarms, others),
    )
    words = nodes(
        h("p.result-line", result),
        hint(spaced(say("An area of 1 is perfect, and 0.5 is no better than guessing."), seen)),
        h("p", now),
        hint(
            say(
                "Each point on the curve is one threshold. Lowering it finds more, but raises more "
                "false alarms. The nearer the curve gets to the top left corner, the better."
            )
        ),
    )
    plot = figure(_picture(study, roc, (alarms / others, caught / total)))
    return nodes(picker, h("div.pair.roc", plot, h("div.stack", words)))


def _picture(study: Study, roc: Roc, now: tuple[float, float]) -> Picture:
    name, ink = (
        shorten(study.classes[study.focus], 24),
        palette.colour(study.marks[study.focus]),
    )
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
        on_side(say("ROC curve"), judged_side(study)),
        say("area {area} for “{label}”", label=name, area=decimal(roc.area, 3)),
        share_axis(say("False alarms among the others")),
        share_axis(say("“{label}” found (recall)", label=name)),
        layers,
        [
            Key(say("every threshold"), "line", ink),
            Key(say("now"), "dot"),
            Key(say("guessing"), "dashed", "muted"),
        ],
        aspect=1.15,
    )
