"""Choosing what a table's columns are for, and filling in one row to score."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.data.files import reread
from logitlab.app.handlers.data.scoring import with_rows_to_score
from logitlab.base.work import Work
from logitlab.experiment import edits
from logitlab.experiment.rows.columns import with_role
from logitlab.experiment.rows.data_file import without_marks
from logitlab.experiment.rows.own_sheet import reading_of, with_edits
from logitlab.experiment.rows.rows_to_score import form_row, form_values
from logitlab.reading import Layout, read_numbers
from logitlab.reading.collector import counted_as
from logitlab.reading.sheet import Sheet
from logitlab.reading.tables.rows import layout_of
from logitlab.workspace.actions.columns import FillIn, SetRole
from logitlab.workspace.actions.files import Reread
from logitlab.workspace.box import is_typed, showing
from logitlab.workspace.state import Source, Workspace
from logitlab.workspace.understanding import choices_like, understood


@handles
def set_role(context: Context, action: SetRole) -> Work[Workspace]:
    workspace, use = context.workspace, action.use
    source, problem = workspace.last_source(use), workspace.problem_for(use)
    layout = source.layout or layout_of(Sheet.of(workspace.table_for(use)))
    if not 0 <= action.place < len(layout.roles):
        return workspace
    layout = layout.with_roles(with_role(layout.roles, action.place, action.value))
    if problem:  # nothing is read until the user has done
        answered = replace(problem, source=replace(source, layout=layout))
        if problem is workspace.refused:
            return replace(workspace, refused=answered)
        return replace(workspace, **{"problem" if use == "train" else "score_problem": answered})
    is_pasted = workspace.left_source is None and is_typed(source)
    roles = tuple(column.role for column in workspace.experiment.table.columns)
    is_rearranged = source.layout and not source.sheet and source.layout.roles != roles
    if use != "train" or is_pasted or (is_rearranged and workspace.can_reread(use)):
        changed = yield from reread(context, Reread(choices_like(source.choices, layout), use))
    else:
        changed = yield from _with_roles(workspace, source, action)
    if action.value == "number" and not changed.problem_for(use):
        read_numbers(changed.table_for(use).columns[action.place].cells)
    return changed


def _with_roles(workspace: Workspace, source: Source, action: SetRole) -> Work[Workspace]:
    """The same sheet and edits, read with another role."""
    old = workspace.experiment
    if source.sheet is None:  # the table becomes the sheet, whose lines are not the file's
        source = replace(source, path="", content=b"")
    sheet = yield from with_edits(source.sheet, old)
    sheet = replace(sheet, roles=with_role(sheet.roles, action.place, action.value))
    reading = yield from reading_of(sheet, old)
    given = source.layout or Layout()
    layout = replace(
        reading.layout,
        sheets=given.sheets,
        sheet=given.sheet,
        encoding=given.encoding,
        workbook=given.workbook and source.sheet is not None,
    )
    outdated = counted_as("", ()).id
    notes = (*(note for note in source.notes if note.id != outdated), *reading.notes)
    rows = set(sheet.lines)
    reading = reading.also_skipping(entry for entry in source.skipped if entry.line not in rows)
    table, source = understood(replace(reading, layout=layout, notes=notes), source, old)
    own = layout.with_roles(sheet.roles[: len(sheet.rows.columns)])
    source = replace(source, choices=choices_like(source.choices, own))
    shown = showing(
        workspace,
        edits.with_sentences(old, without_marks(table)),
        source if source.name else Source(skipped=source.skipped),
    )
    return replace(shown, left_source=None if source.name else source)


@handles
def fill_in(context: Context, action: FillIn) -> Workspace:
    experiment = context.experiment
    values = form_values(experiment.to_score, experiment.table) | {action.column: action.value}
    row = form_row(values, experiment.table)
    return replace(with_rows_to_score(context.workspace, row, Source()), score_box=None)
