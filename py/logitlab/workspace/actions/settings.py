"""Changing an experiment's settings."""

from logitlab.workspace.actions import Action

SettingValue = bool | int | float | str | list[str]


class SetField(Action, frozen=True):
    """Set the field at `path`. With `stops`, the value is a slider's position among them."""

    path: str
    value: SettingValue = ""
    stops: list[float] | None = None


class ResetSettings(Action, frozen=True):
    """The word settings and C, as they are for new data."""


class SwapClasses(Action, frozen=True):
    """Have the sigmoid give the other label's probability."""
