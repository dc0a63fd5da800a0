"""Opening and closing things on the page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.experiment import edits
from logitlab.workspace.actions import Action

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


class ToggleFold(Action, frozen=True):
    """Fold or unfold a section."""

    name: str

    def applied(self, workspace: Workspace) -> Workspace:
        unfolded = sorted(set(workspace.experiment.display.unfolded) ^ {self.name})
        return workspace.edited(
            edits.with_setting(workspace.experiment, "display.unfolded", unfolded)
        )


class OpenDialog(Action, frozen=True):
    """Play stops, so that the dialog is about what is on screen."""

    name: str

    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, dialog=self.name, dialog_message="", waiting=None, playing=False)


class CloseDialog(Action, frozen=True):
    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, dialog="", dialog_message="", waiting=None)


class ShowAlone(Action, frozen=True):
    """A picture or a panel, by name. With none, the whole page."""

    name: str

    def applied(self, workspace: Workspace) -> Workspace:
        embedded = self.name or workspace.embedded
        return replace(workspace, alone=self.name, embedded=embedded, notice=None, dialog="")


class ChooseEmbedded(Action, frozen=True):
    value: str = ""

    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, embedded=self.value, dialog_message="")


class Refresh(Action, frozen=True):
    """A teacher has come back to this tab."""

    def applied(self, workspace: Workspace) -> Workspace:
        """Every action begins by taking in what other tabs have added."""
        return workspace


class DismissNotice(Action, frozen=True):
    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, notice=None)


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
