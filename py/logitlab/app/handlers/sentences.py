"""Typing, pasting and opening labelled sentences, and changing single ones."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.opening import as_received
from logitlab.app.handlers.undo import amending, replacing
from logitlab.base.errors import InputError
from logitlab.base.messages import shorten
from logitlab.base.packages import load_package
from logitlab.base.work import Work, named
from logitlab.experiment import edits, file
from logitlab.experiment.document import Experiment
from logitlab.reading import Choices, Reading, is_workbook, read_file, read_text, require_two_labels
from logitlab.reading.result import ReadingError
from logitlab.reading.table import Table
from logitlab.workspace.actions.sentences import (
    CarryOn,
    DismissProblem,
    OpenFiles,
    Relabel,
    RenameLabel,
    Reread,
    RereadWith,
    TypeSentences,
    TypeToScore,
)
from logitlab.workspace.box import showing, with_edited_sentences
from logitlab.workspace.state import Problem, Source, Workspace


@handles
def type_sentences(context: Context, action: TypeSentences) -> Work[Workspace]:
    workspace = context.workspace
    source = workspace.problem.source if workspace.problem else workspace.source
    same_start = action.value.partition("\n")[0] == workspace.box.partition("\n")[0]
    return _read_box(
        context, action.value, source.choices if same_start and not source.name else Choices()
    )


@handles
def type_to_score(context: Context, action: TypeToScore) -> Workspace:
    return context.edited(replace(context.experiment, to_score=action.value))


@handles
def open_files(context: Context, action: OpenFiles) -> Work[Workspace]:
    if len(action.files) != 1:
        raise InputError(f"That was {len(action.files)} files. Open one at a time.")
    return (yield from _read_file(context, Source(action.files[0].name, action.files[0].path)))


@handles
def reread(context: Context, action: Reread) -> Work[Workspace]:
    source = replace(_last_source(context), choices=msgspec.convert(action.choices, Choices))
    if source.path:
        return _read_file(context, source)
    return _read_box(context, context.workspace.box, source.choices)


@handles
def reread_with(context: Context, action: RereadWith) -> Work[Workspace]:
    source = _last_source(context)
    choices = replace(source.choices, **{action.name: action.value or None})
    layout = source.layout
    if action.name in ("sheet", "encoding"):
        choices = replace(choices, text_column=None, label_column=None)
    elif layout and action.name == "text_column" and action.value == layout.label_column:
        choices = replace(choices, label_column=layout.text_column or None)
    elif layout and action.name == "label_column" and action.value == layout.text_column:
        choices = replace(choices, text_column=layout.label_column or None)
    return reread(context, Reread(msgspec.to_builtins(choices)))


@handles
def dismiss_problem(context: Context, _: DismissProblem) -> Work[Workspace]:
    workspace = context.workspace
    if workspace.source.name or not workspace.source.in_box:
        return replace(workspace, problem=None)
    return (yield from _read_box(context, workspace.box, workspace.source.choices))


@handles
def carry_on(context: Context, _: CarryOn) -> Work[Workspace]:
    return dismiss_problem(context, DismissProblem())


@handles
def relabel(context: Context, action: Relabel) -> Workspace:
    sentences = context.experiment.table
    if action.row >= len(sentences):
        return context.workspace
    changed, message = relabelled(sentences, action.row, action.label or action.value)
    return amending(context, with_edited_sentences(context.workspace, changed), message)


def relabelled(sentences: Table, row: int, label: str) -> tuple[Table, str]:
    """The sentences with one label changed, and the message that says so."""
    labels = (*sentences.labels[:row], label, *sentences.labels[row + 1 :])
    message = f"“{shorten(sentences.texts[row], 30)}” is now labelled {label}."
    return Table.of(sentences.texts, labels), message


@handles
def rename_label(context: Context, action: RenameLabel) -> Workspace:
    sentences = context.experiment.table
    labels = tuple(action.new if label == action.old else label for label in sentences.labels)
    edited = with_edited_sentences(context.workspace, Table.of(sentences.texts, labels))
    return amending(context, edited, f"“{action.old}” is now “{action.new}”.")


def read_sentences(folder: Path, source: Source, known: tuple[str, ...] = ()) -> Work[Reading]:
    """Read a data file, first fetching what workbooks need."""
    path = Path(source.path)
    if is_workbook(path):
        yield from load_package(folder, "python_calamine", "workbooks")
    return (yield from named("Reading the file", read_file(path, source.choices, known)))


def _last_source(context: Context) -> Source:
    workspace = context.workspace
    return workspace.problem.source if workspace.problem else workspace.source


def _read_box(context: Context, box: str, choices: Choices) -> Work[Workspace]:
    workspace, old = context.workspace, context.experiment
    typed = replace(workspace, box=box, selection=None, playing=False)
    sentences, source = Table(), Source()
    try:
        if box.strip():
            known = _fixed_labels(old) or old.classes
            reading = yield from named("Reading", read_text(box, choices, known))
            sentences, source = _understood(reading, Source(choices=choices), old)
    except InputError as error:
        problem = _problem("box", error, Source(choices=choices))
        return replace(typed, problem=problem, source=_once_typed(workspace.source))
    typed = replace(typed, source=source, problem=None)
    if not _is_new_data(old.table, sentences):
        return replace(typed, experiment=edits.with_sentences(old, sentences))
    typed = replace(typed, experiment=edits.with_new_data(old, sentences))
    is_own_work = workspace.opened is None or old.table != workspace.opened.table
    if len(old.table) < 2 or not (is_own_work or old.brief):
        return typed
    if workspace.problem:  # the box has been in between since it last held these sentences
        context.workspace = showing(workspace, old)
    return replacing(context, typed, "This replaced the earlier sentences.")


def _once_typed(source: Source) -> Source:
    """The box no longer spells the file that filled it."""
    return Source(choices=Choices() if source.name else source.choices)


def _read_file(context: Context, source: Source) -> Work[Workspace]:
    workspace, old = context.workspace, context.experiment
    try:
        if file.is_experiment(Path(source.path)):
            experiment = as_received(file.load(Path(source.path)))
            source = Source(name=source.name)
        else:
            reading = yield from read_sentences(context.folder, source, _fixed_labels(old))
            sentences, source = _understood(reading, source, old)
            _require_two_labels(reading)
            experiment = edits.with_new_data(old, sentences)
    except InputError as error:
        return replace(workspace, problem=_problem("file", error, source), playing=False)
    opened = showing(workspace, experiment, source)
    if source.path and source.path == workspace.source.path:  # read again: Undo keeps its aim
        return opened
    if workspace.problem and workspace.problem.about == "file":
        context.workspace = yield from dismiss_problem(context, DismissProblem())
    return replacing(context, opened, f"Opened {shorten(source.name, 50)}.")


def _understood(reading: Reading, source: Source, old: Experiment) -> tuple[Table, Source]:
    fixed = _fixed_labels(old)
    if fixed and (strays := set(reading.labels) - set(fixed)):
        stray = min(strays)
        sentence = shorten(reading.texts[reading.labels.index(stray)], 40)
        raise InputError(
            f"“{sentence}” is labelled “{stray}”, but this assignment's labels are: "
            f"{', '.join(fixed)}. Change it to one of those."
        )
    described = replace(source, layout=reading.layout, skipped=reading.skipped, notes=reading.notes)
    return Table.of(reading.texts, reading.labels), described


def _require_two_labels(reading: Reading) -> None:
    try:
        require_two_labels(reading.labels)
    except InputError as error:
        raise ReadingError(str(error), reading.layout) from error  # another column may be right


def _fixed_labels(experiment: Experiment) -> tuple[str, ...]:
    return experiment.brief.fixed_labels if experiment.brief else ()


def _problem(about: Literal["box", "file"], error: InputError, source: Source) -> Problem:
    if not isinstance(error, ReadingError):
        return Problem(about, str(error), replace(source, layout=None))
    return Problem(about, str(error), replace(source, layout=error.layout), error.options)


def _is_new_data(old: Table, new: Table) -> bool:
    """Whether these are other sentences altogether, rather than an edit."""
    before, after = set(old.texts), set(new.texts)
    return 2 * len(before & after) < max(min(len(before), len(after)), 1)
