"""Opening and closing things on the page."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action


class ToggleFold(Action, frozen=True):
    """Fold or unfold a section."""

    name: str


class OpenDialog(Action, frozen=True):
    """Play stops, so that the dialog is about what is on screen."""

    name: str


class CloseDialog(Action, frozen=True):
    pass


class ShowAlone(Action, frozen=True):
    """A picture or a panel, by name. With none, the whole page."""

    name: str


class ChooseEmbedded(Action, frozen=True):
    value: str = ""


class Refresh(Action, frozen=True):
    """A teacher has come back to this tab."""


class DismissNotice(Action, frozen=True):
    pass


class ChooseLanguage(Action, frozen=True):
    """The reader's language, among those that the site has. It is sent before `Start` too."""

    can_be_cancelled = False

    value: str
    offered: dict[str, str]
    linked: str = ""


class Cancel(Action, frozen=True):
    """Stop long work."""

    change = message("cancelling")
    timing = "interrupting"


class CarryOn(Action, frozen=True):
    """Take up work that was cancelled, or for which Meaning failed."""
