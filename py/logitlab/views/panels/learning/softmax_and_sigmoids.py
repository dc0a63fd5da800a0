"""How softmax differs from a sigmoid for each class, and how it is one for two classes."""

import numpy as np

from logitlab.analysis.one_against_rest import separate_sigmoids
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.model import Vector, sigmoid, softmax
from logitlab.views.kit.controls import fold
from logitlab.views.kit.elements import Child, Element, h, hint, rich, table
from logitlab.views.kit.figure import Key, Layer, Picture, Points, axis, figure, round_up
from logitlab.views.kit.numbers import decimal, operand
from logitlab.views.kit.palette import class_name, colour
from logitlab.views.panels.learning.sigmoid import LEAST_REACH, probability_axis, sigmoid_line
from logitlab.views.screen import Screen

# Beyond these, the sigmoids take long enough to wait until they are asked for.
_UNASKED_CLASSES = 8
_UNASKED_COUNTS = 20_000


def one_against_rest(screen: Screen, row: int, numbers: list[int]) -> Work[Element]:
    """What separate sigmoids make of training sentence `row`."""
    count, features = len(screen.study.classes), screen.study.data.train.features
    title = h("p.heading", say("Why not a sigmoid for each label?"))
    if count <= _UNASKED_CLASSES and len(features.values) <= _UNASKED_COUNTS:
        return h("div.stack", title, (yield from _separate(screen, row, numbers)))
    name = f"sigmoids-{count}-{len(features)}"  # so that other data has to ask again
    is_open = name in screen.experiment.display.unfolded
    content = (yield from _separate(screen, row, numbers)) if is_open else None
    ask = fold(
        name, say("Train {count} separate sigmoids and see", count=count), content, is_open=is_open
    )
    return h("div.stack", title, ask)


def _separate(screen: Screen, row: int, numbers: list[int]) -> Work[list[Element]]:
    study = screen.study
    separate = yield from separate_sigmoids(study.data, screen.experiment.c, screen.memo)
    chances, totals = separate.probabilities[row], separate.totals
    rows: list[list[Child]] = [
        [class_name(study.classes, number), decimal(chances[number], 3)] for number in numbers
    ]
    if others := len(chances) - len(numbers):
        rows.append(
            [
                say_n("{n} other", "{n} others", others),
                decimal(np.delete(chances, numbers).sum(), 3),
            ]
        )
    rows.append([h("b", say("Total")), h("b", decimal(totals[row], 3))])
    return [
        table(say("Separate sigmoids"), [say("This label, or not?"), say("Its own sigmoid")], rows),
        hint(
            say(
                "Each is a best fit trained alone, on one label against the rest. Nothing makes "
                "them add up to 1: over your training rows the total runs from {low} to {high}.",
                low=decimal(totals.min(), 3),
                high=decimal(totals.max(), 3),
            )
        ),
    ]


def two_class_softmax(study: Study, scores: Vector) -> Element:
    """Softmax's shares for many pairs of scores, landing on the sigmoid of their gap."""
    gap, share = float(scores[1] - scores[0]), float(softmax(scores)[1])
    reach, about = max(LEAST_REACH, round_up(abs(gap))), shorten(study.classes[1], 16)
    x = axis(say("Gap between the two scores"), -1.05 * reach, 1.05 * reach)
    gaps = np.linspace(-reach, reach, 25)
    shares = softmax(np.column_stack([np.zeros_like(gaps), gaps]) + scores[0])[:, 1]
    layers: list[Layer] = [
        sigmoid_line(x),
        Points(gaps.tolist(), shares.tolist(), colour(study.marks[1]), radius=3.5),
        Points([gap], [share], "ink", radius=8, hollow=True),
    ]
    legend = [
        Key(say("sigmoid"), "line"),
        Key(say("softmax"), "dot", colour(study.marks[1])),
        Key(say("this row"), "ring"),
    ]
    summary = say("every share lands on the sigmoid of the gap between them")
    y = probability_axis(say("Share of “{label}”", label=about))
    picture = Picture(say("Softmax of two scores"), summary, x, y, layers, legend, 2.0)
    worked = f"sigmoid({decimal(scores[1])} − {operand(scores[0])}) = "
    return h(
        "div.stack",
        h("p.heading", say("With two labels, softmax is the sigmoid")),
        figure(picture),
        h("p.worked", worked, h("b", decimal(float(sigmoid(gap)), 3))),
        hint(
            rich(
                "That is the share of {label} again. Only the gap matters, so the model keeps the "
                "other score at 0.",
                label=class_name(study.classes, 1),
            )
        ),
    )
