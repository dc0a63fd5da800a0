"""Moving through a descent."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.experiment import edits
from logitlab.workspace.actions import Action, Input

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


RATE_STOPS = (0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30, 100)


class Move(Action, frozen=True):
    """However many of these come in a row, they are one change."""

    change = message("moving through the training")

    @property
    def aim(self) -> object:
        return Move

    @property
    def is_slight(self) -> bool:
        return True


class ShowBestFit(Move, frozen=True):
    pass


class SetCurved(Action, frozen=True):
    """A line set by hand means nothing among other features, so the best fit is shown."""

    change = message("changing a setting")

    value: bool = False


class UseC(Action, frozen=True):
    """It was suggested for the best fit, which is then shown."""

    change = message("changing a setting")

    value: float


class Seek(Move, frozen=True):
    """Go to a step, by the timeline or Reset."""

    value: str | int = ""

    def absorbing(self, earlier: Action) -> Action | None:
        return self if isinstance(earlier, Seek) else None


class Step(Move, frozen=True):
    """One update. At the end of the run, it adds an epoch."""


class StepBack(Move, frozen=True):
    pass


class Play(Move, frozen=True):
    """Run on from here, or again from the start once the run is over."""


class Pause(Move, frozen=True):
    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, playing=False)


class Tick(Move, frozen=True):
    """A frame of Play, `seconds` after the last."""

    timing = "frame"

    seconds: float


class PickNext(Action, frozen=True):
    """Choose the sentence for the next step. The choice is part of the run from then on."""

    change = message("choosing the next sentence")

    value: str | int = ""


class LearnFrom(Move, frozen=True):
    """Take a step with this sentence."""

    row: int


class SetRate(Input, frozen=True):
    """The slider's place among `RATE_STOPS`. Where it is let go, that run is kept."""

    change = message("changing the learning rate")

    value: str | int = ""


class ChooseHillAxis(Action, frozen=True):
    """Put the weight named `value` on one axis of the hill, which now shows `pair`."""

    pair: list[str]
    place: int
    value: str = ""

    def applied(self, workspace: Workspace) -> Workspace:
        pair = self.pair[::-1] if self.pair[1 - self.place] == self.value else [*self.pair]
        pair[self.place] = self.value
        return workspace.edited(edits.with_setting(workspace.experiment, "display.hill", pair))


class Reshuffle(Action, frozen=True):
    change = message("reshuffling")


class RerollStart(Action, frozen=True):
    change = message("changing the starting weights")


class ChooseStart(Action, frozen=True):
    """Start again from zeros, random weights, the best fit, or the weights on screen."""

    change = message("changing the starting weights")

    value: str = ""
