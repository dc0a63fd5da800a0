"""Typing, pasting and opening labelled sentences, and changing single ones."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from logitlab import text
from logitlab.actions.context import Context, OpenedFile, action
from logitlab.actions.opening import as_received
from logitlab.actions.undo import amending, replacing
from logitlab.analysis.tasks import Task, named
from logitlab.experiment import edits, file
from logitlab.experiment.document import Experiment, Sentences
from logitlab.text import Choices, InputError, Reading
from logitlab.views.elements import shorten
from logitlab.workspace.box import showing, with_edited_sentences
from logitlab.workspace.packages import load_package
from logitlab.workspace.state import Problem, Source, Workspace


@action
def type_sentences(context: Context, value: str) -> Task[Workspace]:
    """The box has changed. Columns that were picked hold for as long as its first line does."""
    workspace = context.workspace
    source = workspace.problem.source if workspace.problem else workspace.source
    same_start = value.partition("\n")[0] == workspace.box.partition("\n")[0]
    return _read_box(
        context, value, source.choices if same_start and not source.name else Choices()
    )


@action
def type_to_score(context: Context, value: str) -> Workspace:
    """The sentences to score have changed."""
    return context.edited(replace(context.experiment, to_score=value))


@action
def open_files(context: Context, files: list[OpenedFile]) -> Task[Workspace]:
    """Open data or a saved experiment, whichever the file holds."""
    if len(files) != 1:
        raise InputError(f"That was {len(files)} files. Open one at a time.")
    return (yield from _read_file(context, Source(files[0]["name"], files[0]["path"])))


@action
def reread(context: Context, choices: dict[str, str | None]) -> Task[Workspace]:
    """Read the same box or file in the way that the user chose."""
    source = replace(_last_source(context), choices=msgspec.convert(choices, Choices))
    if source.path:
        return _read_file(context, source)
    return _read_box(context, context.workspace.box, source.choices)


@action
def reread_with(context: Context, name: str, value: str) -> Task[Workspace]:
    """Change one choice. Taking the other role's column swaps the two."""
    source = _last_source(context)
    choices = replace(source.choices, **{name: value or None})
    layout = source.layout
    if name in ("sheet", "encoding"):
        choices = replace(choices, text_column=None, label_column=None)
    elif layout and name == "text_column" and value == layout.label_column:
        choices = replace(choices, label_column=layout.text_column or None)
    elif layout and name == "label_column" and value == layout.text_column:
        choices = replace(choices, text_column=layout.label_column or None)
    return reread(context, msgspec.to_builtins(choices))


@action
def dismiss_problem(context: Context) -> Task[Workspace]:
    """Leave a file that could not be opened, and go back to what the box holds."""
    workspace = context.workspace
    if workspace.source.name or not workspace.source.in_box:
        return replace(workspace, problem=None)
    return (yield from _read_box(context, workspace.box, workspace.source.choices))


@action
def carry_on(context: Context) -> Task[Workspace]:
    """Take up work that was cancelled."""
    return dismiss_problem(context)


@action
def relabel(context: Context, row: int, label: str = "", value: str = "") -> Workspace:
    """Give one sentence another label, from a button (`label`) or a drop-down (`value`)."""
    sentences = context.experiment.sentences
    if row >= len(sentences):
        return context.workspace
    changed, message = relabelled(sentences, row, label or value)
    return amending(context, with_edited_sentences(context.workspace, changed), message)


def relabelled(sentences: Sentences, row: int, label: str) -> tuple[Sentences, str]:
    """The sentences with one label changed, and the message that says so."""
    labels = (*sentences.labels[:row], label, *sentences.labels[row + 1 :])
    message = f"“{shorten(sentences.texts[row], 30)}” is now labelled {label}."
    return Sentences(sentences.texts, labels), message


@action
def rename_label(context: Context, old: str, new: str) -> Workspace:
    """Give every sentence with one label another."""
    sentences = context.experiment.sentences
    labels = tuple(new if label == old else label for label in sentences.labels)
    edited = with_edited_sentences(context.workspace, Sentences(sentences.texts, labels))
    return amending(context, edited, f"“{old}” is now “{new}”.")


def read_sentences(folder: Path, source: Source, known: tuple[str, ...] = ()) -> Task[Reading]:
    """Read a data file, first fetching what workbooks need."""
    path = Path(source.path)
    if text.is_workbook(path):
        yield from load_package(folder, "python_calamine", "workbooks")
    return (yield from named("Reading the file", text.read_file(path, source.choices, known)))


def _last_source(context: Context) -> Source:
    workspace = context.workspace
    return workspace.problem.source if workspace.problem else workspace.source


def _read_box(context: Context, box: str, choices: Choices) -> Task[Workspace]:
    workspace, old = context.workspace, context.experiment
    typed = replace(workspace, box=box, selection=None, playing=False)
    sentences, source = Sentences(), Source()
    try:
        if box.strip():
            known = _fixed_labels(old) or old.classes
            reading = yield from named("Reading", text.read_text(box, choices, known))
            sentences, source = _understood(reading, Source(choices=choices), old)
    except InputError as error:
        problem = _problem("box", error, Source(choices=choices))
        return replace(typed, problem=problem, source=_once_typed(workspace.source))
    typed = replace(typed, source=source, problem=None)
    if not _is_new_data(old.sentences, sentences):
        return replace(typed, experiment=edits.with_sentences(old, sentences))
    typed = replace(typed, experiment=edits.with_new_data(old, sentences))
    is_own_work = workspace.opened is None or old.sentences != workspace.opened.sentences
    if len(old.sentences) < 2 or not (is_own_work or old.brief):
        return typed
    if workspace.problem:  # the box has been in between since it last held these sentences
        context.workspace = showing(workspace, old)
    return replacing(context, typed, "This replaced the earlier sentences.")


def _once_typed(source: Source) -> Source:
    """The box no longer spells the file that filled it."""
    return Source(choices=Choices() if source.name else source.choices)


def _read_file(context: Context, source: Source) -> Task[Workspace]:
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
        context.workspace = yield from dismiss_problem(context)
    return replacing(context, opened, f"Opened {shorten(source.name, 50)}.")


def _understood(reading: Reading, source: Source, old: Experiment) -> tuple[Sentences, Source]:
    fixed = _fixed_labels(old)
    if fixed and (strays := set(reading.labels) - set(fixed)):
        stray = min(strays)
        sentence = shorten(reading.texts[reading.labels.index(stray)], 40)
        raise InputError(
            f"“{sentence}” is labelled “{stray}”, but this assignment's labels are: "
            f"{', '.join(fixed)}. Change it to one of those."
        )
    described = replace(source, layout=reading.layout, skipped=reading.skipped, notes=reading.notes)
    return Sentences(reading.texts, reading.labels), described


def _require_two_labels(reading: Reading) -> None:
    try:
        text.require_two_labels(reading.labels)
    except InputError as error:
        error.layout = reading.layout  # another column may be the labels
        raise


def _fixed_labels(experiment: Experiment) -> tuple[str, ...]:
    return experiment.brief.fixed_labels if experiment.brief else ()


def _problem(about: Literal["box", "file"], error: InputError, source: Source) -> Problem:
    return Problem(about, str(error), replace(source, layout=error.layout), error.options)


def _is_new_data(old: Sentences, new: Sentences) -> bool:
    """Whether these are other sentences altogether, rather than an edit."""
    before, after = set(old.texts), set(new.texts)
    return 2 * len(before & after) < max(min(len(before), len(after)), 1)
