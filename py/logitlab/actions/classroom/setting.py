"""Writing an assignment, and keeping the teacher's copy of it."""

from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from logitlab.actions.context import Context, OpenedFile, action
from logitlab.actions.sentences import read_sentences
from logitlab.actions.undo import replacing
from logitlab.analysis.tasks import Task
from logitlab.classroom import assignment, private
from logitlab.experiment import file
from logitlab.experiment.document import Experiment
from logitlab.text import Choices, InputError, Reading
from logitlab.views.controls import do
from logitlab.views.elements import shorten
from logitlab.views.numbers import plural
from logitlab.workspace.box import showing
from logitlab.workspace.state import Notice, Source, Workspace

_LISTED_LINES = 50


@action
def set_assignment(context: Context, with_sentences: bool) -> Workspace:
    """Make what is on screen the teacher's copy. Whatever that takes away can be brought back."""
    old = context.experiment
    copy = assignment.as_teachers_copy(old)
    if not with_sentences:
        emptied = showing(context.workspace, assignment.without_sentences(copy))
        workspace = replacing(context, emptied, "Started an assignment with no sentences.")
    elif old.start or old.hand_in:
        workspace = replacing(context, context.edited(copy), "This is now your own assignment.")
    else:
        workspace = context.edited(copy)
    return replace(workspace, dialog="assignment task", dialog_message="")


@action
def remove_assignment(context: Context) -> Workspace:
    """Keep the sentences and the settings only."""
    bare = replace(context.experiment, brief=None, private=None)
    return replacing(context, context.edited(bare), "Removed the assignment, test and notes.")


@action
def fix_labels(context: Context, value: bool) -> Workspace:
    """Keep students to the labels in use, or let them use any."""
    return _with_brief(context, fixed_labels=context.experiment.classes if value else ())


@action
def type_labels(context: Context, value: str) -> Workspace:
    """The labels that students may use besides those of the teacher's sentences."""
    labels = assignment.fixed_labels(context.experiment.classes, value)
    return _with_brief(context, fixed_labels=labels)


@action
def offer_all_panels(context: Context, value: bool) -> Workspace:
    return _with_brief(context, panels=None if value else assignment.DEFAULT_PANELS)


@action
def offer_panel(context: Context, name: str, value: bool) -> Workspace:
    brief = context.experiment.brief
    others = tuple(panel for panel in (brief and brief.panels) or () if panel != name)
    return _with_brief(context, panels=(*others, name) if value else others)


@action
def type_private_test(context: Context, value: str) -> Task[Workspace]:
    experiment = yield from private.with_typed_test(context.experiment, value, context.memo)
    return replace(context.edited(experiment), dialog_message="")


@action
def open_private_test(
    context: Context, files: list[OpenedFile], choices: dict[str, str | None] | None = None
) -> Task[Workspace]:
    """Add a file's sentences to the private test. `choices` answer a question about the file."""
    name, path = _only(files)
    source = Source(name, str(path), msgspec.convert(choices or {}, Choices))
    if file.is_experiment(path):
        raise InputError("That is a saved experiment. Choose a file of labelled sentences.")
    try:
        known = assignment.known_labels(context.experiment)
        reading = yield from read_sentences(context.folder, source, known)
    except InputError as error:
        answers = tuple(
            (o.description, do("open_private_test", files=files, choices=asdict(o.choices)))
            for o in error.options
        )
        notice = Notice(f"{shorten(name, 60)} was not opened. {error}", answers, is_error=True)
        return replace(context.workspace, notice=notice, dialog_message="")
    experiment = yield from private.with_added_test(context.experiment, reading, context.memo)
    return replace(context.edited(experiment), dialog_message=_file_report(name, reading))


@action
def save_teachers_copy(context: Context) -> Workspace:
    """Download the assignment with its private test and notes."""
    name = assignment.teachers_file_name(context.experiment)
    context.download(name, "application/json", file.to_bytes(context.experiment))
    return replace(
        context.workspace, dialog_message=f"Saved as {name}. Do not send it to students."
    )


@action
def open_teachers_copy(context: Context, files: list[OpenedFile]) -> Workspace:
    """Open the teacher's copy, staying in the dialog and keeping what has been collected."""
    name, path = _only(files)
    experiment = load_teachers_copy(path)
    if experiment is None:
        raise InputError(
            f"{shorten(name, 60)} is not a teacher's copy. Look for a file whose name starts "
            "with TEACHER-ONLY."
        )
    opened = showing(context.workspace, experiment, Source(name=name))
    opened = replacing(context, opened, "Opened your teacher's copy.")
    return replace(opened, dialog=context.workspace.dialog, dialog_message="")


def load_teachers_copy(path: Path) -> Experiment | None:
    """None if the file is anything else."""
    experiment = file.load(path) if file.is_experiment(path) else None
    if experiment is None or experiment.private is None:
        return None
    return replace(experiment, start=None, hand_in=None)


def _with_brief(context: Context, **changes: object) -> Workspace:
    brief = context.experiment.brief
    return context.edited(replace(context.experiment, brief=brief and replace(brief, **changes)))


def _only(files: list[OpenedFile]) -> tuple[str, Path]:
    if len(files) != 1:
        raise InputError(f"That was {len(files)} files. Choose one.")
    return files[0]["name"], Path(files[0]["path"])


def _file_report(name: str, reading: Reading) -> str:
    skipped = reading.skipped
    lines = [f"Read {plural(len(reading.texts), 'sentence')} from {shorten(name, 60)}."]
    lines += reading.notes
    lines += [f"Its line {s.line:,} was not used: {s.reason}" for s in skipped[:_LISTED_LINES]]
    if len(skipped) > _LISTED_LINES:
        lines.append(f"Nor were {len(skipped) - _LISTED_LINES:,} more.")
    return "\n".join(lines)
