"""A student's name and answer."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.settings import set_field
from logitlab.base.errors import InputError
from logitlab.experiment.document import HandIn
from logitlab.workspace.actions.classroom import FinishHandIn, TypeHandIn
from logitlab.workspace.actions.settings import SetField
from logitlab.workspace.state import Workspace


@handles
def type_hand_in(context: Context, action: TypeHandIn) -> Workspace:
    experiment = context.experiment
    context.workspace = context.edited(replace(experiment, hand_in=experiment.hand_in or HandIn()))
    return set_field(context, SetField(f"hand_in.{action.field}", action.value))


@handles
def finish_hand_in(context: Context, _: FinishHandIn) -> Workspace:
    hand_in = context.experiment.hand_in
    if hand_in is None or not hand_in.name.strip():
        raise InputError("Type your name first, so that your teacher knows whose work this is.")
    return replace(context.workspace, dialog="hand-in link", dialog_message="")
