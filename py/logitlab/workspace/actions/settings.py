"""Changing an experiment's settings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from logitlab.base.messages import message
from logitlab.experiment import edits
from logitlab.workspace.actions import Action, Input

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


SettingValue = bool | int | float | str | list[str]


class SetField(Input, frozen=True):
    """Set the field at `path`. With `stops`, the value is a slider's position among them."""

    change = message("changing a setting")

    path: str
    value: SettingValue = ""
    stops: list[float] | None = None


class ResetSettings(Action, frozen=True):
    """The word settings and C, as they are for new data."""

    change = message("resetting the settings")


class SwapClasses(Action, frozen=True):
    """Have the sigmoid give the other label's probability."""

    change = message("swapping the labels")

    def applied(self, workspace: Workspace) -> Workspace:
        if len(workspace.experiment.classes) != 2:
            return workspace
        return workspace.edited(edits.with_classes_swapped(workspace.experiment))
