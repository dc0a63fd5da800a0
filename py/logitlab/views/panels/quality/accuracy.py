"""How often the model is right, on sentences that it did not learn from."""

import math

from logitlab.analysis.judging.metrics import Metrics, Side, baseline, judged_side, measure
from logitlab.analysis.study import Study
from logitlab.base.work import Work
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Child, Element, Node, h, hint, nodes, table
from logitlab.views.kit.numbers import decimal, plural
from logitlab.views.kit.palette import class_name
from logitlab.views.panels.quality.confusion import GRID_CLASSES, confusion_matrix
from logitlab.views.panels.quality.testing import choose_tests, report_test_file
from logitlab.views.panels.quality.wording import (
    against_baseline,
    class_order,
    out_of,
    plain_name,
    rate,
)
from logitlab.views.screen import Screen
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.display import ToggleFold
from logitlab.workspace.actions.judging import HoldOutShare

_FEW_TESTS = 30


def accuracy_panel(screen: Screen) -> Work[list[Node]]:
    """The result, the choice of test sentences, and the result label by label."""
    study = screen.study
    side = judged_side(study)
    metrics = yield from measure(study, side, screen.memo)
    if side == "test":
        training = yield from measure(study, "training", screen.memo)
        result = _tested(study, metrics, training)
    else:
        result = _untested(screen, metrics)
    result += nodes(_ties(study, metrics), (yield from report_test_file(screen, metrics)))
    title = "Confusion matrix" if len(study.classes) <= GRID_CLASSES else "Commonest mix-ups"
    matrix = nodes(h("h3", f"{title}, {side} sentences"), confusion_matrix(screen, side, metrics))
    by_label = _by_label(screen, side, metrics)
    if screen.is_beside_picture:
        more = h("div.stack", by_label, choose_tests(screen))
        return nodes(result, matrix, h("details", h("summary", "More about the test"), more))
    return [
        h("div.pair", h("div.stack", result), h("div.stack", choose_tests(screen))),
        h("div.pair.ruled", h("div.stack", matrix), h("div.stack", by_label)),
    ]


def _tested(study: Study, test: Metrics, training: Metrics) -> list[Node]:
    guess = baseline(study, test.labels)
    caution = " With so few, luck plays a big part." if len(test) < _FEW_TESTS else ""
    return nodes(
        against_baseline(study, test.right, len(test), "test sentences", guess),
        hint(
            "Test sentences are left out of training, so they show how it does on new ones."
            f"{caution} On its training sentences it gets {out_of(training.right, len(training))}, "
            "but it has seen those answers."
        ),
    )


def _untested(screen: Screen, training: Metrics) -> list[Node]:
    study = screen.study
    label, guessed = baseline(study, training.labels)
    offers = []
    if not study.data.has_test_file:
        offers.append(button("Keep some back for testing", _keep_back(study), "small"))
    if not screen.is_beside_picture and "folds" not in study.experiment.display.unfolded:
        offers.append(button("Cross-validate", ToggleFold(name="folds"), "small"))
    return nodes(
        h("p.result-line", h("b", "No test sentences."), " It learned from all your sentences."),
        hint(
            f"It gets {training.right:,} of its {plural(len(training), 'training sentence')} "
            "right; always answering ",
            plain_name(study, label),
            f" gets {guessed:,}. But it has seen those answers, so this does not tell you how it "
            "will do on new sentences.",
        ),
        h("div.row", offers),
    )


def _keep_back(study: Study) -> Action:
    """A fifth, or as much more as it takes to hold out one sentence of the commonest class."""
    _, commonest = baseline(study, study.data.train.labels)
    return HoldOutShare(value=0.2 if commonest >= 3 else 0.5)


def _ties(study: Study, metrics: Metrics) -> Element | None:
    if not metrics.ties:
        return None
    winner = plain_name(study, 1) if study.is_binary else "one of the tied labels"
    return hint(
        f"It is a tie for {plural(metrics.ties, 'sentence')}. A tie counts as saying ", winner, "."
    )


def _figure(some: int, total: int) -> list[Node]:
    """In a narrow table the percentage drops under the count."""
    share = f"({rate(some, total)})" if total else None
    return nodes(h("span", f"{some:,} of {total:,}"), " ", share)


def _by_label(screen: Screen, side: Side, metrics: Metrics) -> list[Node]:
    study, order = screen.study, class_order(screen.study)
    recalls = {number: metrics.recall(number) for number in order}
    is_long = len(order) > GRID_CLASSES
    if is_long:
        order.sort(key=lambda n: recalls[n][0] / recalls[n][1] if recalls[n][1] else math.inf)
    rows: list[list[Child]] = [
        [class_name(study.classes, n), _figure(*metrics.precision(n)), _figure(*recalls[n])]
        for n in (order[:GRID_CLASSES] if screen.workspace.playing else order)
    ]
    head = ["Label, most missed first" if is_long else "Label", "Precision", "Recall"]
    return nodes(
        h("h3", f"Label by label, {side} sentences"),
        h("div.by-label", table("Precision and recall", head, rows)),
        hint(
            h("b", "Precision:"),
            " when it says this label, how often is it right? ",
            h("b", "Recall:"),
            " of the sentences with this label, how many does it find?",
        ),
        h("p", h("b", f"Log loss {decimal(metrics.log_loss, 3)}"), f" per {side} sentence"),
        hint(
            "Lower is better, and being sure but wrong costs most. Giving every label the same "
            f"probability scores {decimal(math.log(len(study.classes)), 3)}."
        ),
    )
