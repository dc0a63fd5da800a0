"""Clicking and dragging in the main picture. `reach` is a share of the plot's height."""

from logitlab.workspace.actions import Action


class Click(Action, frozen=True):
    """Select the sentence there and, among two words' counts, the spot."""

    x: float
    y: float
    reach: float


class Select(Action, frozen=True):
    """Select the sentence that the arrow keys are on."""

    point: int


class Deselect(Action, frozen=True):
    pass


class AddAtSpot(Action, frozen=True):
    """Add the sentence that has the selected spot's counts."""

    label: str


class Grab(Action, frozen=True):
    """A drag begins: on a knob it will turn the line, elsewhere on the line it will slide it."""

    x: float
    y: float
    reach: float


class Drag(Action, frozen=True):
    """Put the line through the pointer, as weights set by hand. Its steepness stays."""

    x: float
    y: float


class Release(Action, frozen=True):
    pass
