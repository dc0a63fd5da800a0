"""What must hold of a teacher's work after every action. None of it is a step of Undo."""

import secrets

from msgspec.structs import replace

from logitlab.app.context import Context
from logitlab.base.messages import say
from logitlab.classroom import password, teachers_file
from logitlab.classroom.assignment import assignment_of, identity, is_teachers_copy
from logitlab.classroom.collection import TEACHERS_KEY, Collection
from logitlab.experiment.document import Private
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.classroom import ChoosePassword, SaveTeachersCopy
from logitlab.workspace.actions.opening import OpenAddress, OpenDraft, Redo, Start, Undo
from logitlab.workspace.history import History
from logitlab.workspace.state import Workspace, noting

_SHOWING_THE_LINK = ("teach", "share", "qr", "export")
_NEEDING_A_KEY = ("assignment private", "collect")  # where secrets are typed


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
    kept = replace(after, experiment=experiment, collection=collection)
    if not collection.key:
        return _with_key(context, before, after, kept, action)
    return _announced(context, kept, action) if isinstance(action, SaveTeachersCopy) else kept


def _with_key(
    context: Context, before: Workspace, after: Workspace, kept: Workspace, action: Action
) -> Workspace:
    """The page cannot tell whether a file arrived, so an assignment waits for a password too.

    A table with no assignment holds nothing that the class's links do not bring back.
    """
    if isinstance(action, ChoosePassword) and before.dialog == "password" and before.held_back:
        collection = replace(kept.collection or Collection(), key=password.new_key(action.password))
        if _secrets(before) and before.collection and not before.collection.key:
            kept = replace(kept, history=History())  # format 1's steps hold them unsealed
        return _announced(context, replace(kept, collection=collection), before.held_back[1])
    is_copy = is_teachers_copy(kept.experiment)
    is_wanted = (is_copy and kept.dialog in _NEEDING_A_KEY) or isinstance(action, SaveTeachersCopy)
    if not is_wanted and _secrets(kept) in (None, _secrets(before)):
        return kept
    if not is_copy:
        return _announced(context, kept, action)
    is_stored_already = isinstance(action, Start | OpenAddress | OpenDraft)  # in format 1
    shown = kept if is_stored_already else before
    return replace(shown, dialog="password", dialog_message="", held_back=(after, action))


def _announced(context: Context, workspace: Workspace, cause: Action) -> Workspace:
    """A download that nobody asked for does not count: it may have been cancelled or overlooked."""
    workspace, name = saved(context, workspace)
    if isinstance(cause, SaveTeachersCopy) and workspace.collection:
        filed = workspace.collection.as_filed(workspace.experiment.private)
        workspace = replace(workspace, collection=filed)
    said = say("Saved as {name}. Do not send it to students.", name=name)
    return replace(workspace, dialog_message=said) if workspace.dialog else noting(workspace, said)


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


def _secrets(workspace: Workspace) -> object:
    """None if there are none. The same ones in another assignment are other secrets."""
    collection, own = workspace.collection or Collection(), workspace.experiment.private
    if own in (None, Private()) and not (collection.submissions or collection.pasted):
        return None
    return collection.assignment, own, list(collection.submissions), collection.pasted
