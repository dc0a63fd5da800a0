"""Opening and closing things on the page."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.experiment import edits
from logitlab.workspace.actions.display import (
    ChooseEmbedded,
    ChooseLanguage,
    CloseDialog,
    DismissNotice,
    OpenDialog,
    Refresh,
    ShowAlone,
    ToggleFold,
)
from logitlab.workspace.state import Workspace


@handles
def choose_language(context: Context, action: ChooseLanguage) -> Workspace:
    """The lab then switches. What was said of the last action is not left in the old language."""
    languages = context.languages
    languages.chosen, languages.offered, languages.tried = action.value, action.offered, ""
    languages.linked = action.linked
    if action.value == languages.in_use.code or languages.is_fixed:
        return context.workspace
    return replace(context.workspace, notice=None, dialog_message="")


@handles
def toggle_fold(context: Context, action: ToggleFold) -> Workspace:
    unfolded = sorted(set(context.experiment.display.unfolded) ^ {action.name})
    return context.edited(edits.with_setting(context.experiment, "display.unfolded", unfolded))


@handles
def open_dialog(context: Context, action: OpenDialog) -> Workspace:
    return replace(
        context.workspace, dialog=action.name, dialog_message="", waiting=None, playing=False
    )


@handles
def close_dialog(context: Context, _: CloseDialog) -> Workspace:
    return replace(context.workspace, dialog="", dialog_message="", waiting=None)


@handles
def show_alone(context: Context, action: ShowAlone) -> Workspace:
    now = context.workspace
    embedded = action.name or now.embedded
    return replace(now, alone=action.name, embedded=embedded, notice=None, dialog="")


@handles
def choose_embedded(context: Context, action: ChooseEmbedded) -> Workspace:
    return replace(context.workspace, embedded=action.value, dialog_message="")


@handles
def refresh(context: Context, _: Refresh) -> Workspace:
    """Every action begins by taking in what other tabs have added."""
    return context.workspace


@handles
def dismiss_notice(context: Context, _: DismissNotice) -> Workspace:
    return replace(context.workspace, notice=None)
