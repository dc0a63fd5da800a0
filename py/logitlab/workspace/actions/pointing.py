"""Clicking and dragging in the main picture. `reach` is a share of the plot's height."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.workspace.actions import Action

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


class Click(Action, frozen=True):
    """Select the sentence there and, among two words' counts, the spot."""

    x: float
    y: float
    reach: float


class Select(Action, frozen=True):
    """Select the sentence that the arrow keys are on."""


class Deselect(Action, frozen=True):
    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, selection=None)


class AddAtSpot(Action, frozen=True):
    """Add the sentence that has the selected spot's counts."""

    change = message("adding a sentence")

    label: str


class Grab(Action, frozen=True):
    """A drag begins: on a knob it will turn the line, elsewhere on the line it will slide it."""

    x: float
    y: float
    reach: float


class Drag(Action, frozen=True):
    """Put the line through the pointer, as weights set by hand. Its steepness stays."""

    change = message("moving the line")

    x: float
    y: float

    @property
    def aim(self) -> object:
        return Drag

    def absorbing(self, earlier: Action) -> Action | None:
        return self if isinstance(earlier, Drag) else None


class Release(Action, frozen=True):
    @property
    def aim(self) -> object:
        return Drag

    @property
    def ends_burst(self) -> bool:
        return True

    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, grip=None)


class Hover(Action, frozen=True):
    timing = "aside"

    x: float
    y: float
    reach: float


class Browse(Action, frozen=True):
    """An arrow key goes to the next sentence, or to the last one."""

    timing = "aside"

    by: int


class Leave(Action, frozen=True):
    timing = "aside"
