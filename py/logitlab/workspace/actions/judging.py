"""Choosing the test sentences."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, Input


class HoldOutShare(Input, frozen=True):
    """A share that the user picks applies however few the sentences are."""

    change = message("changing the test sentences")

    value: str | float = ""


class ShowCell(Action, frozen=True):
    """Open a cell of the confusion matrix. A drop-down's `value` is the label not named."""

    true: str = ""
    given: str = ""
    value: str = ""


class RemoveTestFile(Action, frozen=True):
    """Go back to the held-out share."""

    change = message("removing the test file")


class RelabelTest(Action, frozen=True):
    """Like `relabel`, for a sentence of the test file."""

    change = message("relabelling a test sentence")

    row: int
    label: str = ""
