"""Opening a saved file, which may be a teacher's copy or a student's."""

from contextlib import suppress
from functools import reduce
from pathlib import Path

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.leaving import leaving_for
from logitlab.base.errors import InputError
from logitlab.base.messages import message, say, shorten
from logitlab.base.work import Work
from logitlab.classroom import changes, password, teachers_file
from logitlab.classroom.assignment import as_received, is_teachers_copy
from logitlab.classroom.collecting.reading import Intake
from logitlab.classroom.collection import Collection
from logitlab.classroom.teachers_file import TeachersFile
from logitlab.experiment import file
from logitlab.workspace.actions import OpenedFile
from logitlab.workspace.actions.classroom import OpenTeachersCopy, OpenUnlocked, Unlock
from logitlab.workspace.box import showing
from logitlab.workspace.drafts.sealing import lock_of, salt_of
from logitlab.workspace.history import Change
from logitlab.workspace.state import Source, Workspace, noting

_DRAFTS_JOINED = 10
_OTHER_VERSION = message("taking the newer of the file and the draft")


def open_saved(context: Context, name: str, path: Path) -> Work[Workspace]:
    """Nothing of the work on screen is carried over to another person's."""
    experiment = file.load(path)
    if copy := teachers_file.load(path, experiment):
        return (yield from opened_copy(context, name, copy))
    blank = context.new_piece(Workspace())
    opened = showing(blank, as_received(experiment), Source(name=name))
    opened = yield from leaving_for(context, opened, message("opening a file"))
    return noting(opened, say("Opened {name}.", name=shorten(name, 50)))


@handles
def open_teachers_copy(context: Context, action: OpenTeachersCopy) -> Work[Workspace]:
    copy = teachers_copy_in(action.files[0]) if len(action.files) == 1 else None
    if copy is None:
        raise InputError(
            "That is not a teacher's copy. Choose the one file whose name starts with TEACHER-ONLY."
        )
    opened = yield from opened_copy(context, action.files[0].name, copy)
    is_collecting = context.workspace.dialog == "collect" or opened.dialog
    return replace(opened, dialog="collect" if is_collecting else "teach")


@handles
def unlock(context: Context, action: Unlock) -> Work[Workspace]:
    found = []
    for lock in {entry.lock for entry in (yield from context.drafts.entries())}:
        key = salt_of(lock) and password.key_for(action.password, salt_of(lock))
        if key and lock_of(key) == lock:
            newest = (yield from context.drafts.sealed_with(key))[:1]
            found += [(key, entry.summary, entry.saved) for entry in newest]
        yield None
    if not found:
        raise InputError("That password opens nothing in this browser. Try again, or use the file.")
    if len(found) == 1:
        return (yield from open_unlocked(context, OpenUnlocked(found[0][0])))
    found.sort(key=lambda copy: -copy[2])
    return replace(context.workspace, unlocked=tuple(found))


@handles
def open_unlocked(context: Context, action: OpenUnlocked) -> Work[Workspace]:
    draft, _ = yield from _newest_draft(context, action.key)
    if draft is None:
        raise InputError("That draft has been deleted.")
    return (yield from _arrived(context, replace(draft, unlocked=(), notice=None)))


def teachers_copy_in(opened: OpenedFile) -> TeachersFile | None:
    path = Path(opened.path)
    return teachers_file.load(path, file.load(path)) if file.is_experiment(path) else None


def opened_copy(context: Context, name: str, copy: TeachersFile) -> Work[Workspace]:
    """The newer of the file and this browser's draft of it, with the rows of both."""
    drafts = context.drafts
    filed = context.new_piece(Workspace(collection=copy.collection))
    opened = showing(filed, copy.experiment, Source(name=name))
    draft, when = yield from _newest_draft(context, copy.collection.key)
    if draft and draft.collection:
        newer, older = (draft, opened) if when > copy.saved else (opened, draft)
        table = (newer.collection or Collection()).joining(older.collection or Collection())
        differs = teachers_file.as_saved(draft.settled.experiment) != opened.settled.experiment
        opened = replace(newer if differs else draft, collection=table, history=draft.history)
        if differs:
            other = yield from drafts.snapshot(replace(older, collection=table))
            opened = replace(opened, history=draft.history.after(Change(_OTHER_VERSION, other)))
    return (yield from _arrived(context, opened))


def _arrived(context: Context, opened: Workspace) -> Work[Workspace]:
    """With whatever work was on screen, waiting for the teacher's copy."""
    now = context.workspace
    opened = yield from leaving_for(context, opened, OpenTeachersCopy.change)
    intake = Intake(opened.collection or Collection(), context.site)
    if now.collection and not now.collection.assignment:  # collected before the copy was opened
        table = intake.collection.joining(now.collection)
        intake.collection = replace(table, pasted=now.collection.pasted or table.pasted)
    is_hand_in = now.fragment.startswith(changes.OPENINGS)
    if is_hand_in:
        yield from intake.read_rows([[f"#{now.fragment}"]])
    opened = replace(opened, collection=intake.collection, dialog="collect" if is_hand_in else "")
    return noting(opened, say("Opened your teacher's copy."))


def _newest_draft(context: Context, key: str) -> Work[tuple[Workspace | None, float]]:
    """The assignment as it was left, with the rows of every tab that had it, and when that was.

    The pool may have been on screen by then, so the newest draft need not hold the assignment.
    """
    now, entries = context.workspace, (yield from context.drafts.sealed_with(key))
    drafts = [now] if now.key == key else []
    for entry in entries[:_DRAFTS_JOINED]:
        with suppress(InputError):
            drafts.append((yield from context.drafts.open(entry)))
    if not drafts:
        return None, 0.0
    table = reduce(Collection.joining, (draft.collection or Collection() for draft in drafts))
    own = next((draft for draft in drafts if is_teachers_copy(draft.experiment)), drafts[0])
    return replace(own, collection=table), entries[0].saved if entries else 0.0
