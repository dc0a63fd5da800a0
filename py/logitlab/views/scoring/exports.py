"""The sections of the Export dialog that give the user's own tables back."""

from collections.abc import Iterable, Iterator

from logitlab.analysis.scoring.scored import Scored, why_no_deciding_words
from logitlab.analysis.study import Study
from logitlab.base.defusing import defused, has_formula_start
from logitlab.base.messages import say
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Child, Element, h, hint
from logitlab.views.picture.chart import Chart
from logitlab.views.screen import Page
from logitlab.workspace.actions.files import Use
from logitlab.workspace.actions.sharing import CopiedAnswers, ExportAnswers, ExportData
from logitlab.workspace.state import Source


def section(title: str, explanation: str, *buttons: Child, notes: Iterable[str] = ()) -> Element:
    said = [h("p.warning", note) for note in notes]
    return h("section", h("h3", title), h("div.row", *buttons), hint(explanation), said)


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
    use: Use = "train" if page.workspace.score_source.is_own_rows else "score"
    source, is_guarded = page.workspace.sheet_source(use), _is_guarded(page, use)
    about = why_no_deciding_words(chart.study, chart.scored) or say(
        "Your own rows and columns, with each answer, its probabilities and what decided it."
    )
    return section(
        say("The rows being scored"),
        str(about),
        button(say("Answers (workbook)"), ExportAnswers("xlsx"), "primary" * is_guarded),
        button(say("Answers (CSV)"), ExportAnswers("csv")),
        button(say("Copy the column of answers"), CopiedAnswers(), copy="answers"),
        box,
        notes=_losses(source, is_guarded=is_guarded),
    )


def data_section(page: Page) -> Element | None:
    table = page.experiment.table
    if not table or page.workspace.problem:
        return None
    answers = [
        button(say("Data with answers (workbook)"), ExportAnswers("xlsx", of_own_rows=True)),
        button(say("Data with answers (CSV)"), ExportAnswers("csv", of_own_rows=True)),
    ]
    is_guarded = _is_guarded(page, "train")
    return section(
        say("Your data"),
        say(
            "With your labels and corrections, any test file's rows below them, and a column that "
            "says what each row is used for. Opening the file gives the same data again."
        ),
        button(say("Data (workbook)"), ExportData("xlsx"), "primary" * is_guarded),
        button(say("Data (CSV)"), ExportData("csv")),
        answers if page.chart and not all(table.labels) else None,
        notes=_losses(page.workspace.sheet_source("train"), is_guarded=is_guarded),
    )


def _is_guarded(page: Page, use: Use) -> bool:
    sheet, table = page.workspace.sheet_source(use).sheet, page.workspace.table_for(use)
    columns = (*table.columns, *(sheet.rows.columns if sheet else ()))
    return page.memo.keep(
        f"guarded {use}",
        (table, sheet),
        lambda: any(has_formula_start((c.name, *c.cells)) for c in columns),
    )


def _losses(source: Source, *, is_guarded: bool) -> Iterator[str]:
    """What would not come back as it was."""
    if is_guarded:
        yield say(
            "Some cells start with +, -, = or @, as phone numbers do. CSV gets an apostrophe "
            "before those, so that no spreadsheet runs them. The workbook keeps them as they are."
        )
    if not (source.layout and source.layout.workbook):
        return
    yield say("CSV holds the sheet's values without their formats, so 02134 may become 2134.")
    if not source.is_own_workbook:
        yield say(
            "Your workbook is too large to be kept through a reload, so the new one has this sheet "
            "alone, as plain text. Open the file again to keep its formulas and formats."
        )
    elif not source.name.lower().endswith((".xlsx", ".xlsm")):
        yield say(
            "The workbook is saved as .xlsx, with every sheet's values but no formulas, formats "
            "or charts."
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
