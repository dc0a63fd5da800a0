"""Columns of numbers and categories: what is missing from them, and the switch for scaling."""

from logitlab.analysis.data import Data, is_standardised
from logitlab.base.messages import say, say_n, shorten
from logitlab.features.columns import is_missing
from logitlab.features.combined import can_curve, empty_rows, sources_of
from logitlab.views.kit.controls import checkbox, setting
from logitlab.views.kit.elements import Element, h, hint, spaced
from logitlab.views.screen import Page, Screen, shows
from logitlab.workspace.actions.training import SetCurved


def missing_values(page: Page) -> Element | None:
    data = page.chart.study.data if page.chart else None
    return _missing(page, data) if data and not data.is_sentences else None


def _missing(page: Page, data: Data) -> Element | None:
    empty, numbers, categories, lacking = page.memo.keep(
        "missing", (data,), lambda: _count_missing(data)
    )
    said = [
        empty
        and say_n(
            "{n} row has no value in the columns in use, and is left out.",
            "{n} rows have no value in the columns in use, and are left out.",
            empty,
        ),
        numbers
        and say_n(
            "{n} missing number counts as its column's mean in training.",
            "{n} missing numbers count as their column's mean in training.",
            numbers,
        ),
        categories
        and say_n(
            "{n} missing category adds nothing to its row's score.",
            "{n} missing categories add nothing to their rows' scores.",
            categories,
        ),
        lacking and say("The test file lacks these columns: {names}.", names=lacking),
    ]
    return hint(spaced(*(words for words in said if isinstance(words, str)))) if any(said) else None


def _count_missing(data: Data) -> tuple[int, int, int, tuple[str, ...]]:
    parsed = data.train.parsed
    sources = [(name, role) for name, role in sources_of(parsed.table) if role != "text"]
    counts = {"number": 0, "category": 0}
    for name, role in sources:
        for part in (data.train, data.test):
            counts[role] += int(is_missing(part.parsed, name, role)[part.rows].sum())
    empty = len(empty_rows(parsed, sources_of(parsed.table)))
    lacking = tuple(shorten(name, 30) for name, _ in sources if not data.test.parsed.has(name))
    return empty, counts["number"], counts["category"], lacking


def number_switches(screen: Screen) -> Element | None:
    """They stand under the picture, where their effect is seen."""
    experiment = screen.experiment
    if not (experiment.table.column("number") and shows(experiment, "settings")):
        return None
    is_on = is_standardised(experiment, screen.study.data.train.parsed)
    curving = checkbox(say("Add products and squares"), SetCurved(), checked=experiment.curved)
    return h(
        "div.number-switches",
        h(
            "div.row",
            checkbox(say("Standardise the numbers"), setting("standardise"), checked=is_on),
            curving if can_curve(experiment.table) else None,
        ),
        hint(say("Standardised, each column has mean 0 and spread 1, whatever its unit.")),
        key="standardise",
    )
