"""Training loss beside test loss: over C, over the steps, or over the number of sentences."""

import math

from logitlab.analysis.judging import overfitting
from logitlab.analysis.judging.metrics import measure
from logitlab.analysis.judging.overfitting import C_STOPS, Losses
from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.kit.controls import button, choice, fold, setting
from logitlab.views.kit.elements import Child, Node, h, hint, nodes, spaced, table
from logitlab.views.kit.figure import (
    Axis,
    Key,
    Layer,
    Line,
    Picture,
    Points,
    axis,
    figure,
    round_up,
)
from logitlab.views.kit.numbers import decimal, general, some_of
from logitlab.views.page.curve import LOSS_INK
from logitlab.views.panels.quality.testing import keep_back_button
from logitlab.views.screen import Screen
from logitlab.workspace.actions.training import UseC

_SUGGESTION = "suggested-c"
_TEST_INK, _VALIDATED_INK = "#d4503a", "#00996f"
_CURVES = {"c": overfitting.over_c, "steps": overfitting.over_steps, "size": overfitting.over_size}


def overfitting_panel(screen: Screen) -> Work[list[Node]]:
    study, display = screen.study, screen.experiment.display
    losses = yield from _CURVES[display.over](study, screen.memo)
    is_asked = _SUGGESTION in display.unfolded
    validated = (yield from overfitting.validated_losses(study, screen.memo)) if is_asked else []
    drawn = validated if isinstance(validated, list) and display.over == "c" else []
    options = [("c", "C"), ("steps", say("Steps")), ("size", say("Rows"))]
    picker = choice(say("Compare over"), setting("display.over"), display.over, options)
    suggestion = _suggestion(study, validated) if is_asked else None
    words = nodes(
        (yield from _standing(screen)),
        fold(_SUGGESTION, say("Suggest a C"), suggestion, is_open=is_asked),
        hint(_reading(study)),
    )
    plot = figure(_picture(study, losses, drawn, 2.0 if screen.is_beside_picture else 1.6))
    return [
        h("div.pair", h("div.stack", h("div.row.testing", picker), plot), h("div.stack", words))
    ]


def _standing(screen: Screen) -> Work[list[Node]]:
    """The model on screen, on both sides."""
    study = screen.study
    if not len(study.data.test):
        need = say("Overfitting only shows on rows that the model did not learn from.")
        return nodes(h("p", need), h("div.row", keep_back_button(study)))
    training = yield from measure(study, "training", screen.memo)
    test = yield from measure(study, "test", screen.memo)
    rows: list[list[Child]] = [
        [name, some_of(metrics.right, len(metrics)), decimal(metrics.log_loss, 3)]
        for name, metrics in ((say("Training rows"), training), (say("Test rows"), test))
    ]
    head = [say("Now"), say("Right"), say("Mean log loss")]
    is_too_sure = training.log_loss < _guessing(study) < test.log_loss
    warning = say("On new rows it is too sure: its log loss is worse than guessing.")
    return nodes(
        table(say("Training beside test"), head, rows),
        h("p.warning", warning) if is_too_sure else None,
    )


def _reading(study: Study) -> str:
    over = study.experiment.display.over
    if over == "size":
        return say(
            "Each point is a best fit to some of the training rows. If the test loss is still "
            "falling at the right, more rows would help."
        )
    if over == "steps":
        return say(
            "This is the whole run of descent. If the test loss turns upward while the training "
            "loss falls, the model has begun to overfit, and it is time to stop."
        )
    return say(
        "Each point is a best fit. Where the training loss falls but the test loss rises, the "
        "model is memorising its rows. That is overfitting."
    )


def _suggestion(study: Study, validated: list[float] | str) -> list[Node]:
    if isinstance(validated, str):
        return [h("p", validated)]
    loss, c = min(zip(validated, C_STOPS, strict=True))
    found = say(
        "Cross-validation suggests C = {c}, with a mean log loss of {loss}.",
        c=general(c),
        loss=decimal(loss, 3),
    )
    use = button(say("Use C = {c}", c=general(c)), UseC(c), "small")
    return nodes(
        h("p", spaced(found, None if c == study.experiment.c and not study.stepping else use)),
        hint(
            say(
                "It uses the training rows alone. A C picked for its test result would make "
                "the test look better than it is."
            )
        ),
    )


def _guessing(study: Study) -> float:
    return math.log(len(study.classes))


def _picture(study: Study, losses: Losses, validated: list[float], aspect: float) -> Picture:
    x, places, now = _across(study, losses)
    guess = _guessing(study)
    y = axis(
        say("Mean log loss"),
        0,
        round_up(1.05 * max(guess, *losses.training, *losses.test, *validated)),
    )
    layers: list[Layer] = [Line([x.low, x.high], [guess, guess], "muted", 1, dashed=True)]
    legend = []
    curves = (
        (say("training"), places, losses.training, LOSS_INK, False),
        (say("test"), places, losses.test, _TEST_INK, True),
        (say("cross-validated"), list(map(math.log10, C_STOPS)), validated, _VALIDATED_INK, False),
    )
    for name, across, up, ink, is_dotted in curves:
        if up:
            layers += [Line(across, up, ink), *([Points(across, up, ink, radius=3)] * is_dotted)]
            legend.append(Key(name, "dot" if is_dotted else "line", ink))
    legend.append(Key(say("guessing"), "dashed", "muted"))
    if now is not None:
        layers.insert(0, Line([now, now], [y.low, y.high], width=1))
        legend.append(Key(say("now"), "line"))
    summary = say(
        "the training loss goes from {first} to {last}",
        first=decimal(losses.training[0], 3),
        last=decimal(losses.training[-1], 3),
    )
    if losses.test:
        summary = say(
            "the test loss goes from {first} to {last}, and is {lowest} at its lowest",
            first=decimal(losses.test[0], 3),
            last=decimal(losses.test[-1], 3),
            lowest=decimal(min(losses.test), 3),
        )
    return Picture(say("Training beside test"), summary, x, y, layers, legend, aspect)


def _across(study: Study, losses: Losses) -> tuple[Axis, list[float], float | None]:
    """The axis, the curves' places on it, and that of the model on screen."""
    over, end = study.experiment.display.over, 1.03 * losses.places[-1]
    if over == "c":
        ticks = tuple((math.log10(c), general(c)) for c in C_STOPS[::2])
        now = None if study.stepping else math.log10(study.experiment.c)
        return Axis("C", -3.2, 3.2, ticks), list(map(math.log10, losses.places)), now
    if over == "steps":
        step = study.stepping.step if study.stepping else None
        return axis(say("Steps"), 0, end, whole=True), losses.places, step
    return axis(say("Training rows"), 0, end, whole=True), losses.places, None
