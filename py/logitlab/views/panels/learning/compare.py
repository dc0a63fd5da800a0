"""The compare panel: a pinned classifier against the one on screen."""

import numpy as np

from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.judging.pinned import (
    Pinned,
    can_take_over,
    has_its_columns,
    judge_pinned,
    pinned_classifier,
)
from logitlab.analysis.judging.sentence_losses import Losses, training_losses
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Child, Element, Node, h, hint, spaced, table
from logitlab.views.kit.figure import figure
from logitlab.views.kit.numbers import decimal
from logitlab.views.page.sources import content_heading
from logitlab.views.panels.learning.plots import two_boundaries
from logitlab.views.panels.words.parts import marked_sentence
from logitlab.views.picture.boundary import pinned_boundary
from logitlab.views.picture.chart import Chart
from logitlab.views.picture.plane import boundary
from logitlab.views.screen import Screen
from logitlab.workspace.actions.weights import PinClassifier, SwapWithPinned, UnpinClassifier

_DIFFERENCES = 6


def compare_panel(screen: Screen) -> Work[list[Node]]:
    study, kept = screen.study, screen.experiment.pinned
    pin = button(say("Pin this classifier"), PinClassifier(), "small", key="pin")
    if kept is None:
        words = say("Pin it, then change a weight, a setting or a row, and see which is better.")
        return [h("div.row", pin), hint(words)]
    unpin = button(say("Unpin"), UnpinClassifier(), "quiet")
    if labels := kept.weights.waiting_for:
        words = say("The pinned one is waiting for its own labels: {labels}.", labels=labels)
        return [h("div.row", pin, unpin), hint(words)]
    if not has_its_columns(study.data, kept):
        return [
            h("div.row", pin, unpin),
            hint(say("The pinned one is waiting for its own columns.")),
        ]
    pinned = yield from judge_pinned(study, kept, screen.memo)
    present = yield from training_losses(study, screen.memo)
    swap, fixed = button(say("Switch them round"), SwapWithPinned(), "small"), None
    can_swap = can_take_over(study, kept)
    if not can_swap:
        fixed = hint(
            say(
                "The pinned one keeps its own features, settings and training rows. These have "
                "changed since, so the two cannot be switched round."
            )
        )
    left_out = _left_out(len(study.data.test) - len(pinned.unseen))
    if kept.words.encoder and not study.experiment.words.encoder:
        fixed = hint(say("The pinned one reads Meaning, and the present one Words."))
    elif study.experiment.reads_meaning and not kept.words.encoder:
        fixed = hint(say("The pinned one reads Words, and the present one Meaning."))
    numbers = h("div.stack", _totals(study, pinned, present), left_out, fixed)
    differences = _differences(study, pinned.train, present)
    picture = _lines(screen.chart)
    return [
        h("div.row", pin, swap if can_swap else None, unpin),
        h("div.pair", h("div.stack", numbers, differences), picture)
        if picture
        else h("div.pair", numbers, differences),
    ]


def _left_out(count: int) -> Element | None:
    words = say_n(
        "The pinned one learned from {n} of the test rows, so neither is tested on it.",
        "The pinned one learned from {n} of the test rows, so neither is tested on those.",
        count,
    )
    return hint(words) if count else None


def _totals(study: Study, pinned: Pinned, present: Losses) -> Element:
    def row(title: str, then: float, now: float, places: int) -> list[str]:
        printed = [decimal(then, places), decimal(now, places)]
        # Pinned weights are rounded, so the last digits of a large total may differ for nothing.
        is_same = printed[0] == printed[1] or (places and abs(then - now) < 1e-5 * now)
        return [
            title,
            *printed,
            say("same") if is_same else say("pinned") if then < now else say("present"),
        ]

    rows = [
        row(say("Absolute loss"), pinned.train.absolute.sum(), present.absolute.sum(), 3),
        row(say("Square loss"), pinned.train.square.sum(), present.square.sum(), 3),
        row(say("Log loss"), pinned.train.log.sum(), present.log.sum(), 3),
        row(say("Mistakes"), pinned.train.mistakes, present.mistakes, 0),
    ]
    if len(pinned.unseen):
        is_wrong = study.decide(study.fit.test_scores) != study.data.test.labels
        wrong = int(is_wrong[pinned.unseen].sum())
        rows.append(row(say("Test mistakes"), pinned.test.mistakes, wrong, 0))
    # Translators: "Present" is the classifier that is on screen now.
    head = [say("Total"), say("Pinned"), say("Present"), say("Better")]
    return table(say("The two classifiers' totals"), head, rows)


def _differences(study: Study, pinned: Losses, present: Losses) -> Element:
    rows = np.flatnonzero(pinned.given != present.given)
    if not len(rows):
        return hint(say("They give every training row the same label."))
    shown = rows[largest(np.abs(pinned.chance - present.chance)[rows], _DIFFERENCES)]

    def answer(losses: Losses, row: int) -> Child:
        label = h("bdi", shorten(study.classes[losses.given[row]], 20))
        return label, h("small", " ", say("wrong") if losses.is_wrong[row] else say("right"))

    cells: list[list[Child]] = [
        [marked_sentence(study, row), answer(pinned, row), answer(present, row)]
        for row in sorted(shown.tolist())
    ]
    count = say_n(
        "They disagree on {n} training row.",
        "They disagree on {n} training rows.",
        len(rows),
    )
    most = say("These {count} differ most.", count=len(shown)) if len(shown) < len(rows) else None
    head = [content_heading(study.experiment.table), say("Pinned says"), say("Present says")]
    return h(
        "div.stack",
        h("p", spaced(count, most)),
        table(say("Rows on which they disagree"), head, cells, text_columns=3),
    )


def _lines(chart: Chart) -> Element | None:
    if not chart.view.has_own_axes or pinned_classifier(chart.study) is None:
        return None
    threshold = chart.study.experiment.threshold
    picture = two_boundaries(
        chart,
        say("Pinned and present"),
        say("both classifiers' lines among the points"),
        (say("present"), boundary(chart.field, threshold, chart.x, chart.y)),
        (say("pinned"), pinned_boundary(chart)),
    )
    return figure(picture)
