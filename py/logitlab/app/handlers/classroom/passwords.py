"""Choosing, giving and changing a teacher's password."""

from msgspec.structs import replace

from logitlab.app.context import Context, handled, handles
from logitlab.app.handlers.classroom.arriving import arrived
from logitlab.app.handlers.leaving import locked
from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.classroom import changes
from logitlab.classroom.locking import format_2, typed
from logitlab.classroom.locking.locks import (
    TEACHER,
    Kind,
    Lock,
    Owner,
    new_owner,
    opened,
    with_ways,
)
from logitlab.workspace.actions.classroom import ChangePassword, ChoosePassword, Unlock
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.actions.opening import OpenDraft
from logitlab.workspace.drafts.index import locks_in, worth_listing
from logitlab.workspace.state import Waiting, Workspace


@handles
def choose_password(context: Context, action: ChoosePassword) -> Work[Workspace]:
    """A new password has a new key, so that an old file and its password open nothing here."""
    now, phrase = context.workspace, ""
    if now.dialog != "password":  # pressed twice
        return now
    password, is_change = typed.new_password(action.password), now.is_teachers and now.has_way_in
    known = [] if is_change else (yield from _fitting(context, {"password": password}))
    if known:
        owner = known[0].reaching(*known)
    else:
        owner, phrase = new_owner(TEACHER), typed.new_phrase()
        if now.owner and now.is_teachers:
            replaced = (*now.owner.former, *([now.lock] if is_change else []))
            owner = replace(owner, lock=Lock(owner.name, replaces=replaced)).reaching(now.owner)
        ways: dict[Kind, str] = {"password": password, "phrase": typed.tries(phrase)["phrase"]}
        owner = yield from with_ways(context.drafts.keyring.ciphers, owner, ways)
    done = yield from _going_on(context, (yield from locked(context, now, owner)))
    if is_change:
        said = say("Changed. Save your teacher's copy again: older files keep the old password.")
        done = replace(done, dialog="teach", dialog_message=said)
    return replace(done, phrase=phrase)


@handles
def change_password(context: Context, _: ChangePassword) -> Workspace:
    """The present one comes first, since a tab may have been left open."""
    now = context.workspace
    waiting = Waiting(OpenDialog("password"), now.owner.lock if now.owner else None)
    return replace(now, dialog="unlock", dialog_message="", waiting=waiting)


@handles
def unlock(context: Context, action: Unlock) -> Work[Workspace]:
    now, tries = context.workspace, typed.tries(action.password)
    wanted = now.waiting.lock if now.waiting else None
    owners = yield from _fitting(context, tries, wanted)
    for lock in {entry.lock for entry in (yield from context.drafts.storage.entries())}:
        owners += filter(None, [format_2.teacher(lock, action.password)])
        yield None
    owner = owners[0].reaching(*owners) if owners else None
    if owner is None or (wanted and wanted.name not in owner.everyone):
        raise InputError("That password or recovery phrase does not fit. Capitals matter.")
    context.drafts.keyring.take(owner)
    done = yield from (_going_on(context, now) if wanted else _opened_with(context, owner))
    if "phrase" in tries or done.lacks_password:
        said = say("It is open. Now choose a new password.")
        return replace(done, dialog="password", dialog_message=said, waiting=None)
    return done


def _fitting(
    context: Context, tries: dict[Kind, str], extra: Lock | None = None
) -> Work[list[Owner]]:
    """Among this browser's locks, and a file's."""
    entries = [
        entry for entry in (yield from context.drafts.storage.entries()) if entry.is_teachers
    ]
    owners: list[Owner] = []
    for lock in dict.fromkeys(filter(None, [*locks_in(entries), extra])):
        owner = yield from opened(context.drafts.keyring.ciphers, lock, tries)
        owners += [owner] if owner else []
    return owners


def _going_on(context: Context, workspace: Workspace) -> Work[Workspace]:
    """With the action that was waiting."""
    waiting = workspace.waiting
    dialog = waiting.dialog if waiting else ""
    context.workspace = replace(workspace, dialog=dialog, dialog_message="", waiting=None)
    return (yield from handled(context, waiting.action)) if waiting else context.workspace


def _opened_with(context: Context, owner: Owner) -> Work[Workspace]:
    """The assignment that the page is about, or else the one that was last worked on."""
    now, entries = context.workspace, (yield from context.drafts.storage.entries())
    own = [entry for entry in entries if entry.lock in owner.everyone]
    wanted = now.teaching or now.working_on or changes.assignment_named(now.fragment)
    if taught := [entry for entry in own if entry.copy_of]:
        best = max(taught, key=lambda entry: (entry.copy_of == wanted, entry.saved))
        done = yield from arrived(context, best.copy_of)
        has_others = best.copy_of != wanted and any(e.copy_of != best.copy_of for e in taught)
        return replace(done, dialog=done.dialog or ("teach" if has_others else ""))
    for entry in worth_listing(own):
        return (yield from handled(context, OpenDraft(entry.name)))
    raise InputError("That draft has been deleted.")
