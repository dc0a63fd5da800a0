"""The student's classifier beside the built-in one, after the same steps."""

from msgspec.structs import replace

from logitlab.analysis.coding.trial import Trial
from logitlab.analysis.study import Study, score_parts
from logitlab.base.memo import Memo
from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.model import Classifier
from logitlab.reading.table import Table
from logitlab.views.kit.elements import Element, Node, h, hint, spaced
from logitlab.views.kit.figure import Key, Layer, Line, Picture, Text, axis, figure, round_up
from logitlab.views.kit.numbers import decimal, general, some_of
from logitlab.views.picture.boundary import boundary_picture
from logitlab.views.picture.chart import ASPECT, chart_study
from logitlab.views.screen import Screen

_OWN_INK = "#8f6bdc"


def comparison(screen: Screen, trial: Trial) -> Work[list[Node]]:
    if trial.report.trained is None:
        is_unexplained = trial.report.losses and not trial.report.fault
        return (
            [
                h(
                    "p.warning",
                    say("Training stopped, as a step gave no classifier of the right size."),
                )
            ]
            if is_unexplained
            else []
        )
    theirs, experiment = trial.trained, screen.experiment
    if theirs is None:
        return [h("p.warning", say("Your weights blew up, so there is no boundary to draw."))]
    inputs = (trial, experiment.threshold, experiment.display.focus)
    return (
        yield from screen.memo.run(
            "own code", inputs, say("Drawing"), lambda: _drawing(screen.study, trial, theirs)
        )
    )


def _drawing(study: Study, trial: Trial, theirs: Classifier) -> Work[list[Node]]:
    descent = trial.descent
    steps, losses = yield from descent.loss_curve(descent.total_steps)
    built_in = yield from descent.seek(descent.total_steps)
    figures = [
        (yield from _boundary(study, theirs, say("Your code"))),
        (yield from _boundary(study, built_in, say("Built-in code"))),
        _curves(steps.tolist(), trial.report.losses, losses.tolist()),
    ]
    how = say_n(
        "Both took the same {n} step, one sentence at a time, at a learning rate of {rate}.",
        "Both took the same {n} steps, one sentence at a time, at a learning rate of {rate}.",
        descent.total_steps,
        rate=general(descent.plan.rate),
    )
    return [h("div.own-and-built-in", figures), hint(how)]


def _boundary(study: Study, classifier: Classifier, title: str) -> Work[Element]:
    fit, memo = (yield from score_parts(classifier, study.data)), Memo()
    bare = replace(study.experiment, pinned=None, to_score=Table())
    chart = yield from chart_study(Study(bare, study.data, fit, None), memo)
    picture = replace((yield from boundary_picture(chart, memo)), title=title)
    if study.is_binary:  # The picture is small, and its legend says as much as its labels would.
        picture.layers = [layer for layer in picture.layers if not _is_guide(layer)]
    right = some_of(int((~chart.is_wrong).sum()), chart.labelled)
    return h("div.stack", h("h3", title), figure(picture, say("Right: {count}", count=right)))


def _is_guide(layer: Layer) -> bool:
    return isinstance(layer, Text) or (isinstance(layer, Line) and layer.dashed)


def _curves(steps: list[float], theirs: list[float | None], built_in: list[float]) -> Element:
    known = [*built_in, *(loss for loss in theirs if loss is not None)]
    low = -round_up(-1.05 * min(known)) if min(known) < 0 else 0
    places = [None if loss is None else step for step, loss in zip(steps, theirs, strict=True)]
    layers: list[Layer] = [
        Line(places, theirs, _OWN_INK, 4),
        Line(steps, built_in, width=1.5, dashed=True),
    ]
    ends = spaced(
        None if theirs[-1] is None else say("Yours ends at {loss}.", loss=decimal(theirs[-1], 3)),
        say("The built-in one ends at {loss}.", loss=decimal(built_in[-1], 3)),
    )
    title = say("Log loss by step")
    picture = Picture(
        title,
        "".join(map(str, ends)),
        axis(say("Steps"), 0, steps[-1], whole=True),
        axis(say("Mean log loss"), low, round_up(1.05 * max(known))),
        layers,
        [Key(say("Your code"), "line", _OWN_INK), Key(say("Built-in code"), "dashed")],
        ASPECT,
    )
    return h("div.stack", h("h3", title), figure(picture, ends))
