"""Keeping the text box and the experiment's sentences in step."""

from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.work import finish
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import fixed_labels, usable_labels
from logitlab.reading import Choices, ReadingError, choices_for, rewritten, write_lines
from logitlab.reading.table import Table
from logitlab.workspace.state import Source, Workspace, fits_in_a_box
from logitlab.workspace.understanding import read_typed, stray_rows, understood, without_empty_rows

_NO_SOURCE = Source()


def showing(workspace: Workspace, experiment: Experiment, source: Source = _NO_SOURCE) -> Workspace:
    """The workspace with another experiment, whose sentences fill the box if they fit."""
    is_same_test = experiment.test is workspace.experiment.test
    return replace(
        _spelled_out(replace(workspace, experiment=experiment, source=source)),
        test_source=workspace.test_source if is_same_test else Source(),
        problem=None,
        selection=None,
        playing=False,
    )


def box_choices(workspace: Workspace) -> Choices:
    """How to read the box as it stands."""
    source = workspace.last_source("train")
    if workspace.problem or _is_typed(source):
        return source.choices
    return choices_for(workspace.experiment.table.without_carried())


def with_edited(workspace: Workspace, experiment: Experiment) -> Workspace:
    """A button has changed the table. A typed box keeps its form, and its unreadable lines."""
    if workspace.problem:
        raise InputError("Mend what is in the box of sentences first.")
    edited = replace(workspace, experiment=experiment, selection=None, playing=False)
    if experiment.table == workspace.experiment.table:
        return edited
    if not _is_typed(workspace.source):
        return _spelled_out(edited)
    if fits_in_a_box(experiment.table.without_carried()):
        return _retyped(workspace, edited)
    # So long a paste would be read again at every press, so it leaves the box, as a file would.
    return _spelled_out(replace(edited, source=Source(skipped=workspace.source.skipped)))


def with_edited_sentences(workspace: Workspace, table: Table) -> Workspace:
    return with_edited(workspace, edits.with_sentences(workspace.experiment, table))


def _is_typed(source: Source) -> bool:
    return source.layout is not None and not source.name


def _spelled_out(workspace: Workspace) -> Workspace:
    table = workspace.experiment.table.without_carried()
    fits = fits_in_a_box(table)
    box = write_lines(without_empty_rows(table)) if fits and table else ""
    return replace(workspace, box=box, source=replace(workspace.source, in_box=fits))


def _retyped(old: Workspace, edited: Workspace) -> Workspace:
    experiment, choices = edited.experiment, old.source.choices
    table = _as_typed(old, experiment.table)
    box = rewritten(old.box, choices, table, usable_labels(experiment))
    for attempt in (choices, choices_for(table)):  # the second, where the box took another form
        with suppress(ReadingError):
            reading = finish(read_typed(box, attempt, experiment))
            if Counter(reading.table.texts) == Counter(table.texts):
                _, source = understood(reading, Source(choices=attempt), experiment)
                return replace(edited, box=box, source=source)
    return _spelled_out(replace(edited, source=Source()))


def _as_typed(old: Workspace, table: Table) -> Table:
    """The table as the box holds it: with its stray labels, and no columns that only a file had."""
    layout, fixed = old.source.layout, fixed_labels(old.experiment)
    if fixed and old.source.skipped:
        typed = finish(read_typed(old.box, old.source.choices, old.experiment)).table
        strays = {typed.texts[row]: typed.labels[row] for row in stray_rows(typed, fixed)}
        pairs = zip(table.texts, table.labels, strict=True)
        table = table.with_cells("label", (label or strays.get(text, "") for text, label in pairs))
    has_columns = layout and layout.separator and layout.label_column
    return table if has_columns else table.without_carried()


def with_score_box_in_step(before: Workspace, after: Workspace) -> Workspace:
    """Rows to score that came from neither the box nor a file, as a lesson's do, fill the box."""
    is_as_it_was = after.score_box is before.score_box and after.score_source is before.score_source
    if not is_as_it_was or after.experiment.to_score == before.experiment.to_score:
        return after
    return replace(after, score_box=None, score_source=Source(), score_problem=None)
