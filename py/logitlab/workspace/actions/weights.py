"""Setting weights by hand, and pinning a classifier."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.experiment import edits
from logitlab.workspace.actions import Action, Input

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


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

    def applied(self, workspace: Workspace) -> Workspace:
        pair = list(self.words)
        if self.value == pair[1 - self.place]:
            pair.reverse()
        elif self.value is not None:
            pair[self.place] = self.value
        return workspace.edited(edits.with_setting(workspace.experiment, "words.only", pair))


class PinClassifier(Action, frozen=True):
    change = message("pinning the classifier")


class UnpinClassifier(Action, frozen=True):
    change = message("unpinning the classifier")

    def applied(self, workspace: Workspace) -> Workspace:
        return workspace.edited(replace(workspace.experiment, pinned=None))


class SwapWithPinned(Action, frozen=True):
    """Put the pinned classifier on screen, and pin the one that was there."""

    change = message("swapping with the pinned classifier")


class NudgeScore(Input, frozen=True):
    """Try another score for one class in the softmax panel. The model stays as it is."""

    number: int
    value: str = ""
