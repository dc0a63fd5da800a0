"""Whose work it is, and handing it in."""

import time

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.leaving import leaving_for
from logitlab.app.handlers.settings import set_field
from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.classroom.assignment import as_received, new_id
from logitlab.experiment import link
from logitlab.experiment.document import HandIn
from logitlab.workspace.actions.classroom import (
    CorrectName,
    DeleteMyWork,
    FinishHandIn,
    GiveName,
    StartAfresh,
    TypeHandIn,
)
from logitlab.workspace.actions.settings import SetField
from logitlab.workspace.box import showing
from logitlab.workspace.drafts.index import digest
from logitlab.workspace.state import Workspace, noting


@handles
def type_hand_in(context: Context, action: TypeHandIn) -> Workspace:
    given = context.experiment.hand_in or HandIn()
    if not context.workspace.is_students or (action.field == "name" and given.student):
        return context.workspace
    context.workspace = _with(context.workspace, given)
    return set_field(context, SetField(f"hand_in.{action.field}", action.value))


@handles
def give_name(context: Context, _: GiveName) -> Work[Workspace]:
    workspace = context.workspace
    given = workspace.experiment.hand_in or HandIn()
    if given.student:
        return workspace
    if not given.name.strip():
        raise InputError("Type your name first, so that your teacher knows whose work this is.")
    named = _with(workspace, replace(given, name=" ".join(given.name.split()), student=new_id()))
    earlier = yield from context.drafts.earlier_work(named)
    return replace(named, dialog="returning" if earlier else named.dialog, dialog_message="")


@handles
def finish_hand_in(context: Context, _: FinishHandIn) -> Work[Workspace]:
    named = yield from give_name(context, GiveName())
    given = named.experiment.hand_in
    if given is None or named.dialog == "returning":
        return named
    # Even twice in a second, or with the clock set back, the later one is later.
    timed = replace(given, time=max(int(time.time()), given.time + 1))
    return replace(_with(named, timed), dialog="hand-in link", dialog_message="")


@handles
def correct_name(context: Context, _: CorrectName) -> Work[Workspace]:
    """As a new piece of work, in case it is somebody else who types their own."""
    workspace, given = context.workspace, context.experiment.hand_in
    if given is None or not given.student:
        return workspace
    yield from context.drafts.put_away(workspace)
    unnamed = context.new_piece(_with(workspace, replace(given, student="", time=0)))
    return replace(unnamed, dialog=workspace.dialog)


@handles
def start_afresh(context: Context, _: StartAfresh) -> Work[Workspace]:
    if not context.workspace.is_students:
        return context.workspace
    fresh = yield from leaving_for(context, _as_given(context), StartAfresh.change)
    return noting(fresh, say("Started afresh. The earlier work is kept under its name."))


@handles
def delete_my_work(context: Context, _: DeleteMyWork) -> Work[Workspace]:
    if not context.workspace.is_students:
        return context.workspace
    said = say("Your name and your work are gone from this device.")
    if (yield from context.drafts.forget_own(context.workspace)):
        said = say("Deleted. Other work under the same name is still on this device.")
    return noting(_as_given(context), said)


def _with(workspace: Workspace, hand_in: HandIn) -> Workspace:
    return replace(workspace, experiment=replace(workspace.experiment, hand_in=hand_in))


def _as_given(context: Context) -> Workspace:
    now = context.workspace
    given = replace(now.experiment.start or now.experiment, hand_in=None)
    fresh = as_received(given)
    fragment = now.fragment if now.opened == fresh else link.to_fragment(given) or ""
    blank = Workspace(
        fragment=fragment, origin=digest(fragment), opened=fresh if fragment else None
    )
    return showing(context.new_piece(blank), fresh)
