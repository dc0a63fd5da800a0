"""The softmax panel: one sentence's scores become exponentials, then shares, then a loss."""

import numpy as np

from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.model import Vector, softmax
from logitlab.views.kit import palette
from logitlab.views.kit.controls import button, setting
from logitlab.views.kit.elements import Child, Element, Node, h, hint, rich, spaced, table
from logitlab.views.kit.numbers import decimal, from_logarithm, signed
from logitlab.views.panels.learning.softmax_and_sigmoids import one_against_rest, two_class_softmax
from logitlab.views.panels.words.parts import followed_row, sentence_picker
from logitlab.views.screen import Screen
from logitlab.workspace.actions.weights import NudgeScore

_ALL_CLASSES = 7
_LIKELIEST = 4
_NUDGE = 5


def softmax_panel(screen: Screen) -> Work[list[Node]]:
    study, display = screen.study, screen.experiment.display
    row = followed_row(study)
    truth, own = int(study.data.train.labels[row]), study.fit.train_scores[row]
    own = np.array([0.0, own.item()]) if study.is_binary else own
    nudges = np.array((display.nudges + (0.0,) * len(own))[: len(own)])
    # Chosen before the nudges, so that a slider stays where it is while it is dragged.
    numbers = list(range(len(own)))
    if len(own) > _ALL_CLASSES:
        numbers = sorted({truth, *largest(own, _LIKELIEST).tolist()})
    scores = own + nudges
    undo = button(say("Undo the nudges"), setting("display.nudges", value=[]), "quiet")
    method = say(
        "Raising e (about 2.718) to each score makes them all positive. Dividing each by the "
        "total makes shares that add up to 1. Nudges do not change the model."
    )
    stages = h(
        "div.stack",
        sentence_picker(screen),
        h("div.weights", [_nudge(study, number, nudges.item(number)) for number in numbers]),
        h("div.stages", _stages(study, scores, numbers, truth)),
        _cross_entropy(study, scores, truth),
        hint(spaced(method, undo if nudges.any() else None)),
    )
    if study.is_binary:
        return [h("div.pair", stages, two_class_softmax(study, scores))]
    return [h("div.pair", stages, (yield from one_against_rest(screen, row, numbers)))]


def _nudge(study: Study, number: int, nudge: float) -> Element:
    slider = h(
        "input",
        type="range",
        min=-_NUDGE,
        max=_NUDGE,
        step=0.1,
        value=nudge,
        action=NudgeScore(number=number),
        aria_label=say("Nudge the score of “{label}”", label=shorten(study.classes[number], 40)),
        aria_valuetext=signed(nudge, 1),
    )
    name = palette.class_name(study.classes, number)
    amount = say("nudge {amount}", amount=signed(nudge, 1))
    return h("div.weight", name, slider, h("small.number", amount), key=str(number))


def _stages(study: Study, scores: Vector, numbers: list[int], truth: int) -> Element:
    shares = softmax(scores)
    rows: list[list[Child]] = [
        [
            palette.class_name(study.classes, n),
            decimal(scores[n]),
            from_logarithm(scores[n]),
            h(
                f"span.share.{palette.mark_classes(study.marks[n])}",
                decimal(shares[n], 3),
                style={"--share": round(shares.item(n), 3)},
            ),
            str(int(n == truth)),
        ]
        for n in numbers
    ]
    if len(numbers) < len(scores):
        rest, share = np.delete(scores, numbers), np.delete(shares, numbers).sum()
        together = from_logarithm(np.logaddexp.reduce(rest))
        rows.append(
            [say_n("{n} other", "{n} others", len(rest)), "", together, decimal(share, 3), "0"]
        )
    total = from_logarithm(np.logaddexp.reduce(scores))
    rows.append(
        [h("b", say("Total")), "", h("b", total), h("b", decimal(shares.sum(), 3)), h("b", "1")]
    )
    power = ("e", h("sup", say("score")))
    head: list[Child] = [say("Label"), say("Score"), power, say("Its share"), say("One-hot")]
    return table(say("The stages of softmax"), head, rows)


def _cross_entropy(study: Study, scores: Vector, truth: int) -> list[Element]:
    loss = float(np.logaddexp.reduce(scores - scores[truth]))
    name = palette.class_name(study.classes, truth)
    return [
        h(
            "p.worked",
            say("Cross entropy"),
            f" = −ln({from_logarithm(-loss)}) = ",
            h("b", decimal(loss, 3)),
        ),
        hint(
            rich(
                "The one-hot label is 1 for the true label, {label}, so only that share counts.",
                label=name,
            )
        ),
    ]
