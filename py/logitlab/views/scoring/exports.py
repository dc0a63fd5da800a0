"""The sections of the Export dialog that give the user's own tables back."""

from collections.abc import Iterable, Iterator

from logitlab.analysis.scoring.scored import Scored, why_no_deciding_words
from logitlab.analysis.study import Study
from logitlab.base.defusing import defused, has_formula_start
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Child, Element, h, hint, nodes
from logitlab.views.picture.chart import Chart
from logitlab.views.screen import Page, Screen
from logitlab.workspace.actions.files import Use
from logitlab.workspace.actions.sharing import CopiedAnswers, ExportAnswers, ExportData, Format
from logitlab.workspace.state import Source

_CELLS_AT_ONCE = 1_000


def section(title: str, explanation: str, *buttons: Child, notes: Iterable[str] = ()) -> Element:
    said = [h("p.warning", note) for note in notes]
    return h("section", h("h3", title), h("div.row", *buttons), hint(explanation), said)


def download_button(page: Page | Screen, use: Use) -> Work[Element]:
    """The sheet in the kind of file that it came in, unless CSV would change a cell."""
    source = page.workspace.sheet_source(use)
    is_csv = source.name and not (source.layout and source.layout.workbook)
    kind: Format = "csv" if is_csv and not (yield from _is_guarded(page, use)) else "xlsx"
    has_answers = use == "score" or (page.chart and not all(page.experiment.table.labels))
    action = ExportAnswers(kind, use == "train") if has_answers else ExportData(kind)
    return button(say("Download the sheet"), action, "primary")


def sheet_section(page: Page) -> Work[Element | None]:
    """One button for the table that the user is working on. The other ways are folded."""
    workspace, chart = page.workspace, page.chart
    answers = (yield from answers_section(page, chart)) if chart else None
    others = nodes(answers, (yield from data_section(page)))
    if not others:
        return None
    is_scoring = (
        chart and len(chart.scored) and workspace.scores_a_table and workspace.editor != "sheet"
    ) or not page.experiment.table
    use: Use = "score" if is_scoring else "train"
    about = say("Your own rows and columns, with your labels.")
    if is_scoring or (chart and not all(page.experiment.table.labels)):
        about = say("Your own rows and columns, with the model's answers added.")
    notes = [h("p.warning", note) for note in _workbook_losses(workspace.sheet_source(use))]
    more = h("details", h("summary", say("Other ways to take the rows")), h("div.stack", others))
    download = yield from download_button(page, use)
    return h("section", h("div.row", download), hint(about), notes, more)


def answers_section(page: Page, chart: Chart) -> Work[Element | None]:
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
        notes=_csv_losses(page, "score", (yield from _is_guarded(page, "score"))),
    )


def data_section(page: Page) -> Work[Element | None]:
    table = page.experiment.table
    if not table or page.workspace.problem:
        return None
    answers = [
        button(say("Data with answers (workbook)"), ExportAnswers("xlsx", of_own_rows=True)),
        button(say("Data with answers (CSV)"), ExportAnswers("csv", of_own_rows=True)),
    ]
    return section(
        say("Your data"),
        say(
            "With your labels and corrections, any test file's rows below them, and a column that "
            "says what each row is used for. Opening the file gives the same data again."
        ),
        button(say("Data (workbook)"), ExportData("xlsx")),
        button(say("Data (CSV)"), ExportData("csv")),
        answers if page.chart and not all(table.labels) else None,
        notes=_csv_losses(page, "train", (yield from _is_guarded(page, "train"))),
    )


def _is_guarded(page: Page | Screen, use: Use) -> Work[bool]:
    sheet, table = page.workspace.sheet_source(use).sheet, page.workspace.table_for(use)
    columns = (*table.columns, *(sheet.rows.columns if sheet else ()))

    def looking() -> Work[bool]:
        for done, column in enumerate(columns):
            for first in range(0, len(column.cells), _CELLS_AT_ONCE):
                if has_formula_start((column.name, *column.cells[first : first + _CELLS_AT_ONCE])):
                    return True
                yield done / len(columns)
        return False

    return page.memo.run(f"guarded {use}", (table, sheet), say("Reading"), looking)


def _csv_losses(page: Page, use: Use, is_guarded: bool) -> Iterator[str]:
    if is_guarded:
        yield say(
            "Some cells start with +, -, = or @, as phone numbers do. CSV gets an apostrophe "
            "before those, so that no spreadsheet runs them. The workbook keeps them as they are."
        )
    if (layout := page.workspace.sheet_source(use).layout) and layout.workbook:
        yield say("CSV holds the sheet's values without their formats, so 02134 may become 2134.")


def _workbook_losses(source: Source) -> Iterator[str]:
    if not (source.layout and source.layout.workbook):
        return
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
