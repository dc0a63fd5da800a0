"""Undo and Redo."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.leaving import as_the_same_student
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.workspace.actions.opening import Redo, Undo
from logitlab.workspace.state import Notice, Workspace

_ABOUT_THE_TABLE = ("collect", "submission", "pool")  # they hide what a step would change


@handles
def undo(context: Context, _: Undo) -> Work[Workspace]:
    """A class's record never goes back: a decision about it is answered by the opposite one."""
    now = context.workspace
    if not now.ways_back:
        return (yield from _step(context, is_back=True))
    *earlier, last = now.ways_back
    record, said = (
        now.record.deciding(last.topic, last.values),
        say("Undone: {change}.", change=last.change),
    )
    return replace(
        now, record=record, ways_back=tuple(earlier), notice=Notice(said), dialog_message=said
    )


@handles
def redo(context: Context, _: Redo) -> Work[Workspace]:
    return _step(context, is_back=False)


def _step(context: Context, *, is_back: bool) -> Work[Workspace]:
    """Within one piece of work, what is open on the page stays open."""
    now, history = context.workspace, context.workspace.history
    changes = history.past if is_back else history.future
    if not changes or now.dialog in _ABOUT_THE_TABLE:
        return now
    name, snapshot = changes[-1].name, changes[-1].snapshot
    left = yield from context.drafts.snapshot(now)
    if is_back:
        history, said = history.undone(left), say("Undone: {change}.", change=name)
    else:
        history, said = history.redone(left), say("Done again: {change}.", change=name)
    is_same_piece = snapshot.piece == now.piece
    if is_same_piece:
        snapshot = replace(snapshot, display=now.experiment.display)
    restored = replace((yield from context.drafts.restore(snapshot)), owner=now.owner)
    workspace = as_the_same_student(now, restored)
    dialog = now.dialog if is_same_piece else ""
    return replace(
        workspace,
        browsing=now.browsing if is_same_piece else workspace.browsing,
        alone=now.alone,
        history=history,
        notice=Notice(said),
        dialog=dialog,
        dialog_message=said,
    )
