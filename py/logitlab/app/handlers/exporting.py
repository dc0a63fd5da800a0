"""Downloading results. The modules that write them are imported on first use."""

from contextlib import suppress
from pathlib import PurePath

from msgspec.structs import replace

from logitlab.analysis.scoring.scored import Scored, score_rows, why_not_scored
from logitlab.analysis.study import Study
from logitlab.app.context import Context, handles
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, named
from logitlab.experiment.file import file_stem
from logitlab.experiment.rows.data_file import marked_table
from logitlab.export.sheet import Sheet, sheet_of
from logitlab.reading import Layout
from logitlab.reading.table import Table
from logitlab.workspace.actions.sharing import (
    CopiedAnswers,
    ExportAnswers,
    ExportData,
    ExportNotebook,
    ExportScores,
    ExportWeights,
    Format,
)
from logitlab.workspace.state import Source, Workspace


@handles
def export_answers(context: Context, action: ExportAnswers) -> Work[Workspace]:
    from logitlab.export.answers import answers_sheet

    study = yield from context.study()
    if action.of_own_rows:
        scored = yield from _scored(study, (yield from _data(context)), Memo())
    else:
        scored = yield from _scored(study, study.experiment.to_score, context.memo)
    source = context.workspace.source_for("train" if action.of_own_rows else "score")
    sheet = yield from answers_sheet(study, scored, _origin(source, action.format))
    return (yield from _sheet_saved(context, sheet, source, f"-answers.{action.format}"))


@handles
def export_data(context: Context, action: ExportData) -> Work[Workspace]:
    source, table = context.workspace.source, (yield from _data(context))
    sheet = sheet_of(table, _origin(source, action.format))
    return (yield from _sheet_saved(context, sheet, source, f"-data.{action.format}"))


@handles
def copied_answers(context: Context, action: CopiedAnswers) -> Workspace:
    said = say("Copied. Paste it into an empty column, level with the top of your rows.")
    if not action.value:
        said = say("The browser would not copy it. Save the workbook instead.")
    return replace(context.workspace, dialog_message=said)


@handles
def export_scores(context: Context, _: ExportScores) -> Work[Workspace]:
    from logitlab.export.tables import scores_csv

    study = yield from context.study()
    scored = yield from _scored(study, study.experiment.to_score, context.memo)
    texts = list(map(scored.text, range(len(scored))))
    content = yield from named(say("Writing the scores"), scores_csv(study, texts, scored.scores))
    return _saved(context, "-scores.csv", "text/csv", content)


@handles
def export_weights(context: Context, _: ExportWeights) -> Work[Workspace]:
    from logitlab.export.tables import weights_csv

    study = yield from context.study()
    content = yield from named(say("Writing the weights"), weights_csv(study))
    return _saved(context, "-weights.csv", "text/csv", content)


@handles
def export_notebook(context: Context, _: ExportNotebook) -> Work[Workspace]:
    from logitlab.export.notebook import write_notebook

    study = yield from context.study()
    content = yield from named(say("Writing the notebook"), write_notebook(study))
    return _saved(context, ".ipynb", "application/x-ipynb+json", content)


def _data(context: Context) -> Work[Table]:
    held: list[int] = []
    with suppress(InputError):  # rows with too few labels to train on are worth keeping too
        data = (yield from context.study()).data
        held = [] if data.has_test_file else data.test.rows.tolist()
    return marked_table(context.experiment, held)


def _scored(study: Study, table: Table, memo: Memo) -> Work[Scored]:
    if reason := why_not_scored(study, table):
        raise InputError(reason)
    return score_rows(study, table, memo)


def _origin(source: Source, format_: Format) -> Layout | None:
    return source.layout if format_ == "xlsx" else None


def _sheet_saved(context: Context, sheet: Sheet, source: Source, ending: str) -> Work[Workspace]:
    from logitlab.export import spreadsheet, workbook

    is_csv = ending.endswith(".csv")
    work = (
        spreadsheet.write_csv(sheet) if is_csv else workbook.write_workbook(context.folder, sheet)
    )
    content = yield from named(say("Writing the table"), work)
    media_type = "text/csv" if is_csv else workbook.MEDIA_TYPE
    return _saved(context, ending, media_type, content, PurePath(source.name).stem)


def _saved(
    context: Context, ending: str, media_type: str, content: bytes, stem: str = ""
) -> Workspace:
    name = (stem or file_stem(context.experiment)) + ending
    context.download(name, media_type, content)
    return replace(
        context.workspace, dialog_message=say("Look for {name} in your downloads.", name=name)
    )
