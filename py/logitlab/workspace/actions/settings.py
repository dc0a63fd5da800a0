"""Changing an experiment's settings."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, Input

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
