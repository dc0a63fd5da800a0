"""Opening and closing things on the page."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.workspace.actions.display import (
    ChooseLanguage,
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
