"""Taking the experiment away."""

from msgspec.structs import replace

from logitlab.analysis.scoring.saved_model import model_of
from logitlab.app.context import Context, handles
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment import file
from logitlab.experiment.spelling import for_sharing
from logitlab.workspace.actions.sharing import Copied, SaveFile, SaveModel
from logitlab.workspace.address import to_share
from logitlab.workspace.state import Workspace


@handles
def save_file(context: Context, action: SaveFile) -> Workspace:
    experiment = (for_sharing if action.is_signed else to_share)(context.experiment)
    name = file.file_stem(experiment) + file.SUFFIX
    context.download(name, "application/json", file.to_bytes(experiment))
    return context.workspace


@handles
def save_model(context: Context, _: SaveModel) -> Work[Workspace]:
    model = model_of((yield from context.study()))
    context.download(file.model_name(model), "application/json", file.to_bytes(model))
    return context.workspace


@handles
def copied(context: Context, action: Copied) -> Workspace:
    message = say("Copied.")
    if not action.value:
        message = say("The link is selected. Copy it with Ctrl+C, or hold and Copy.")
    return replace(context.workspace, dialog_message=message)
