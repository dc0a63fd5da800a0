"""The perceptron panel: the all-or-nothing learner beside the logistic one."""

import numpy as np

from logitlab.analysis.data import Part
from logitlab.analysis.judging.sentence_losses import true_leads
from logitlab.analysis.perceptron import Race, race
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n
from logitlab.base.work import Work, named
from logitlab.model import Matrix, Vector, decide
from logitlab.views.kit.controls import slider
from logitlab.views.kit.elements import Child, Element, Node, h, hint, spaced, table
from logitlab.views.kit.figure import Axis, Layer, Line, Picture, Text, axis, figure, round_up
from logitlab.views.kit.numbers import some_of
from logitlab.views.panels.learning.plots import class_keys, sentence_markers, two_boundaries
from logitlab.views.picture.chart import Chart
from logitlab.views.picture.plane import boundary
from logitlab.views.screen import Screen
from logitlab.workspace.actions.training import Seek


def perceptron_panel(screen: Screen) -> Work[list[Node]]:
    study = screen.study
    both = yield from race(study, screen.memo)
    if screen.chart.view.kind == "counts":
        picture = figure(_boundaries(screen.chart, both))
    else:
        picture = figure(
            (yield from _leads(study, both)),
            say(
                "Each point is a row. A lead below 0 is a mistake. The perceptron stops pushing "
                "once a lead is past 0, however narrowly."
            ),
        )
    shown = some_of(both.step, both.total_steps)
    rules = say(
        "Both start from the same weights and meet the same rows in the same order. The "
        "perceptron only moves after a mistake. The logistic classifier also learns from rows "
        "that it gets right."
    )
    when = say_n(
        "Both are shown after {n} step; the main picture shows the best fit.",
        "Both are shown after {n} steps; the main picture shows the best fit.",
        both.step,
    )
    words = h(
        "div.stack",
        slider(say("Updates so far"), Seek(), both.step, shown, (0, both.total_steps, 1)),
        _tally(study, both),
        hint(spaced(rules, None if study.stepping else when)),
    )
    return [h("div.pair", words, picture)]


def _tally(study: Study, both: Race) -> Element:
    data, threshold = study.data, study.experiment.threshold

    def mistakes(title: str, part: Part, perceptron: Matrix, logistic: Matrix) -> list[str]:
        answers = (decide(perceptron), decide(logistic, threshold))
        return [title, *(some_of((given != part.labels).sum(), len(part)) for given in answers)]

    rows = [
        mistakes(
            say("Mistakes"), data.train, both.perceptron.train_scores, both.logistic.train_scores
        )
    ]
    if len(data.test):
        scores = (both.perceptron.test_scores, both.logistic.test_scores)
        rows.append(mistakes(say("Test mistakes"), data.test, *scores))
    rows.append([say("Steps it learned from"), some_of(both.changes, both.step), say("every one")])
    head: list[Child] = [h("span.unseen", say("Measure")), say("Perceptron"), say("Logistic")]
    return table(say("The perceptron and the logistic classifier"), head, rows)


def _boundaries(chart: Chart, both: Race) -> Picture:
    threshold = chart.study.experiment.threshold
    return two_boundaries(
        chart,
        say("Two learners"),
        say("the perceptron's and the logistic line at step {step}", step=both.step),
        (say("logistic"), boundary(both.logistic.classifier, threshold, chart.x, chart.y)),
        (say("perceptron"), boundary(both.perceptron.classifier, 0.5, chart.x, chart.y)),
    )


def _leads(study: Study, both: Race) -> Work[Picture]:
    labels, threshold = study.data.train.labels, study.experiment.threshold
    across = yield from named(
        say("Drawing"), true_leads(both.logistic.train_scores, labels, threshold)
    )
    up = yield from named(say("Drawing"), true_leads(both.perceptron.train_scores, labels, 0.5))
    x = _lead_axis(say("Logistic: the true label's lead"), across)
    y = _lead_axis(say("Perceptron: lead"), up)
    layers: list[Layer] = [
        Line([x.low, x.high, None, 0.0, 0.0], [0.0, 0.0, None, y.low, y.high], "muted", 1),
        *sentence_markers(across, up, study, x, y),
        Text(x.high, y.high, say("both right"), "muted", "right", -6, -10),
        Text(x.low, y.low, say("both wrong"), "muted", "left", 6, 10),
    ]
    summary = say("how far each puts every row's true label ahead")
    return Picture(say("Two learners"), summary, x, y, layers, class_keys(study.classes))


def _lead_axis(label: str, leads: Vector) -> Axis:
    reach = round_up(1.1 * float(np.abs(leads).max()))
    return axis(label, -reach if leads.min() < -0.36 * reach else -0.4 * reach, reach)
