"""The sigmoid panel: the smooth curve beside the step function, and its slope."""

import numpy as np

from logitlab.analysis.judging.sentence_losses import sigmoid_scores
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work, finish
from logitlab.model import Vector, sigmoid, step
from logitlab.views.kit.controls import setting, slider
from logitlab.views.kit.elements import Node, h, hint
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
from logitlab.views.kit.numbers import decimal, general
from logitlab.views.panels.learning.plots import class_keys, sentence_markers
from logitlab.views.panels.words.parts import class_picker
from logitlab.views.screen import Screen

LEAST_REACH = 6.0
_MOST_REACH = 20.0
_SLOPE_INK = "#c9449a"


def sigmoid_panel(screen: Screen) -> Work[list[Node]]:
    study, probe = screen.study, screen.experiment.display.probe
    scores = yield from screen.memo.run(
        "sigmoid scores",
        (study.fit, study.focus),
        say("Drawing"),
        lambda: sigmoid_scores(study.fit.train_scores, study.focus),
    )
    chance, span = float(sigmoid(probe)), (-LEAST_REACH, LEAST_REACH, 0.1)
    controls = h(
        "div.fields",
        slider(say("Try a score"), setting("display.probe"), probe, decimal(probe, 1), span),
        None if study.is_binary else class_picker(screen, say("Probability of")),
    )
    smooth = figure(
        _curve(study, scores, probe),
        say(
            "The sigmoid gives {value}. Its slope there is {slope}.",
            value=decimal(chance, 3),
            slope=decimal(chance * (1 - chance), 3),
        ),
    )
    jump = say("The step gives {value}. Its slope there is 0.", value=int(step(probe)))
    if probe == 0:
        jump = say("The step gives 1. It jumps there, so it has no slope.")
    sudden = figure(_jump(study, scores, probe), jump)
    return [h("div.probe", controls), h("div.pair", smooth, sudden), *_explanation(study, scores)]


def sigmoid_picture(study: Study) -> Picture:
    """The training sentences on the sigmoid, with the step function behind it."""
    return _curve(study, finish(sigmoid_scores(study.fit.train_scores, study.focus)), None)


def sigmoid_line(x: Axis) -> Line:
    """The curve across an axis, with most of its points where it bends."""
    scores = np.concatenate([[x.low], np.linspace(-7, 7, 57).clip(x.low, x.high), [x.high]])
    return Line(scores.tolist(), sigmoid(scores).round(4).tolist())


def probability_axis(label: str) -> Axis:
    return Axis(label, -0.08, 1.08, tuple((p, general(p)) for p in (0.0, 0.5, 1.0)))


def _curve(study: Study, scores: Vector, probe: float | None) -> Picture:
    about = shorten(study.classes[study.focus], 16)
    x, y = (
        _score_axis(study, scores, probe),
        probability_axis(say("Probability of “{label}”", label=about)),
    )
    layers: list[Layer] = [sigmoid_line(x)]
    layers += sentence_markers(scores, sigmoid(scores), study, x, y)
    legend = class_keys(study.classes)
    if probe is None:
        layers.insert(0, Line([x.low, 0, 0, x.high], [0.0, 0, 1, 1], "muted", 1.5, dashed=True))
        legend += [Key(say("sigmoid"), "line"), Key(say("step function"), "dashed", "muted")]
    else:
        chance = float(sigmoid(probe))
        layers += _tangent(probe, chance, chance * (1 - chance), x)
        legend.append(Key(say("slope at your score"), "line", _SLOPE_INK))
    summary = say_n(
        "an S-shaped curve from 0 to 1, with {n} row on it at scores from {low} to {high}",
        "an S-shaped curve from 0 to 1, with {n} rows on it at scores from {low} to {high}",
        len(scores),
        low=decimal(scores.min()),
        high=decimal(scores.max()),
    )
    return Picture(say("Sigmoid"), summary, x, y, layers, legend, 2.0)


def _jump(study: Study, scores: Vector, probe: float) -> Picture:
    x, y = _score_axis(study, scores, probe), probability_axis(say("All or nothing"))
    layers: list[Layer] = [
        Line([0.0, 0.0], [0.0, 1.0], "muted", 1, dashed=True),
        Line([x.low, 0.0, None, 0.0, x.high], [0.0, 0.0, None, 1.0, 1.0]),
        *sentence_markers(scores, step(scores), study, x, y),
        *_tangent(probe, float(step(probe)), 0.0 if probe else None, x),
    ]
    summary = say("the step function, flat at 0 for scores below 0 and at 1 from there on")
    return Picture(y.label, summary, x, y, layers, [Key(say("step function"), "line")], 2.0)


def _score_axis(study: Study, scores: Vector, probe: float | None) -> Axis:
    widest = min(round_up(float(np.abs(scores).max())), _MOST_REACH)
    reach = 1.05 * max(LEAST_REACH, widest, abs(probe or 0))
    return axis(
        say("Score") if study.is_binary else say("Its score against all the others"), -reach, reach
    )


def _tangent(score: float, height: float, slope: float | None, x: Axis) -> list[Layer]:
    ring = Points([score], [height], _SLOPE_INK, radius=8, hollow=True)
    if slope is None:
        return [ring]
    run = 0.13 * x.span
    ends = [height - slope * run, height + slope * run]
    return [Line([score - run, score + run], ends, _SLOPE_INK, 2.5), ring]


def _explanation(study: Study, scores: Vector) -> list[Node]:
    lines: list[Node] = [
        h(
            "p",
            say(
                "Change a weight a little and the score moves a little. The step function is "
                "flat, so nothing shows whether that helped. The sigmoid always slopes, so it "
                "always shows which way is better."
            ),
        ),
        hint(
            say(
                "Fitting a curve that gives a number is called regression. That is why this "
                "classifier is named logistic regression: it gives a number first, and picks a "
                "label from that."
            )
        ),
    ]
    if not study.is_binary:
        lines.append(
            hint(say("Softmax is a sigmoid too, of one label's score against all the others."))
        )
    if beyond := int((np.abs(scores) > 1.05 * _MOST_REACH).sum()):
        lines.append(
            hint(
                say_n(
                    "Drawn at the edge: {n} row scoring beyond it.",
                    "Drawn at the edge: {n} rows scoring beyond it.",
                    beyond,
                )
            )
        )
    return lines
