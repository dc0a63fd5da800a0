"""Choosing the test sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from logitlab.base.messages import message
from logitlab.experiment import edits
from logitlab.workspace.actions import Action, Input

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


class HoldOutShare(Input, frozen=True):
    """A share that the user picks applies however few the sentences are."""

    change = message("changing the test sentences")

    value: str | float = ""

    def applied(self, workspace: Workspace) -> Workspace:
        experiment = edits.with_setting(workspace.experiment, "held_out.share", self.value)
        return workspace.edited(edits.with_setting(experiment, "held_out.from_rows", 0))


class ShowCell(Action, frozen=True):
    """Open a cell of the confusion matrix. A drop-down's `value` is the label not named."""

    true: str = ""
    given: str = ""
    value: str = ""

    def applied(self, workspace: Workspace) -> Workspace:
        cell = [self.true or self.value, self.given or self.value]
        return workspace.edited(edits.with_setting(workspace.experiment, "display.cell", cell))


class RemoveTestFile(Action, frozen=True):
    """Go back to the held-out share."""

    change = message("removing the test file")


class RelabelTest(Action, frozen=True):
    """Like `relabel`, for a sentence of the test file."""

    change = message("relabelling a test sentence")

    row: int
    label: str = ""
