"""Deleting drafts. Nobody deletes work whose key they do not hold."""

from msgspec.structs import replace

from logitlab.app.context import Context, handled, handles
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.classroom import DeleteAssignment
from logitlab.workspace.actions.opening import DeleteDraft, DeleteDrafts, OpenAddress
from logitlab.workspace.drafts.index import with_covered
from logitlab.workspace.history import History
from logitlab.workspace.state import Waiting, Workspace, noting


@handles
def delete_drafts(context: Context, action: DeleteDrafts) -> Work[Workspace]:
    """Where a class shares the browser, even what is not locked may be a classmate's."""
    now, entries = context.workspace, (yield from context.drafts.storage.entries())
    has_spared = any(entry.is_private and entry.has_work for entry in entries)
    if (has_spared or now.is_students) and not action.is_sure:
        question = say(
            "Others may use this browser too. Delete every draft that is not locked, whoever made "
            "it? This cannot be undone."
        )
        return _asking(now, question, DeleteDrafts(is_sure=True))
    yield from context.drafts.forget(lambda entry: not entry.is_private)
    said = say("Deleted. The work on screen gets a new draft if you change it.")
    if has_spared:
        said = say("Deleted. Work on assignments stays, since only its owner can delete it.")
    history = now.history if now.owner else History()
    return replace(now, history=history, notice=None, dialog="drafts", dialog_message=said)


@handles
def delete_draft(context: Context, action: DeleteDraft) -> Work[Workspace]:
    storage, now = context.drafts.storage, context.workspace
    entries = yield from storage.within_reach()
    entry = next((entry for entry in entries if entry.name == action.name), None)
    if entry and not action.is_sure:
        question = say("Delete this draft for good? {summary}", summary=storage.summary(entry))
        return _asking(now, question, replace(action, is_sure=True))
    if entry:
        storage.forget(with_covered(entry, entries))
        now = replace(now, history=now.history.only(lambda step: step.piece != entry.piece))
    return replace(now, dialog="drafts", dialog_message=say("Deleted."))


@handles
def delete_assignment(context: Context, action: DeleteAssignment) -> Work[Workspace]:
    now, drafts = context.workspace, context.drafts
    if not now.teaching:
        return now
    if not action.is_sure:
        question = say(
            "Delete this assignment from this browser, with its test, notes and table? Only a "
            "file that you have saved can bring it back."
        )
        return _asking(now, question, DeleteAssignment(is_sure=True))
    yield from drafts.forget(lambda e: e.copy_of == now.teaching and drafts.keyring.opens(e.lock))
    drafts.records.clear()
    context.workspace = Workspace()
    return noting((yield from handled(context, OpenAddress(""))), say("Deleted."))


def _asking(workspace: Workspace, question: str, action: Action) -> Workspace:
    return replace(workspace, dialog="deleting", waiting=Waiting(action, question=question))
