"""Writing an assignment, and keeping the teacher's copy of it."""

from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from logitlab.app.context import Context, handles
from logitlab.app.guarding import asking_for_password
from logitlab.app.handlers.leaving import leaving_for, saved
from logitlab.app.sources import read_source
from logitlab.base.errors import InputError
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.classroom import assignment, private
from logitlab.classroom.record.log import Record
from logitlab.classroom.teachers_file import file_name
from logitlab.experiment import file
from logitlab.experiment.document import Brief
from logitlab.experiment.spelling import for_sharing
from logitlab.reading import Choices, Reading
from logitlab.reading.result import QuestionError, ReadingError
from logitlab.views.dialogs.classroom.offering import TOOLS
from logitlab.views.lessons import written_out
from logitlab.workspace.actions import OpenedFile
from logitlab.workspace.actions.classroom import (
    FixLabels,
    LeaveAssignment,
    OfferPanel,
    OfferPanels,
    OpenPrivateTest,
    RenameTestLabel,
    SaveTeachersCopy,
    SetAssignment,
    TypeLabels,
    TypePrivateTest,
)
from logitlab.workspace.box import showing
from logitlab.workspace.history import History
from logitlab.workspace.state import Notice, Source, Workspace, noting

_LISTED_LINES = 50


@handles
def set_assignment(context: Context, action: SetAssignment) -> Work[Workspace]:
    """What was on screen keeps its draft, behind the same password: it may hold the test."""
    now = context.workspace
    if not (now.is_teachers and now.has_way_in):
        return asking_for_password(now, action)
    copy = assignment.as_teachers_copy(written_out(now.experiment))
    new = replace(now, experiment=copy, history=History(), ways_back=())
    if not action.with_sentences:
        new = showing(new, assignment.without_sentences(copy))
    record = Record(assignment.identity(copy.brief or Brief())).revised(None, new.experiment)
    new = context.new_piece(replace(new, teaching=record.assignment, record=record))
    said = say("This is a new assignment, with a table of its own.") if now.teaching else ""
    new = yield from leaving_for(context, new, action.change)
    return replace(new, dialog="assignment task", dialog_message=said)


@handles
def leave_assignment(context: Context, action: LeaveAssignment) -> Work[Workspace]:
    bare = showing(Workspace(), replace(for_sharing(context.experiment), brief=None))
    said = say("This is its data alone, with its settings. The assignment is under “Teach”.")
    return leaving_for(context, context.new_piece(bare, said), action.change)


@handles
def fix_labels(context: Context, action: FixLabels) -> Workspace:
    return _with_brief(context, fixed_labels=context.experiment.classes if action.value else ())


@handles
def type_labels(context: Context, action: TypeLabels) -> Workspace:
    labels = assignment.fixed_labels(context.experiment.classes, action.value)
    return _with_brief(context, fixed_labels=labels)


@handles
def offer_panels(context: Context, action: OfferPanels) -> Workspace:
    return _with_brief(context, panels=action.names)


@handles
def offer_panel(context: Context, action: OfferPanel) -> Workspace:
    brief = context.experiment.brief
    chosen = brief.panels if brief and brief.panels is not None else TOOLS
    others = tuple(panel for panel in chosen if panel != action.name)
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
def save_teachers_copy(context: Context, action: SaveTeachersCopy) -> Work[Workspace]:
    now = context.workspace
    if not now.teaching:
        return now
    if now.lacks_password:
        return asking_for_password(now, action)
    done = yield from saved(context, now)
    said = say("Saved as {name}. It opens with your password.", name=file_name(now.record))
    return replace(done, dialog_message=said) if now.dialog else noting(done, said)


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
