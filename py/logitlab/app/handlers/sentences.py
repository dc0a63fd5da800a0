"""Typing, pasting and opening labelled sentences, and changing single ones."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.opening import as_received
from logitlab.base.errors import InputError
from logitlab.base.messages import say, shorten
from logitlab.base.packages import load_package
from logitlab.base.work import Work, named
from logitlab.experiment import edits, file, lessons, link
from logitlab.experiment.document import Experiment
from logitlab.reading import Choices, Reading, is_workbook, read_file, read_text, require_two_labels
from logitlab.reading.result import ReadingError
from logitlab.reading.table import Table
from logitlab.workspace.actions import Typing
from logitlab.workspace.actions.sentences import (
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
from logitlab.workspace.state import Problem, Source, Workspace, noting
from logitlab.workspace.typed_text import loses_much, lost_chars, merged


@handles
def type_sentences(context: Context, action: TypeSentences) -> Work[Workspace]:
    workspace, source = context.workspace, _last_source(context)
    box = as_typed(workspace, workspace.box, action)
    if box == workspace.box and not workspace.problem:
        return workspace
    same_start = box.partition("\n")[0] == workspace.box.partition("\n")[0]
    choices = source.choices if same_start and not source.name else Choices()
    typed = yield from _read_box(context, box, choices)
    old = workspace.box
    if workspace.source.in_box and (
        2 * lost_chars(old, box) <= len(old) or not loses_much(old, box)
    ):
        return typed
    return context.new_piece(typed)  # most of it went at a stroke


@handles
def type_to_score(context: Context, action: TypeToScore) -> Workspace:
    text = as_typed(context.workspace, context.experiment.to_score, action)
    return context.edited(replace(context.experiment, to_score=text))


def as_typed(workspace: Workspace, text: str, action: Typing) -> str:
    """What was typed before a box showed its text joins that text, unless it is the example's."""
    is_example = not workspace.fragment or link.lesson_name(workspace.fragment) == lessons.EXAMPLE
    if is_example and workspace.opened == workspace.experiment:
        return action.value
    return merged(text, action.before, action.value)


@handles
def open_files(context: Context, action: OpenFiles) -> Work[Workspace]:
    if len(action.files) != 1:
        raise InputError("Open one file at a time.")
    return (yield from _read_file(context, Source(action.files[0].name, action.files[0].path)))


@handles
def reread(context: Context, action: Reread) -> Work[Workspace]:
    source = replace(_last_source(context), choices=msgspec.convert(action.choices, Choices))
    if not source.can_be_reread:
        raise InputError("Open the file again to read it another way.")
    if source.name:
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
def relabel(context: Context, action: Relabel) -> Workspace:
    sentences = context.experiment.table
    if action.row >= len(sentences):
        return context.workspace
    changed, message = relabelled(sentences, action.row, action.label or action.value)
    return noting(with_edited_sentences(context.workspace, changed), message)


def relabelled(sentences: Table, row: int, label: str) -> tuple[Table, str]:
    """The sentences with one label changed, and the message that says so."""
    labels = (*sentences.labels[:row], label, *sentences.labels[row + 1 :])
    message = say(
        "“{sentence}” is now labelled “{label}”.",
        sentence=shorten(sentences.texts[row], 30),
        label=label,
    )
    return Table.of(sentences.texts, labels), message


@handles
def rename_label(context: Context, action: RenameLabel) -> Workspace:
    sentences = context.experiment.table
    labels = tuple(action.new if label == action.old else label for label in sentences.labels)
    edited = with_edited_sentences(context.workspace, Table.of(sentences.texts, labels))
    return noting(edited, say("“{old}” is now “{new}”.", old=action.old, new=action.new))


def read_sentences(folder: Path, source: Source, known: tuple[str, ...] = ()) -> Work[Reading]:
    """Read a data file, first fetching what workbooks need."""
    path = Path(source.path)
    if is_workbook(path):
        yield from load_package(folder, "python_calamine", "workbooks")
    return (yield from named(say("Reading the file"), read_file(path, source.choices, known)))


def _last_source(context: Context) -> Source:
    workspace = context.workspace
    return workspace.problem.source if workspace.problem else workspace.source


def _read_box(context: Context, box: str, choices: Choices) -> Work[Workspace]:
    """Other sentences start afresh, but if the earlier ones come back, so does all that was set."""
    workspace, old = context.workspace, context.experiment
    if workspace.typed_over and workspace.typed_over[1] is old:
        old = workspace.typed_over[0]
    typed = replace(workspace, box=box, selection=None, playing=False)
    sentences, source = Table(), Source()
    try:
        if box.strip():
            known = _fixed_labels(old) or old.classes
            reading = yield from named(say("Reading"), read_text(box, choices, known))
            sentences, source = _understood(reading, Source(choices=choices), old)
    except InputError as error:
        problem = _problem("box", error, Source(choices=choices))
        return replace(typed, problem=problem, source=_once_typed(workspace.source))
    typed = replace(typed, source=source, problem=None)
    is_new = _is_new_data(old.table, sentences)
    new = (edits.with_new_data if is_new else edits.with_sentences)(old, sentences)
    is_typed_over = is_new or old is not workspace.experiment
    return replace(typed, experiment=new, typed_over=(old, new) if is_typed_over else None)


def _once_typed(source: Source) -> Source:
    """The box no longer spells the file that filled it."""
    return Source(choices=Choices() if source.name else source.choices)


def _read_file(context: Context, source: Source) -> Work[Workspace]:
    workspace, old = context.workspace, context.experiment
    is_again = source.path == workspace.source.path
    try:
        if file.is_experiment(Path(source.path)):
            experiment = as_received(file.load(Path(source.path)))
            source = Source(name=source.name)
        else:
            reading = yield from read_sentences(context.folder, source, _fixed_labels(old))
            sentences, source = _understood(reading, source, old)
            _require_two_labels(reading)
            experiment = (edits.with_sentences if is_again else edits.with_new_data)(old, sentences)
    except InputError as error:
        return replace(workspace, problem=_problem("file", error, source), playing=False)
    opened = showing(workspace, experiment, source)
    if is_again:
        return opened
    return context.new_piece(opened, say("Opened {name}.", name=shorten(source.name, 50)))


def _understood(reading: Reading, source: Source, old: Experiment) -> tuple[Table, Source]:
    fixed = _fixed_labels(old)
    if fixed and (strays := set(reading.labels) - set(fixed)):
        stray = min(strays)
        sentence = shorten(reading.texts[reading.labels.index(stray)], 40)
        raise InputError(
            "“{sentence}” is labelled “{label}”, but this assignment's labels are {labels}. "
            "Change it to one of those.",
            sentence=sentence,
            label=stray,
            labels=fixed,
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
        return Problem(about, error.message, replace(source, layout=None))
    return Problem(about, error.message, replace(source, layout=error.layout), error.options)


def _is_new_data(old: Table, new: Table) -> bool:
    """Whether these are other sentences altogether, rather than an edit."""
    before, after = set(old.texts), set(new.texts)
    return 2 * len(before & after) < max(min(len(before), len(after)), 1)
