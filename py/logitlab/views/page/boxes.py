"""What stands on the two boxes: their headings, and a note in one that cannot show its rows."""

from collections.abc import Callable

from logitlab.base.messages import say, say_n
from logitlab.reading.table import Table
from logitlab.views.kit.elements import Node, h
from logitlab.views.screen import Page
from logitlab.workspace.state import fits_in_a_box


def _is_measured(page: Page) -> bool:
    """Only with a model, as the messages about a missing one name “Your sentences”."""
    return page.chart is not None and page.experiment.table.column("text") is None


def _training_title(page: Page) -> list[Node]:
    return [h("span", say("Your rows") if _is_measured(page) else say("Your sentences"))]


def _scoring_title(page: Page) -> list[Node]:
    return [h("span", say("Try a row") if _is_measured(page) else say("Try a sentence"))]


def _training_note(page: Page) -> list[Node]:
    workspace = page.workspace
    return [] if workspace.box or workspace.source.in_box else _too_many(page.experiment.table)


def _scoring_note(page: Page) -> list[Node]:
    workspace, rows = page.workspace, page.experiment.to_score
    return _too_many(rows) if not fits_in_a_box(rows) and not workspace.score_text else []


def _too_many(rows: Table) -> list[Node]:
    size = say_n("{n} row is in use.", "{n} rows are in use.", len(rows))
    return [h("p", h("b", size), " ", say("Typing here replaces them."))]


BOX_REGIONS: dict[str, Callable[[Page], list[Node]]] = {
    "training-title": _training_title,
    "scoring-title": _scoring_title,
    "training-note": _training_note,
    "scoring-note": _scoring_note,
}
