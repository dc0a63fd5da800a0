"""Setting weights by hand, and pinning a classifier."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, Input


class SetWeight(Input, frozen=True):
    """Change one weight on screen (the bias, if `word` is None), and start from there."""

    change = message("setting a weight")

    word: str | None
    score: int
    value: str = ""


class TrainOnTwo(Action, frozen=True):
    """Train on `words` alone, with `value` put at `place`. Picking the other word swaps them."""

    change = message("choosing two words")

    words: list[str]
    place: int = 0
    value: str | None = None


class PinClassifier(Action, frozen=True):
    change = message("pinning the classifier")


class UnpinClassifier(Action, frozen=True):
    change = message("unpinning the classifier")


class SwapWithPinned(Action, frozen=True):
    """Put the pinned classifier on screen, and pin the one that was there."""

    change = message("swapping with the pinned classifier")


class NudgeScore(Input, frozen=True):
    """Try another score for one class in the softmax panel. The model stays as it is."""

    number: int
    value: str = ""
