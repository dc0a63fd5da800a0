"""Labelling by buttons. A field that is left empty is filled from a box by the page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.judging import RelabelTest
from logitlab.workspace.actions.sentences import Relabel

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


class Labelling(Action, frozen=True):
    """A label that was given is work, so Cancel does not drop it."""

    can_be_cancelled = False


class Teach(Labelling, frozen=True):
    """Learn from a sentence that was scored."""

    change = message("teaching a sentence")

    text: str
    label: str = ""


class AddSentence(Labelling, frozen=True):
    change = message("adding a sentence")

    text: str = ""
    label: str = ""


class RenameLabel(Labelling, frozen=True):
    """Give every sentence with one label another, which may be in use already."""

    change = message("renaming a label")

    old: str
    label: str = ""


class ChooseLabel(Action, frozen=True):
    """Show every label, for an action that lacks only that."""

    then: Relabel | RelabelTest | Teach

    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, dialog="choose", choosing=self, notice=None, playing=False)


class NewProject(Labelling, frozen=True):
    change = message("starting a new project")

    first: str = ""
    second: str = ""
    third: str = ""


class AddLabel(Labelling, frozen=True):
    change = message("adding a label")

    label: str = ""


class RemoveLabel(Labelling, frozen=True):
    """One that has no sentences."""

    change = message("removing a label")

    label: str


class StartRenaming(Action, frozen=True):
    label: str

    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, renaming=self.label)


class OpenSentence(Action, frozen=True):
    row_id: int

    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, dialog="sentence", opened_row=self.row_id, dialog_message="")


class EditSentence(Labelling, frozen=True):
    change = message("changing a sentence")

    row_id: int
    label: str
    text: str | None = None


class RemoveSentence(Labelling, frozen=True):
    change = message("removing a row")

    row_id: int


class LabelRow(Labelling, frozen=True):
    """In the table at full width."""

    change = message("relabelling a sentence")

    row_id: int
    label: str = ""


class SortTheRest(Action, frozen=True):
    """Open the table at full width, with the model's answer beside each label."""


class StartLabelling(Action, frozen=True):
    """Offer the rows that have no label, one at a time, skipped ones included."""


class LabelOffered(Labelling, frozen=True):
    """It names the row that was on screen, so that a hasty press labels no other."""

    change = message("labelling a sentence")

    row_id: int
    label: str = ""


class SkipOffered(Action, frozen=True):
    change = message("skipping a sentence")

    row_id: int
