"""Whose work it is, and handing it in."""

import time

from msgspec.structs import replace

from logitlab.app.context import Context, handled, handles
from logitlab.app.handlers.leaving import leaving_for, locked
from logitlab.app.handlers.settings import set_field
from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.classroom import changes
from logitlab.classroom.assignment import as_received, digest, name_key, signed
from logitlab.classroom.collecting.responses import fragments
from logitlab.classroom.locking import format_2, typed
from logitlab.classroom.locking.locks import STUDENT, Owner, new_owner, opened, with_ways
from logitlab.experiment import link
from logitlab.experiment.document import HandIn
from logitlab.workspace.actions.classroom import (
    CorrectName,
    DeleteMyWork,
    FinishHandIn,
    GiveName,
    OpenHandIn,
    StartAfresh,
    TypeAnswer,
)
from logitlab.workspace.actions.opening import OpenDraft
from logitlab.workspace.actions.settings import SetField
from logitlab.workspace.box import showing
from logitlab.workspace.drafts import index
from logitlab.workspace.history import History
from logitlab.workspace.state import Notice, Workspace, noting


@handles
def type_answer(context: Context, action: TypeAnswer) -> Workspace:
    if context.experiment.hand_in is None:
        return context.workspace
    return set_field(context, SetField("hand_in.answer", action.value))


@handles
def give_name(context: Context, action: GiveName) -> Work[Workspace]:
    now, given = context.workspace, context.experiment.hand_in or HandIn()
    if now.has_way_in or not now.is_students:
        return now
    name, pin = _name(now), typed.pin(action.pin)
    owner, has_namesake = yield from _earlier_owner(context, name, pin)
    entries = yield from context.drafts.storage.entries()
    has_classmates = any(e.has_work and e.assignment == now.working_on for e in entries)
    has_hand_in = bool(given.student) and name_key(given.name) == name_key(name)
    if has_namesake and not (owner or action.is_new or has_hand_in):
        said = say("That PIN does not fit either.") if now.dialog == "other pin" else ""
        return replace(now, dialog="other pin", dialog_message=said)
    owner = owner or (yield from _with_pin(context, now.owner or new_owner(STUDENT), name, pin))
    if has_hand_in and given.student != _student(owner):
        now = _with(now, replace(given, is_reopened=True))
    named = replace(
        now,
        experiment=signed(now.experiment, name, _student(owner)),
        history=History(),  # Undo must not take the name back
        name_typed=None,
        notice=None,
        dialog="hand-in" if now.dialog == "hand-in" else "",
        dialog_message="",
    )
    owner = owner.reaching(format_2.student(now.working_on, name))
    context.workspace = named = yield from locked(context, named, owner)
    earlier = yield from context.drafts.earlier_work(named)
    is_plain = earlier and (earlier[0].lock, earlier[0].origin) == (owner.name, now.origin)
    if is_plain and not now.has_work:
        return (yield from handled(context, OpenDraft(earlier[0].name)))
    if earlier:
        return replace(named, dialog="returning")
    if has_classmates and not (now.has_work or has_namesake):
        said = say("“{name}” is new here. If you have worked here, check its spelling.", name=name)
        return replace(named, notice=Notice(said, ((say("Not you? Start afresh"), StartAfresh()),)))
    return named


@handles
def correct_name(context: Context, action: CorrectName) -> Work[Workspace]:
    """It takes the PIN, since the next hand-in replaces those under the earlier name."""
    now = context.workspace
    if now.owner is None or now.dialog != "name":
        return now
    name, pin = _name(now), typed.pin(action.pin)
    if not (yield from opened(context.drafts.keyring.ciphers, now.owner.lock, {"pin": pin})):
        raise InputError("That is not the PIN of this work.")
    owner = yield from _with_pin(context, now.owner, name, pin)
    given = signed(now.experiment, name, _student(owner)).hand_in or HandIn()
    corrected = replace(_with(now, replace(given, name=name)), owner=owner, name_typed=None)
    return replace(corrected, history=replace(now.history), dialog="hand-in", dialog_message="")


@handles
def open_hand_in(context: Context, action: OpenHandIn) -> Work[Workspace]:
    """It gives what was handed in, and nothing that is locked on this device."""
    now = context.workspace
    fragment = next(iter(fragments(action.link)), "")
    work = changes.work_in(fragment, now.experiment.start)
    back = showing(context.new_piece(replace(now, owner=None, history=History())), work)
    back = yield from leaving_for(context, replace(back, name_typed=None), OpenHandIn.change)
    return noting(back, say("Your work is back as you handed it in. Now choose a new PIN."))


@handles
def finish_hand_in(context: Context, _: FinishHandIn) -> Workspace:
    given = context.experiment.hand_in
    if given is None or not given.student:
        return context.workspace
    # Even twice in a second, or with the clock set back, the later one is later.
    timed = replace(given, time=max(int(time.time()), given.time + 1))
    return replace(_with(context.workspace, timed), dialog="hand-in link", dialog_message="")


@handles
def start_afresh(context: Context, _: StartAfresh) -> Work[Workspace]:
    if not context.workspace.is_students:
        return context.workspace
    fresh = yield from leaving_for(context, _as_given(context), StartAfresh.change)
    return noting(fresh, say("Started afresh. The earlier work is kept under its name and PIN."))


@handles
def delete_my_work(context: Context, _: DeleteMyWork) -> Work[Workspace]:
    now = context.workspace
    if not now.is_students:
        return now
    yield from context.drafts.forget(lambda e: e.lock == now.lock or e.piece == now.piece)
    return noting(_as_given(context), say("Your name and your work are gone from this device."))


def _name(workspace: Workspace) -> str:
    if name := " ".join(workspace.name_in_box.split()):
        return name
    raise InputError("Type your name first, so that your teacher knows whose work this is.")


def _hint(context: Context, name: str) -> str:
    return digest([context.workspace.working_on, name_key(name)])


def _student(owner: Owner) -> str:
    """Nobody gets this one by opening a classmate's hand-in and changing the name."""
    return owner.name[1:13]


def _with_pin(context: Context, owner: Owner, name: str, pin: str) -> Work[Owner]:
    owner = replace(owner, lock=replace(owner.lock, hint=_hint(context, name)))
    return with_ways(context.drafts.keyring.ciphers, owner, {"pin": pin})


def _earlier_owner(context: Context, name: str, pin: str) -> Work[tuple[Owner | None, bool]]:
    """Whose work the name and the PIN open, and whether there is any work under the name."""
    entries = yield from context.drafts.storage.entries()
    used, hint = {entry.lock for entry in entries if entry.has_work}, _hint(context, name)
    locks = [lock for lock in index.locks_in(entries) if lock.hint == hint and lock.name in used]
    for lock in locks:
        if owner := (yield from opened(context.drafts.keyring.ciphers, lock, {"pin": pin})):
            return owner, True
    return None, bool(locks)


def _with(workspace: Workspace, hand_in: HandIn) -> Workspace:
    return replace(workspace, experiment=replace(workspace.experiment, hand_in=hand_in))


def _as_given(context: Context) -> Workspace:
    now = context.workspace
    given = replace(now.experiment.start or now.experiment, hand_in=None)
    fresh = as_received(given)
    fragment = now.fragment if now.opened == fresh else link.to_fragment(given) or ""
    blank = Workspace(
        fragment=fragment, origin=index.digest(fragment), opened=fresh if fragment else None
    )
    return showing(context.new_piece(blank), fresh)
