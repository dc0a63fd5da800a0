"""Downloading results. The modules that write them are imported on first use."""

from contextlib import suppress
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from logitlab.analysis.scoring.scored import Scored, score_rows, why_not_scored
from logitlab.analysis.study import Study, study_experiment
from logitlab.app.context import Context, handles
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, named
from logitlab.experiment.file import file_stem
from logitlab.experiment.rows.data_file import marked_table
from logitlab.experiment.rows.own_sheet import as_edited, reading_of, with_edits
from logitlab.experiment.spelling import for_sharing
from logitlab.reading.table import Table
from logitlab.workspace.actions.sharing import (
    CopiedAnswers,
    ExportAnswers,
    ExportData,
    ExportNotebook,
    ExportScores,
    ExportWeights,
)
from logitlab.workspace.state import Source, Workspace, noting

if TYPE_CHECKING:
    from logitlab.export.own_table import Export


@handles
def export_answers(context: Context, action: ExportAnswers) -> Work[Workspace]:
    from logitlab.export.answers import answer_columns
    from logitlab.export.own_table import of_rows_to_score

    study, source = (yield from context.study()), context.workspace.score_source
    if action.of_own_rows:
        source = context.workspace.sheet_source("train")
        export, rows = yield from _own_rows(context)
        scored = yield from _scored(study, rows, Memo())
    else:
        export = of_rows_to_score(source.sheet, study.experiment.to_score)
        scored = yield from _scored(study, study.experiment.to_score, context.memo)
    added = yield from answer_columns(study, scored, is_own=action.of_own_rows)
    export = replace(export, added=added)
    return (yield from _table_saved(context, export, source, f"-answers.{action.format}"))


@handles
def export_data(context: Context, action: ExportData) -> Work[Workspace]:
    export, _ = yield from _own_rows(context)
    source = context.workspace.sheet_source("train")
    return (yield from _table_saved(context, export, source, f"-data.{action.format}"))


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
    if context.experiment.private:  # a teacher hands it out, so it holds what students get
        study = yield from study_experiment(for_sharing(context.experiment), Memo())
    content = yield from named(say("Writing the notebook"), write_notebook(study))
    return _saved(context, ".ipynb", "application/x-ipynb+json", content)


def _own_rows(context: Context) -> "Work[tuple[Export, Table]]":
    """The user's sheet with its edits, and the same rows as the model reads them."""
    from logitlab.export.own_table import Export

    experiment = context.experiment
    sheet = yield from with_edits(context.workspace.sheet_source("train").sheet, experiment)
    read = (yield from reading_of(sheet, experiment)).table
    given = as_edited(sheet).rows
    pairs = zip(given.columns, read.columns, strict=False)
    given = replace(given, columns=tuple(replace(own, role=column.role) for own, column in pairs))
    held = set(() if experiment.test else experiment.held_out.fixed)
    with suppress(InputError):  # rows with too few labels to train on are worth keeping too
        data = (yield from context.study()).data
        if not data.has_test_file:
            held |= set(map(experiment.table.row_ids.__getitem__, data.test.rows.tolist()))
    given, read = (marked_table(experiment, table, held) for table in (given, read))
    return Export(sheet, given), read


def _scored(study: Study, table: Table, memo: Memo) -> Work[Scored]:
    if reason := why_not_scored(study, table):
        raise InputError(reason)
    return score_rows(study, table, memo)


def _table_saved(
    context: Context, export: "Export", source: Source, ending: str
) -> Work[Workspace]:
    from logitlab.export.own_table import as_csv, as_workbook
    from logitlab.export.workbook import MEDIA_TYPE

    if ending.endswith(".csv"):
        work, media_type = as_csv(export, is_file=bool(source.name and source.sheet)), "text/csv"
    else:
        page = source.layout.sheet if source.layout and source.is_own_workbook else ""
        book = page and (source.content or Path(source.path).read_bytes())
        work, media_type = as_workbook(export, context.folder, book or b"", page), MEDIA_TYPE
        is_macros = book and source.name.lower().endswith(".xlsm")
        ending = ending.replace(".xlsx", ".xlsm") if is_macros else ending
    content = yield from named(say("Writing the table"), work)
    return _saved(context, ending, media_type, content, PurePath(source.name).stem)


def _saved(
    context: Context, ending: str, media_type: str, content: bytes, stem: str = ""
) -> Workspace:
    name = (stem or file_stem(context.experiment)) + ending
    context.download(name, media_type, content)
    now, said = context.workspace, say("Look for {name} in your downloads.", name=name)
    return replace(now, dialog_message=said) if now.dialog else noting(now, said)
