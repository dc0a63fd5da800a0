"""What must hold of a teacher's work after every action. None of it is a step of Undo."""

import secrets

from msgspec.structs import replace

from logitlab.app.context import Context
from logitlab.base.messages import say
from logitlab.classroom import teachers_file
from logitlab.classroom.assignment import assignment_of, identity, is_teachers_copy
from logitlab.classroom.collection import TEACHERS_KEY, Collection
from logitlab.experiment.document import Private
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.classroom import SaveTeachersCopy
from logitlab.workspace.actions.opening import Redo, Undo
from logitlab.workspace.state import Notice, Workspace

_SHOWING_THE_LINK = ("teach", "share", "qr", "export")
_NEEDING_THE_FILE = ("assignment private", "share")


def guarded(context: Context, before: Workspace, after: Workspace, action: Action) -> Workspace:
    """Every edition that is given out is kept, and nothing private is stored without a key."""
    if not after.is_teachers:
        return after
    experiment, collection = after.experiment, after.collection or Collection()
    if (brief := assignment_of(experiment)) and is_teachers_copy(experiment):
        if not brief.id:  # so that it outlives a change of title
            experiment = replace(experiment, brief=replace(brief, id=identity(brief)))
        if not collection.assignment:
            collection = replace(collection, assignment=identity(brief))
        if after.dialog in _SHOWING_THE_LINK:
            collection = collection.with_edition(experiment)
    old = before.collection
    is_same = old and old.assignment == collection.assignment and collection.key in ("", old.key)
    if old and is_same:  # Undo takes back neither the file nor a link that the class has
        collection = replace(collection.with_editions(old.editions), key=old.key)
        if isinstance(action, Undo):
            collection = collection.lacking_from(old)
        if isinstance(action, Undo | Redo):
            collection = replace(collection, filed=old.filed)
    # A download that nobody asked for does not count: it may have been cancelled or overlooked.
    if isinstance(action, SaveTeachersCopy):
        collection = collection.as_filed(experiment.private)
    kept = replace(after, experiment=experiment, collection=collection)
    if collection.key or not (_has_secrets(kept) or kept.dialog in _NEEDING_THE_FILE):
        return kept
    kept, name = saved(context, kept)
    said = say(
        "Your teacher's copy was saved as {name}. Keep it: once you leave, only that file opens "
        "your work again.",
        name=name,
    )
    return replace(kept, dialog_message=said) if kept.dialog else replace(kept, notice=Notice(said))


def saved(context: Context, workspace: Workspace) -> tuple[Workspace, str]:
    """Download the teacher's file. Returns the workspace with that file's key, and its name."""
    experiment, collection = workspace.experiment, workspace.collection or Collection()
    collection = replace(collection, key=collection.key or TEACHERS_KEY + secrets.token_hex(16))
    if is_teachers_copy(experiment):
        collection = collection.with_edition(experiment)
    experiment = teachers_file.assignment_to_save(experiment, collection)
    name = teachers_file.file_name(experiment)
    context.download(name, "application/json", teachers_file.to_bytes(experiment, collection))
    return replace(workspace, collection=collection), name


def _has_secrets(workspace: Workspace) -> bool:
    collection = workspace.collection or Collection()
    is_blank = workspace.experiment.private in (None, Private())
    return bool(not is_blank or collection.submissions or collection.pasted)
