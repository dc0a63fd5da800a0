"""Replacing someone's work in a way that can be taken back."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.opening import Undo
from logitlab.workspace.state import Notice, Workspace

UNDO: tuple[str, Action] = ("Undo", Undo())


def replacing(context: Context, new: Workspace, message: str) -> Workspace:
    """`new`, with a way back. The work that it replaces also keeps its own draft."""
    old = context.workspace
    # Going from lesson to lesson must not push one's own work out of reach.
    earlier = old.earlier if old.is_untouched and old.earlier else old
    return replace(
        new,
        draft=context.drafts.new_name(),
        earlier=replace(earlier, earlier=None),
        notice=Notice(message, (UNDO,)),
        dialog="",
    )


def amending(context: Context, new: Workspace, message: str) -> Workspace:
    """The same for a small change, which needs no draft of its own."""
    return replace(replacing(context, new, message), draft=new.draft)


@handles
def undo(context: Context, _: Undo) -> Workspace:
    now, earlier = context.workspace, context.workspace.earlier
    if earlier is None:
        return now
    was_redo = now.notice is not None and UNDO not in now.notice.buttons
    notice = Notice("Done again.", (UNDO,)) if was_redo else Notice("Undone.", (("Redo", UNDO[1]),))
    return replace(
        earlier, earlier=replace(now, earlier=None), notice=notice, dialog="", playing=False
    )
