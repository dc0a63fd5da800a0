"""Going from one piece of work to another."""

from msgspec.structs import replace

from logitlab.app.context import Context
from logitlab.app.guarding import saved
from logitlab.base.messages import Message
from logitlab.base.work import Work
from logitlab.workspace.history import Change
from logitlab.workspace.state import Workspace


def leaving_for(context: Context, opened: Workspace, change: Message) -> Work[Workspace]:
    """Undo leads back to the user's own work, however many lessons were looked at since.

    It does not lead to a teacher's or a student's, because the next person may be somebody else.
    That stays in its draft, and the tab forgets the key.
    """
    old, drafts, history = context.workspace, context.drafts, context.workspace.history
    if history.future:
        yield from drafts.set_aside(old)
    if old.is_personal:
        yield from drafts.put_away(old)
    if old.is_teachers and drafts.is_refused:
        saved(context, old)
    if old.has_work and old.settled != opened.settled:
        history = history.after(Change(change, (yield from drafts.snapshot(old))))
    if old.is_personal:
        history = history.only(lambda snapshot: bool(opened.lock) and snapshot.lock == opened.lock)
    else:
        history = history.only(lambda snapshot: not snapshot.is_private)
    opened = replace(opened, history=history.joining(opened.history))
    drafts.keep_keys_of(opened)
    return opened
