"""Going from one piece of work to another, and from one owner's key to another's."""

from msgspec.structs import replace

from logitlab.app.context import Context
from logitlab.app.guarding import with_owner
from logitlab.base.messages import Message
from logitlab.base.work import Work
from logitlab.classroom import teachers_file
from logitlab.classroom.assignment import is_teachers_copy, signed
from logitlab.classroom.locking import format_2
from logitlab.classroom.locking.locks import Owner
from logitlab.workspace.drafts.index import Entry
from logitlab.workspace.history import Change
from logitlab.workspace.state import Workspace


def leaving_for(context: Context, opened: Workspace, change: Message) -> Work[Workspace]:
    """Undo leads back to the user's own work, however many lessons were looked at since.

    It never leads to another owner's, or to another class's. That stays in its draft.
    """
    old, drafts, history = context.workspace, context.drafts, context.workspace.history
    opened = with_owner(opened)
    if history.future:
        yield from drafts.set_aside(old)
    if (old.lock, old.teaching) == (opened.lock, opened.teaching):
        if old.has_work and old.settled != opened.settled:
            history = history.after(Change(change, (yield from drafts.snapshot(old))))
        return replace(opened, history=history.joining(opened.history))
    yield from drafts.put_away(old)
    if old.lacks_file and drafts.storage.is_refused:
        yield from saved(context, old)
    if not (opened.owner and old.lock in opened.owner.everyone):
        drafts.records.clear()
    return opened


def owned_draft(context: Context, entry: Entry) -> Work[Workspace]:
    """One of an earlier format passes to the teacher or the student who is at work, if any."""
    now, draft = context.workspace, (yield from context.drafts.open(entry))
    owner = context.drafts.keyring.owner_for(entry.lock)
    if owner is None or format_2.is_own(owner.name):
        is_own = now.has_way_in and now.working_on == draft.working_on
        draft = with_owner(draft)
        if draft.owner and now.owner and is_own:
            draft = yield from locked(context, draft, now.owner.reaching(owner))
        owner = draft.owner and draft.owner.reaching(owner)
    return as_the_same_student(now, replace(draft, owner=owner))


def as_the_same_student(now: Workspace, earlier: Workspace) -> Workspace:
    """A name that was corrected stays corrected, and the next hand-in is later than the last."""
    given = now.experiment.hand_in
    if not (given and given.student and earlier.is_students and earlier.lock == now.lock):
        return earlier
    experiment = signed(earlier.experiment, given.name, given.student)
    own = experiment.hand_in or given
    own = replace(own, time=max(own.time, given.time))
    return replace(earlier, experiment=replace(experiment, hand_in=own))


def locked(context: Context, workspace: Workspace, owner: Owner) -> Work[Workspace]:
    """Under this owner's key, with its history, its drafts, and all that their former keys open."""
    drafts, owner = context.drafts, owner.reaching(workspace.owner)
    drafts.keyring.take(owner)
    former = owner.former if owner.is_teacher else []
    moving = [
        entry
        for entry in (yield from drafts.storage.within_reach())
        if entry.lock != owner.name
        and (
            entry.lock in former
            or entry.piece == workspace.piece
            or (entry.copy_of and entry.copy_of == workspace.teaching)
        )
    ]
    history = yield from drafts.relocked(workspace.history, owner)
    if moving:
        yield from drafts.move(moving, owner)
    return replace(workspace, owner=owner, history=history)


def saved(context: Context, workspace: Workspace) -> Work[Workspace]:
    """Download the teacher's file."""
    record, owner, keyring = workspace.record, workspace.owner, context.drafts.keyring
    if owner is None:
        return workspace
    if is_teachers_copy(workspace.experiment):
        record = record.with_edition(workspace.experiment)
    yield from keyring.ciphers.load()
    content = teachers_file.to_bytes(record, owner, keyring)
    context.download(teachers_file.file_name(record), "application/json", content)
    return replace(workspace, record=record.as_filed(record, owner.name))
