"""A student's name and answer."""

from msgspec.structs import replace

from logitlab.actions.context import Context, action
from logitlab.actions.settings import set_field
from logitlab.experiment.document import HandIn
from logitlab.text import InputError
from logitlab.workspace.state import Workspace


@action
def type_hand_in(context: Context, field: str, value: str) -> Workspace:
    """`field` is "name" or "answer"."""
    experiment = context.experiment
    context.workspace = context.edited(replace(experiment, hand_in=experiment.hand_in or HandIn()))
    return set_field(context, f"hand_in.{field}", value)


@action
def finish_hand_in(context: Context) -> Workspace:
    """On to the link, once it has a name in it."""
    hand_in = context.experiment.hand_in
    if hand_in is None or not hand_in.name.strip():
        raise InputError("Type your name first, so that your teacher knows whose work this is.")
    return replace(context.workspace, dialog="hand-in link", dialog_message="")
