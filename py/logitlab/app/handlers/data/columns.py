"""Choosing what a table's columns are for, and filling in one row to score."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.data.scoring import with_rows_to_score
from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.columns import with_role
from logitlab.experiment.rows.rows_to_score import form_row, form_values
from logitlab.workspace.actions.columns import FillIn, SetRole
from logitlab.workspace.box import showing
from logitlab.workspace.state import Source, Workspace


@handles
def set_role(context: Context, action: SetRole) -> Work[Workspace]:
    old = context.experiment
    if not 0 <= action.place < len(old.table.columns):
        return context.workspace
    table = yield from with_role(old.table, action.place, action.value)
    return _with_other_roles(context.workspace, edits.with_sentences(old, table))


@handles
def fill_in(context: Context, action: FillIn) -> Workspace:
    experiment = context.experiment
    values = form_values(experiment.to_score, experiment.table) | {action.column: action.value}
    row = form_row(values, experiment.table)
    return replace(with_rows_to_score(context.workspace, row, Source()), score_box=None)


def _with_other_roles(workspace: Workspace, experiment: Experiment) -> Workspace:
    """Columns have changed their use. The box shows those in use, and a file is read likewise."""
    if workspace.problem:
        raise InputError("Mend what is in the box of sentences first.")
    source, columns = workspace.source, experiment.table.columns
    if not (
        source.name and source.layout and set(source.layout.columns) >= {c.name for c in columns}
    ):
        return showing(
            workspace,
            experiment,
            Source(name=source.name, skipped=source.skipped if source.name else ()),
        )
    roles = {column.name: column.role for column in columns}
    names = {role: name for name, role in roles.items()}
    choices = replace(
        source.choices, text_column=None, label_column=None, roles=tuple(roles.items())
    )
    layout = replace(
        source.layout, text_column=names.get("text", ""), label_column=names.get("label", "")
    )
    return showing(workspace, experiment, replace(source, choices=choices, layout=layout))
