"""Writing an assignment, and keeping the teacher's copy of it."""

from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from logitlab.app.context import Context, handles
from logitlab.app.sources import read_source
from logitlab.base.errors import InputError
from logitlab.base.messages import shorten
from logitlab.base.work import Work
from logitlab.classroom import assignment, private
from logitlab.experiment import file
from logitlab.experiment.document import Experiment
from logitlab.reading import Choices, Reading
from logitlab.reading.result import ReadingError
from logitlab.views.kit.numbers import plural
from logitlab.views.lessons import written_out
from logitlab.workspace.actions import OpenedFile
from logitlab.workspace.actions.classroom import (
    FixLabels,
    OfferAllPanels,
    OfferPanel,
    OpenPrivateTest,
    OpenTeachersCopy,
    RemoveAssignment,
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
    old = context.experiment
    copy = assignment.as_teachers_copy(written_out(old))
    if not action.with_sentences:
        emptied = showing(context.workspace, assignment.without_sentences(copy))
        workspace = context.new_piece(emptied, "Started an assignment with no sentences.")
    elif old.start or old.hand_in:
        workspace = context.new_piece(context.edited(copy), "This is now your own assignment.")
    else:
        workspace = context.edited(copy)
    return replace(workspace, dialog="assignment task", dialog_message="")


@handles
def remove_assignment(context: Context, _: RemoveAssignment) -> Workspace:
    bare = replace(context.experiment, brief=None, private=None)
    return context.new_piece(context.edited(bare), "Removed the assignment, test and notes.")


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
def open_private_test(context: Context, action: OpenPrivateTest) -> Work[Workspace]:
    name, path = _only(action.files)
    source = Source(name, str(path), choices=msgspec.convert(action.choices or {}, Choices))
    if file.is_experiment(path):
        raise InputError("That is a saved experiment. Choose a file of labelled sentences.")
    try:
        known = assignment.known_labels(context.experiment)
        reading = yield from read_source(context.folder, source, "test", known)
    except InputError as error:
        answers = tuple(
            (str(o.description), OpenPrivateTest(files=action.files, choices=asdict(o.choices)))
            for o in (error.options if isinstance(error, ReadingError) else ())
        )
        notice = Notice(f"{shorten(name, 60)} was not opened. {error}", answers, is_error=True)
        return replace(context.workspace, notice=notice, dialog_message="")
    experiment = yield from private.with_added_test(context.experiment, reading, context.memo)
    return replace(context.edited(experiment), dialog_message=_file_report(name, reading))


@handles
def save_teachers_copy(context: Context, _: SaveTeachersCopy) -> Workspace:
    name = assignment.teachers_file_name(context.experiment)
    context.download(name, "application/json", file.to_bytes(context.experiment))
    return replace(
        context.workspace, dialog_message=f"Saved as {name}. Do not send it to students."
    )


@handles
def open_teachers_copy(context: Context, action: OpenTeachersCopy) -> Workspace:
    name, path = _only(action.files)
    experiment = load_teachers_copy(path)
    if experiment is None:
        raise InputError(
            f"{shorten(name, 60)} is not a teacher's copy. Look for a file whose name starts "
            "with TEACHER-ONLY."
        )
    opened = showing(context.workspace, experiment, Source(name=name))
    opened = context.new_piece(opened, "Opened your teacher's copy.")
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


def _only(files: tuple[OpenedFile, ...]) -> tuple[str, Path]:
    if len(files) != 1:
        raise InputError(f"That was {len(files)} files. Choose one.")
    return files[0].name, Path(files[0].path)


def _file_report(name: str, reading: Reading) -> str:
    skipped = reading.skipped
    lines = [f"Read {plural(len(reading.texts), 'sentence')} from {shorten(name, 60)}."]
    lines += map(str, reading.notes)
    lines += [f"Its line {s.line:,} was not used: {s.reason}" for s in skipped[:_LISTED_LINES]]
    if len(skipped) > _LISTED_LINES:
        lines.append(f"Nor were {len(skipped) - _LISTED_LINES:,} more.")
    return "\n".join(lines)
