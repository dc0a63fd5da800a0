"""Keeping the text box and the experiment's sentences in step."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.work import finish
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import fixed_labels, stray_rows, usable_labels
from logitlab.experiment.rows.own_sheet import repasted, with_edits
from logitlab.experiment.rows.row_ids import keeping_rows, without_empty_rows
from logitlab.reading import Choices, ReadingError, choices_for, rewritten, write_lines
from logitlab.reading.table import Table
from logitlab.workspace.state import Source, Workspace, fits_in_a_box
from logitlab.workspace.understanding import (
    choices_like,
    read_typed,
    understood,
)

_NO_SOURCE = Source()


def showing(workspace: Workspace, experiment: Experiment, source: Source = _NO_SOURCE) -> Workspace:
    """The workspace with another experiment, whose sentences fill the box if they fit."""
    is_same_test = experiment.test is workspace.experiment.test
    return replace(
        _spelled_out(replace(workspace, experiment=experiment, source=source)),
        left_source=None,
        test_source=workspace.test_source if is_same_test else Source(),
        problem=None,
        selection=None,
        playing=False,
    )


def box_choices(workspace: Workspace) -> Choices:
    """How to read the box as it stands."""
    source = workspace.problem.source if workspace.problem else workspace.source
    if workspace.problem or is_typed(source):
        return source.choices
    return choices_for(workspace.experiment.table.without_carried())


def with_edited(workspace: Workspace, experiment: Experiment) -> Workspace:
    """A button has changed the table. A typed box keeps its form, and its unreadable lines."""
    if workspace.problem:
        raise InputError("Mend what is in the box of sentences first.")
    edited = replace(workspace, experiment=experiment, selection=None, playing=False)
    if experiment.table == workspace.experiment.table:
        return edited
    if not is_typed(workspace.source):
        return _spelled_out(edited)
    # A long paste would be read again at every press, so it leaves the box, as a file would.
    retyped = fits_in_a_box(experiment.table.without_carried()) and _retyped(workspace, edited)
    left = workspace.left_source or (workspace.source if workspace.source.sheet else None)
    return retyped or _spelled_out(
        replace(edited, source=Source(skipped=workspace.source.skipped), left_source=left)
    )


def with_edited_sentences(workspace: Workspace, table: Table) -> Workspace:
    return with_edited(workspace, edits.with_sentences(workspace.experiment, table))


def is_typed(source: Source) -> bool:
    return source.layout is not None and not source.name


def _spelled_out(workspace: Workspace) -> Workspace:
    table = workspace.experiment.table.without_carried()
    fits = fits_in_a_box(table)
    box = write_lines(without_empty_rows(table)) if fits and table else ""
    return replace(workspace, box=box, source=replace(workspace.source, in_box=fits))


def _retyped(old: Workspace, edited: Workspace) -> Workspace | None:
    """None where the box's own form cannot hold the edit."""
    experiment, source = edited.experiment, old.source
    table = _as_typed(old, without_empty_rows(experiment.table))
    if source.sheet and source.layout and source.sheet.separator:
        sheet = finish(with_edits(source.sheet, experiment))
        box = repasted(old.box, sheet) if sheet.separator == source.sheet.separator else ""
        attempts = [choices_like(source.choices, source.layout.with_roles(sheet.roles))]
    elif source.sheet:
        return None
    else:
        box = rewritten(old.box, source.choices, table, usable_labels(experiment))
        attempts = [source.choices, choices_for(table)]  # the second, if it took another form
    for choices in attempts:
        with suppress(ReadingError):
            reading = finish(read_typed(box, choices, experiment))
            if Counter(without_empty_rows(reading.table).texts) == Counter(table.texts):
                fresh, source = understood(reading, Source(choices=choices), experiment)
                ids = keeping_rows(experiment.table, fresh).row_ids
                return replace(edited, box=box, source=with_row_ids(source, ids))
    return None


def with_row_ids(source: Source, ids: Sequence[int]) -> Source:
    """A paste is read anew at each key, and its rows must keep the ids that they have."""
    if not (sheet := source.sheet):
        return source
    return replace(source, sheet=replace(sheet, rows=sheet.rows.with_ids(ids[: len(sheet.rows)])))


def _as_typed(old: Workspace, table: Table) -> Table:
    """The table as typed lines hold it: with its stray labels, and no other columns."""
    fixed = fixed_labels(old.experiment)
    if fixed and old.source.skipped:
        typed = finish(read_typed(old.box, old.source.choices, old.experiment)).table
        strays = {typed.texts[row]: typed.labels[row] for row in stray_rows(typed, fixed)}
        pairs = zip(table.texts, table.labels, strict=True)
        table = table.with_cells("label", (label or strays.get(text, "") for text, label in pairs))
    return table.without_carried()


def with_score_box_in_step(before: Workspace, after: Workspace) -> Workspace:
    """Rows to score that came from neither the box nor a file, as a lesson's do, fill the box."""
    is_as_it_was = after.score_box is before.score_box and after.score_source is before.score_source
    if not is_as_it_was or after.experiment.to_score == before.experiment.to_score:
        return after
    return replace(after, score_box=None, score_source=Source(), score_problem=None)
