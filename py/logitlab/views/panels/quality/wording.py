"""Phrases that the quality panels share. Counts come before percentages."""

from logitlab.analysis.study import Study
from logitlab.views.kit.elements import Element, Node, h, nodes, quoted
from logitlab.views.kit.palette import class_name


def rate(some: int, total: int) -> str:
    """A share of counted things, which is 0% or 100% only if it is exactly that."""
    whole = round(100 * some / total)
    if whole in (0, 100) and some not in (0, total):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def out_of(some: int, total: int) -> str:
    """Such as "41 of 50 (82%)"."""
    return f"{some:,} of {total:,} ({rate(some, total)})" if total else "0 of 0"


def against_baseline(
    study: Study, right: int, total: int, kind: str, baseline: tuple[int, int]
) -> list[Node]:
    """The result beside that of always giving the same answer. `kind` names the sentences."""
    label, guessed = baseline
    return nodes(
        h(
            "p.result-line",
            h("b", f"{right:,} of {total:,}"),
            f" {kind} right ({rate(right, total)}); always answering ",
            class_name(study.classes, label),
            f" gets {guessed:,} ({rate(guessed, total)}).",
        )
    )


def plain_name(study: Study, number: int, limit: int = 30) -> Element:
    """A label in running text, quoted so that one such as 0 is not read as a count."""
    return quoted(study.classes[number], limit)


def class_order(study: Study) -> list[int]:
    """The class that the sigmoid is about comes first, as everywhere on the page."""
    return [1, 0] if study.is_binary else list(range(len(study.classes)))
