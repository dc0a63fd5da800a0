"""Opening a saved file or an assignment: from the teacher's file, from this browser, or both."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.guarding import caught_up, differs, with_copy
from logitlab.app.handlers.leaving import leaving_for, locked, owned_draft
from logitlab.base.errors import InputError
from logitlab.base.messages import message, say, shorten
from logitlab.base.work import Work
from logitlab.classroom import changes, teachers_file
from logitlab.classroom.assignment import as_received, is_teachers_copy
from logitlab.classroom.collecting.reading import Intake
from logitlab.classroom.locking.locks import TEACHER, Owner, new_owner
from logitlab.classroom.teachers_file import TeachersFile
from logitlab.experiment import file
from logitlab.experiment.document import Private
from logitlab.workspace.actions import OpenedFile
from logitlab.workspace.actions.classroom import OpenAssignment, OpenTeachersCopy, UseTheFiles
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.box import showing
from logitlab.workspace.drafts.index import worth_listing
from logitlab.workspace.history import Change
from logitlab.workspace.state import Notice, Source, Workspace, noting

_OPENING_A_FILE = message("opening a file")


def open_saved(context: Context, name: str, path: Path) -> Work[Workspace]:
    """Nothing of the work on screen is carried over to another person's."""
    experiment = file.load(path)
    if copy := teachers_file.load(path, experiment, context.drafts.keyring):
        return (yield from arrived(context, copy.record.assignment, copy))
    blank = context.new_piece(Workspace())
    opened = showing(blank, as_received(experiment), Source(name=name))
    opened = yield from leaving_for(context, opened, _OPENING_A_FILE)
    return noting(opened, say("Opened {name}.", name=shorten(name, 50)))


@handles
def open_teachers_copy(context: Context, action: OpenTeachersCopy) -> Work[Workspace]:
    copy = teachers_copy_in(context, action.files[0]) if len(action.files) == 1 else None
    if copy is None:
        raise InputError(
            "That is not a teacher's copy. Choose the one file whose name starts with TEACHER-ONLY."
        )
    return arrived(context, copy.record.assignment, copy)


@handles
def open_assignment(context: Context, action: OpenAssignment) -> Work[Workspace]:
    return arrived(context, action.assignment)


@handles
def use_the_files(context: Context, _: UseTheFiles) -> Workspace:
    now = context.workspace
    return replace(with_copy(now, now.passed_over), passed_over=None) if now.passed_over else now


def teachers_copy_in(context: Context, opened: OpenedFile) -> TeachersFile | None:
    path = Path(opened.path)
    if not file.is_experiment(path):
        return None
    return teachers_file.load(path, file.load(path), context.drafts.keyring)


def arrived(context: Context, assignment: str, copy: TeachersFile | None = None) -> Work[Workspace]:
    """The union of all that is known of it, with any work on screen that was waiting for it."""
    now, drafts = context.workspace, context.drafts
    drafts.keyring.take(copy.owner if copy else None)
    is_open = now.teaching == assignment and (
        is_teachers_copy(now.experiment) or now.record.is_bare
    )
    opened = now if is_open else (yield from _as_left(context, assignment, copy))
    owner = yield from _owner(context, opened, copy)
    if owner.lock.ways:
        opened = yield from locked(context, opened, owner)
    opened = replace(opened, owner=owner.reaching(opened.owner))
    if not is_open:
        opened = yield from leaving_for(context, opened, _OPENING_A_FILE)
    own = (yield from drafts.records.gather(assignment)).joined(opened.record)
    opened = yield from _with_file(context, caught_up(context, replace(opened, record=own)), copy)
    intake = Intake(opened.record, context.site)
    if now.record.is_bare and now.record.submissions:  # collected before the copy was opened
        intake.record = intake.record.joined(now.record)
    if is_hand_in := now.fragment.startswith(changes.OPENINGS):
        yield from intake.read_rows([[f"#{now.fragment}"]])
    if any(
        e.copy_of == assignment and not drafts.keyring.opens(e.lock)
        for e in (yield from drafts.storage.entries())
    ):
        said = say("This browser has more of this assignment, under another password.")
        opened = replace(opened, notice=Notice(said, ((say("Unlock"), OpenDialog("unlock")),)))
    is_collecting = is_hand_in or now.dialog == "collect" or intake.record.is_bare
    return replace(
        opened,
        record=intake.record,
        pasted=now.pasted or opened.pasted,
        dialog="collect" if is_collecting else "",
        dialog_message="",
    )


def _as_left(context: Context, assignment: str, copy: TeachersFile | None) -> Work[Workspace]:
    """Its newest draft, which has the text as typed, and the history. A pool's is passed over."""
    drafts = context.drafts
    for entry in worth_listing((yield from drafts.storage.within_reach())):
        with suppress(InputError):
            if entry.copy_of == assignment and not entry.is_undone:
                draft = yield from owned_draft(context, entry)
                if is_teachers_copy(draft.experiment):
                    return draft
    record = (yield from drafts.records.gather(assignment)).joined(copy.record if copy else None)
    blank = context.new_piece(Workspace(teaching=assignment, record=record))
    if record.copy is None:
        return blank
    own = record.copy.private or Private()
    return showing(blank, replace(record.copy, to_score=own.examples, test=own.shared_test))


def _owner(context: Context, opened: Workspace, copy: TeachersFile | None) -> Work[Owner]:
    """The password in use here stays, unless the file's has replaced it."""
    now, keyring = context.workspace, context.drafts.keyring
    entries = yield from context.drafts.storage.within_reach()
    locks = [
        now.lock if now.teaching == opened.teaching else "",
        *(entry.lock for entry in entries if entry.copy_of == opened.teaching),
        copy.owner.name if copy else "",
    ]
    owners = list(filter(None, map(keyring.owner_for, locks)))
    return next((one for one in owners if one.lock.ways), new_owner(TEACHER)).reaching(*owners)


def _with_file(context: Context, opened: Workspace, copy: TeachersFile | None) -> Work[Workspace]:
    """Each part of the assignment is the newer of the two, and the other is one press away."""
    said = [say("Opened your teacher's copy.")]
    if copy is None:
        return noting(opened, said[0])
    record = opened.record.joined(copy.record).as_filed(copy.record, copy.lock)
    opened, newest, filed = replace(opened, record=record), record.copy, copy.record.copy
    if newest and is_teachers_copy(opened.experiment) and differs(opened.experiment, newest):
        step = Change(_OPENING_A_FILE, (yield from context.drafts.snapshot(opened)))
        opened = replace(with_copy(opened, newest), history=opened.history.after(step))
        said.append(say("The file had newer changes. Undo brings back what this browser had."))
    if newest and filed and differs(filed, newest):
        said.append(say("This browser had newer changes than the file, and they are kept."))
        again = (say("Go back to the file's version"), UseTheFiles())
        return replace(opened, notice=Notice(" ".join(said), (again,)), passed_over=filed)
    return noting(opened, " ".join(said))
