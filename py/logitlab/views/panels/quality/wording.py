"""Phrases that the quality panels share. Counts come before percentages."""

from logitlab.analysis.judging.metrics import Side
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n
from logitlab.views.kit.elements import Element, h, quoted, rich
from logitlab.views.kit.numbers import percent_of, some_of
from logitlab.views.kit.palette import class_name


def out_of(some: int, total: int) -> str:
    """Such as "41 of 50 (82%)"."""
    return f"{some_of(some, total)} ({percent_of(some, total)})" if total else some_of(0, 0)


def against_baseline(study: Study, right: int, total: int, baseline: tuple[int, int]) -> Element:
    """A test's result beside that of always giving the same answer."""
    label, guessed = baseline
    line = rich(
        "{result} test rows right ({percent}); always answering {label} gets {guessed} "
        "({guessed_percent}).",
        result=h("b", some_of(right, total)),
        percent=percent_of(right, total),
        label=class_name(study.classes, label),
        guessed=guessed,
        guessed_percent=percent_of(guessed, total),
    )
    return h("p.result-line", line)


def on_side(title: str, side: Side) -> str:
    """A heading, with the sentences that it is about."""
    if side == "test":
        return say("{title}, test rows", title=title)
    return say("{title}, training rows", title=title)


def side_count(side: Side, count: int) -> str:
    """Such as "40 test sentences", to stand on its own."""
    if side == "test":
        return say_n("{n} test row", "{n} test rows", count)
    return say_n("{n} training row", "{n} training rows", count)


def plain_name(study: Study, number: int, limit: int = 30) -> Element:
    """A label in running text, quoted so that one such as 0 is not read as a count."""
    return quoted(study.classes[number], limit)
