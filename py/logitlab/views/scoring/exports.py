"""The sections of the Export dialog that give the user's own tables back."""

from logitlab.analysis.scoring.scored import Scored, why_no_deciding_words
from logitlab.analysis.study import Study
from logitlab.base.defusing import defused
from logitlab.base.messages import say
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Child, Element, h, hint
from logitlab.views.picture.chart import Chart
from logitlab.views.screen import Page
from logitlab.workspace.actions.sharing import CopiedAnswers, ExportAnswers, ExportData


def section(title: str, explanation: str, *buttons: Child) -> Element:
    return h("section", h("h3", title), h("div.row", *buttons), hint(explanation))


def answers_section(page: Page, chart: Chart) -> Element | None:
    if not len(chart.scored):
        return None
    column = answers_column(chart.study, chart.scored, page.workspace.score_source.rows_above)
    # The button copies what this box holds.
    box = h(
        "textarea.unseen",
        id="answers",
        value=column,
        readonly=True,
        tabindex=-1,
        aria_label=say("The column of answers"),
    )
    about = why_no_deciding_words(chart.study, chart.scored) or say(
        "Your own rows and columns, with each answer, its probabilities and what decided it."
    )
    return section(
        say("The rows being scored"),
        str(about),
        button(say("Answers (workbook)"), ExportAnswers("xlsx")),
        button(say("Answers (CSV)"), ExportAnswers("csv")),
        button(say("Copy the column of answers"), CopiedAnswers(), copy="answers"),
        box,
    )


def data_section(page: Page) -> Element | None:
    table = page.experiment.table
    if not table or page.workspace.problem:
        return None
    answers = [
        button(say("Data with answers (workbook)"), ExportAnswers("xlsx", of_own_rows=True)),
        button(say("Data with answers (CSV)"), ExportAnswers("csv", of_own_rows=True)),
    ]
    return section(
        say("Your data"),
        say("With your labels and corrections. Opening the file gives the same data again."),
        button(say("Data (workbook)"), ExportData("xlsx")),
        button(say("Data (CSV)"), ExportData("csv")),
        answers if page.chart and not all(table.labels) else None,
    )


def answers_column(study: Study, scored: Scored, rows_above: int) -> str:
    """To paste beside the top of the original, which has `rows_above` its first row."""
    labels = [_pasteable(defused(label)) for label in study.classes]
    cells = [""] * len(scored.table)
    for row, given in zip(scored.rows.tolist(), scored.answers.given.tolist(), strict=True):
        cells[row] = labels[given]
    head = [say("model says"), *[""] * rows_above][:rows_above]
    return "\n".join([*head, *cells, ""])


def _pasteable(cell: str) -> str:
    is_plain = set(cell).isdisjoint('"\t\r\n')
    return cell if is_plain else '"' + cell.replace('"', '""') + '"'
