"""Setting weights by hand, and pinning a classifier."""

from logitlab.workspace.actions import Action


class SetWeight(Action, frozen=True):
    """Change one weight on screen (the bias, if `word` is None), and start from there."""

    word: str | None
    score: int
    value: str = ""


class TrainOnTwo(Action, frozen=True):
    """Train on `words` alone, with `value` put at `place`. Picking the other word swaps them."""

    words: list[str]
    place: int = 0
    value: str | None = None


class PinClassifier(Action, frozen=True):
    pass


class UnpinClassifier(Action, frozen=True):
    pass


class SwapWithPinned(Action, frozen=True):
    """Put the pinned classifier on screen, and pin the one that was there."""


class NudgeScore(Action, frozen=True):
    """Try another score for one class in the softmax panel. The model stays as it is."""

    number: int
    value: str = ""
