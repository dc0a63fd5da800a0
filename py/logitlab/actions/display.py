"""Opening and closing things on the page."""

from msgspec.structs import replace

from logitlab.actions.context import Context, action
from logitlab.experiment import edits
from logitlab.workspace.state import Notice, Workspace


@action
def toggle_fold(context: Context, name: str) -> Workspace:
    """Fold or unfold a section."""
    unfolded = sorted(set(context.experiment.display.unfolded) ^ {name})
    return context.edited(edits.with_setting(context.experiment, "display.unfolded", unfolded))


@action
def open_dialog(context: Context, name: str) -> Workspace:
    """Play stops, so that the dialog is about what is on screen."""
    return replace(context.workspace, dialog=name, dialog_message="", playing=False)


@action
def close_dialog(context: Context) -> Workspace:
    return replace(context.workspace, dialog="", dialog_message="")


@action
def dismiss_notice(context: Context) -> Workspace:
    return replace(context.workspace, notice=None)


@action
def draft_failed(context: Context) -> Workspace:
    """The browser refused to store the draft."""
    text = (
        "This browser would not keep a draft, perhaps for lack of space. To keep your work, "
        "use Share and save it as a file."
    )
    return replace(context.workspace, notice=context.workspace.notice or Notice(text))
