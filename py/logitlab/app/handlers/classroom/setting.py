"""Writing an assignment, and keeping the teacher's copy of it."""

from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.data.scoring import is_a_job
from logitlab.app.sources import read_source
from logitlab.base.errors import InputError
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.classroom import assignment, private
from logitlab.experiment import file
from logitlab.reading import Choices, Reading
from logitlab.reading.result import QuestionError, ReadingError
from logitlab.reading.table import Table
from logitlab.views.lessons import written_out
from logitlab.workspace.actions import OpenedFile
from logitlab.workspace.actions.classroom import (
    ChoosePassword,
    FixLabels,
    OfferAllPanels,
    OfferPanel,
    OpenPrivateTest,
    RemoveAssignment,
    RenameTestLabel,
    SaveTeachersCopy,
    SetAssignment,
    TypeLabels,
    TypePrivateTest,
)
from logitlab.workspace.box import showing
from logitlab.workspace.state import Notice, Source, Workspace

_LISTED_LINES = 50


@handles
def set_assignment(context: Context, action: SetAssignment) -> Workspace:
    """Whatever table there was stays with the assignment that it was collected for."""
    copy, workspace = (
        assignment.as_teachers_copy(written_out(context.experiment)),
        context.workspace,
    )
    said = (
        say("This is a new assignment, with a table of its own.") if workspace.is_personal else ""
    )
    if is_a_job(copy.to_score, workspace.score_source):
        copy = replace(copy, to_score=Table(), withholds_scored=False)
    if action.with_sentences:
        workspace = context.edited(copy)
    else:
        workspace = showing(workspace, assignment.without_sentences(copy))
    if not action.with_sentences or context.workspace.is_personal:
        workspace = context.new_piece(replace(workspace, collection=None))
    return replace(workspace, dialog="assignment task", dialog_message=said)


@handles
def remove_assignment(context: Context, _: RemoveAssignment) -> Workspace:
    bare = context.edited(replace(context.experiment, brief=None, private=None))
    said = say("Removed the assignment, with its test, notes and table.")
    return context.new_piece(replace(bare, collection=None), said)


@handles
def fix_labels(context: Context, action: FixLabels) -> Workspace:
    return _with_brief(context, fixed_labels=context.experiment.classes if action.value else ())


@handles
def type_labels(context: Context, action: TypeLabels) -> Workspace:
    labels = assignment.fixed_labels(context.experiment.classes, action.value)
    return _with_brief(context, fixed_labels=labels)


@handles
def offer_all_panels(context: Context, action: OfferAllPanels) -> Workspace:
    return _with_brief(context, panels=None if action.value else assignment.DEFAULT_PANELS)


@handles
def offer_panel(context: Context, action: OfferPanel) -> Workspace:
    brief = context.experiment.brief
    others = tuple(panel for panel in (brief and brief.panels) or () if panel != action.name)
    return _with_brief(context, panels=(*others, action.name) if action.value else others)


@handles
def type_private_test(context: Context, action: TypePrivateTest) -> Work[Workspace]:
    experiment = yield from private.with_typed_test(context.experiment, action.value, context.memo)
    return replace(context.edited(experiment), dialog_message="")


@handles
def rename_test_label(context: Context, action: RenameTestLabel) -> Work[Workspace]:
    typed = private.box_with_label_renamed(context.experiment, action.old, action.label)
    return type_private_test(context, TypePrivateTest(value=typed))


@handles
def open_private_test(context: Context, action: OpenPrivateTest) -> Work[Workspace]:
    name, path = _only(action.files)
    choices = private.choices_for_test(context.experiment)
    if action.choices:
        choices = msgspec.convert(action.choices, Choices)
    source = Source(name, str(path), choices=choices)
    if file.is_experiment(path):
        raise InputError("That is a saved experiment. Choose a file of labelled rows.")
    try:
        known = assignment.known_labels(context.experiment)
        reading = yield from read_source(context.folder, source, "test", context.experiment, known)
    except InputError as error:
        answers = tuple(
            (words, OpenPrivateTest(files=action.files, choices=asdict(one)))
            for words, one in _other_readings(error, choices)
        )
        notice = Notice(
            say("{name} was not opened. {reason}", name=shorten(name, 60), reason=error.message),
            answers,
            is_error=True,
        )
        return replace(context.workspace, notice=notice, dialog_message="")
    experiment = yield from private.with_added_test(context.experiment, reading, context.memo)
    return replace(context.edited(experiment), dialog_message=_file_report(name, reading))


def _other_readings(error: InputError, choices: Choices) -> list[tuple[str, Choices]]:
    """As buttons, since the teacher's dialog is open and the dialog of columns cannot be."""
    if isinstance(error, QuestionError):
        field = f"{error.role}_column"
        return [
            (say("Use “{name}”", name=shorten(name, 40)), replace(choices, **{field: name}))
            for name in error.names
        ]
    options = error.options if isinstance(error, ReadingError) else ()
    return [(str(option.description), option.choices) for option in options]


@handles
def save_teachers_copy(context: Context, _: SaveTeachersCopy) -> Workspace:
    """`guarding` saves it, once it has a key."""
    return context.workspace


@handles
def choose_password(context: Context, _: ChoosePassword) -> Workspace:
    """`guarding` makes the key, which is no step of Undo."""
    now = context.workspace
    if now.dialog != "password":  # pressed twice
        return now
    return now.held_back[0] if now.held_back else replace(now, dialog="")


def _with_brief(context: Context, **changes: object) -> Workspace:
    brief = context.experiment.brief
    return context.edited(replace(context.experiment, brief=brief and replace(brief, **changes)))


def _only(files: tuple[OpenedFile, ...]) -> tuple[str, Path]:
    if len(files) != 1:
        raise InputError("Open one file at a time.")
    return files[0].name, Path(files[0].path)


def _file_report(name: str, reading: Reading) -> str:
    skipped = reading.skipped
    read = say_n(
        "Read {n} test row from {name}.",
        "Read {n} test rows from {name}.",
        len(reading.texts),
        name=shorten(name, 60),
    )
    lines = [read, *map(str, reading.notes)]
    lines += [
        say("Its line {line} was not used: {reason}", line=entry.line, reason=entry.reason)
        for entry in skipped[:_LISTED_LINES]
    ]
    if (more := len(skipped) - _LISTED_LINES) > 0:
        lines.append(say_n("{n} more line was not used.", "{n} more lines were not used.", more))
    return "\n".join(lines)
