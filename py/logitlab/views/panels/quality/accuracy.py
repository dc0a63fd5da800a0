"""How often the model is right, on sentences that it did not learn from."""

import math

from logitlab.analysis.judging.metrics import Metrics, baseline, judged_side, measure
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.views.kit.elements import Child, Element, Node, h, hint, nodes, rich, spaced, table
from logitlab.views.kit.numbers import decimal, percent_of, some_of
from logitlab.views.kit.palette import class_name
from logitlab.views.labelling.estimate import estimate_line
from logitlab.views.panels.quality.confusion import GRID_CLASSES, confusion_matrix
from logitlab.views.panels.quality.testing import choose_tests, keep_back_button, report_test_file
from logitlab.views.panels.quality.wording import (
    against_baseline,
    on_side,
    out_of,
    plain_name,
)
from logitlab.views.scoring.results import tally_line
from logitlab.views.screen import Screen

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
        result = _untested(screen)
    result += nodes(_ties(study, metrics), (yield from report_test_file(screen, metrics)))
    title = (
        say("Confusion matrix") if len(study.classes) <= GRID_CLASSES else say("Commonest mix-ups")
    )
    matrix = nodes(h("h3", on_side(title, side)), confusion_matrix(screen, side, metrics))
    if side == "training":  # it has seen those answers, so they must not pass for a result
        seen = h(
            "details",
            h("summary", say("How it does on the rows that it learned from")),
            h("div.stack", _on_training_rows(study, metrics), matrix),
            key="seen",
        )
        return [h("div.pair", h("div.stack", result), h("div.stack", choose_tests(screen))), seen]
    by_label = _by_label(screen, metrics)
    if screen.is_beside_picture:
        more = h("div.stack", by_label, choose_tests(screen))
        return nodes(result, matrix, h("details", h("summary", say("More about the test")), more))
    return [
        h("div.pair", h("div.stack", result), h("div.stack", choose_tests(screen))),
        h("div.pair.ruled", h("div.stack", matrix), h("div.stack", by_label)),
    ]


def _tested(study: Study, test: Metrics, training: Metrics) -> list[Node]:
    guess = baseline(study, test.labels)
    notes = spaced(
        say("Test rows are left out of training, so they show how it does on new ones."),
        say("With so few, luck plays a big part.") if len(test) < _FEW_TESTS else None,
        say(
            "On its training rows it gets {result}, but it has seen those answers.",
            result=out_of(training.right, len(training)),
        ),
    )
    is_sorting = study.experiment.held_out.fixed and not all(study.experiment.table.labels)
    estimated = estimate_line(study) if is_sorting else None
    return nodes(estimated or against_baseline(study, test.right, len(test), guess), hint(notes))


def _untested(screen: Screen) -> list[Node]:
    how = say(
        "To test it, try sentences that it has not seen, and press each one's true label. It "
        "keeps count."
    )
    untested = spaced(h("b", say("Not tested yet.")), say("It learned from all that you gave it."))
    return nodes(
        tally_line(screen.experiment) or h("p.result-line", untested),
        hint(how) if screen.study.data.is_sentences else None,
        h("div.row", keep_back_button(screen.study)) if screen.is_beside_picture else None,
    )


def _on_training_rows(study: Study, training: Metrics) -> Element:
    label, guessed = baseline(study, training.labels)
    return hint(
        rich(
            "It gets {right} of its {total} training rows right; always answering "
            "{label} gets {guessed}. But it has seen those answers, so this does not tell you "
            "how it will do on new rows.",
            right=training.right,
            total=len(training),
            label=plain_name(study, label),
            guessed=guessed,
        )
    )


def _ties(study: Study, metrics: Metrics) -> Element | None:
    if not metrics.ties:
        return None
    count = say_n("It is a tie for {n} row.", "It is a tie for {n} rows.", metrics.ties)
    if study.is_binary:
        return hint(
            spaced(count, rich("A tie counts as saying {label}.", label=plain_name(study, 1)))
        )
    return hint(spaced(count, say("A tie counts as saying one of the tied labels.")))


def _figure(some: int, total: int) -> list[Node]:
    """In a narrow table the percentage drops under the count."""
    share = f"({percent_of(some, total)})" if total else None
    return nodes(h("span", some_of(some, total)), " ", share)


def _by_label(screen: Screen, metrics: Metrics) -> list[Node]:
    study, order = screen.study, screen.study.classes.listed
    recalls = {number: metrics.recall(number) for number in order}
    is_long = len(order) > GRID_CLASSES
    if is_long:
        order.sort(key=lambda n: recalls[n][0] / recalls[n][1] if recalls[n][1] else math.inf)
    rows: list[list[Child]] = [
        [
            class_name(study.classes, n),
            _figure(*metrics.precision(n)),
            _figure(*recalls[n]),
            decimal(metrics.f1(n)),
        ]
        for n in (order[:GRID_CLASSES] if screen.workspace.playing else order)
    ]
    head = [
        say("Label, most missed first") if is_long else say("Label"),
        say("Precision"),
        say("Recall"),
        "F1",
    ]
    loss = h("b", say("Mean log loss {loss}.", loss=decimal(metrics.log_loss, 3)))
    return nodes(
        h("h3", on_side(say("Label by label"), "test")),
        h("div.by-label", table(say("Precision and recall"), head, rows)),
        hint(
            rich(
                "{precision}: when it says this label, how often is it right? {recall}: of the "
                "rows with this label, how many does it find?",
                precision=h("b", head[1]),
                recall=h("b", head[2]),
            )
        ),
        h("p", h("b", say("Mean F1 {value}.", value=decimal(metrics.mean_f1)))),
        hint(
            say(
                "F1 is high only when precision and recall both are. Every label counts alike in "
                "its mean, so missing a rare label shows."
            )
        ),
        h("p", loss),
        hint(
            say(
                "Lower is better, and being sure but wrong costs most. Giving every label the same "
                "probability scores {loss}.",
                loss=decimal(math.log(len(study.classes)), 3),
            )
        ),
    )
