"""What must hold of a teacher's or a student's work around every action."""

from msgspec.structs import replace

from logitlab.app.context import Context
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.classroom.assignment import is_teachers_copy
from logitlab.classroom.locking.locks import STUDENT, TEACHER, new_owner
from logitlab.classroom.record.revisions import parts_of
from logitlab.experiment.document import Experiment
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.box import showing
from logitlab.workspace.drafts.index import locks_in
from logitlab.workspace.history import History
from logitlab.workspace.state import Notice, Waiting, Workspace

_SHOWING_THE_LINK = ("teach", "share", "qr", "export")
_TEACHERS_DIALOGS = ("teach", "assignment", "collect")


def guarded(context: Context, before: Workspace, after: Workspace) -> Work[Workspace]:
    """It has an owner, and the record has every change to an assignment and every edition of it."""
    after, records = with_owner(after), context.drafts.records
    if after.lacks_password and after.dialog.startswith(_TEACHERS_DIALOGS):
        after = asking_for_password(after, OpenDialog(after.dialog))
    if not after.teaching:
        return after
    if after.record.assignment != after.teaching:
        after = replace(after, record=(yield from records.gather(after.teaching)))
    record, copy = records.joining(after.record), after.experiment
    if before.teaching == after.teaching and all(map(is_teachers_copy, (before.experiment, copy))):
        record = record.revised(before.experiment, copy)
    after = caught_up(context, replace(after, record=record))
    if is_teachers_copy(copy) and after.dialog in _SHOWING_THE_LINK:
        record = record.with_edition(after.experiment)
    return replace(after, record=records.joining(record))


def refreshed(context: Context, workspace: Workspace) -> Work[Workspace]:
    """With what has been added and changed in other tabs."""
    record = yield from context.drafts.records.gather(workspace.teaching)
    if record is workspace.record:
        return workspace
    return caught_up(context, replace(workspace, record=record))


def is_superseded(context: Context, workspace: Workspace) -> Work[bool]:
    """Whether its password has been changed in another tab."""
    locks = locks_in((yield from context.drafts.storage.entries()))
    is_there = context.drafts.storage.is_refused or any(one.name == workspace.lock for one in locks)
    return not is_there and any(workspace.lock in one.replaces for one in locks)


def caught_up(context: Context, workspace: Workspace) -> Workspace:
    """The older copy keeps its draft. Undo does not lead there, or it would undo the newer too."""
    copy = workspace.record.copy
    if not (
        copy and is_teachers_copy(workspace.experiment) and differs(workspace.experiment, copy)
    ):
        return workspace
    said = Notice(say("This now has your newest changes to the assignment."))
    piece = context.drafts.new_piece()
    return replace(with_copy(workspace, copy), history=History(), piece=piece, notice=said)


def differs(copy: Experiment, other: Experiment) -> bool:
    return parts_of(copy) != parts_of(other)


def with_copy(workspace: Workspace, copy: Experiment) -> Workspace:
    """What is being tried stays, and so does the text as typed if the sentences are the same."""
    now = workspace.experiment
    kept = replace(copy, display=now.display, to_score=now.to_score, test=now.test)
    if parts_of(now)["sentences"] == parts_of(copy)["sentences"]:
        return replace(workspace, experiment=replace(kept, table=now.table))
    return showing(workspace, kept)


def with_owner(workspace: Workspace) -> Workspace:
    """Until it has a password or a PIN, only this tab has its key."""
    if workspace.owner or not (workspace.teaching or workspace.is_students):
        return workspace
    return replace(workspace, owner=new_owner(TEACHER if workspace.teaching else STUDENT))


def asking_for_password(workspace: Workspace, action: Action) -> Workspace:
    return replace(workspace, dialog="password", dialog_message="", waiting=Waiting(action))
