"""Undo and Redo."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.workspace.actions.opening import Redo, Undo
from logitlab.workspace.history import History, Snapshot
from logitlab.workspace.state import Notice, Workspace


@handles
def undo(context: Context, _: Undo) -> Work[Workspace]:
    history = context.workspace.history
    if not history.past:
        return context.workspace
    change, now = history.past[-1], (yield from context.drafts.snapshot(context.workspace))
    said = say("Undone: {change}.", change=change.name)
    return (yield from _at(context, change.snapshot, history.undone(now), said))


@handles
def redo(context: Context, _: Redo) -> Work[Workspace]:
    history = context.workspace.history
    if not history.future:
        return context.workspace
    change, now = history.future[-1], (yield from context.drafts.snapshot(context.workspace))
    said = say("Done again: {change}.", change=change.name)
    return (yield from _at(context, change.snapshot, history.redone(now), said))


def _at(context: Context, snapshot: Snapshot, history: History, said: str) -> Work[Workspace]:
    """Within one piece of work, what is open on the page stays open."""
    now = context.workspace
    is_same_piece = snapshot.piece == now.piece
    if is_same_piece:
        snapshot = replace(snapshot, display=now.experiment.display)
    workspace = yield from context.drafts.restore(snapshot)
    dialog = now.dialog if is_same_piece else ""
    return replace(
        workspace, history=history, notice=Notice(said), dialog=dialog, dialog_message=said
    )
