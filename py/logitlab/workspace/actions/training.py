"""Moving through a descent."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action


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
    pass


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


class Reshuffle(Action, frozen=True):
    change = message("reshuffling")


class RerollStart(Action, frozen=True):
    change = message("changing the starting weights")


class ChooseStart(Action, frozen=True):
    """Start again from zeros, random weights, the best fit, or the weights on screen."""

    change = message("changing the starting weights")

    value: str = ""
