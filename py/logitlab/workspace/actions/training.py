"""Moving through a descent."""

from logitlab.workspace.actions import Action


class ShowBestFit(Action, frozen=True):
    pass


class Seek(Action, frozen=True):
    """Go to a step, by the timeline or Reset."""

    value: str | int = ""


class Step(Action, frozen=True):
    """One update. At the end of the run, it adds an epoch."""


class StepBack(Action, frozen=True):
    pass


class Play(Action, frozen=True):
    """Run on from here, or again from the start once the run is over."""


class Pause(Action, frozen=True):
    pass


class Tick(Action, frozen=True):
    """A frame of Play, `seconds` after the last."""

    seconds: float


class PickNext(Action, frozen=True):
    """Choose the sentence for the next step. The choice is part of the run from then on."""

    value: str | int = ""


class LearnFrom(Action, frozen=True):
    """Take a step with this sentence."""

    row: int


class Reshuffle(Action, frozen=True):
    pass


class RerollStart(Action, frozen=True):
    pass


class ChooseStart(Action, frozen=True):
    """Start again from zeros, random weights, the best fit, or the weights on screen."""

    value: str = ""
