"""Choosing the test sentences."""

from logitlab.workspace.actions import Action, OpenedFile


class HoldOutShare(Action, frozen=True):
    """A share that the user picks applies however few the sentences are."""

    value: str | float = ""


class ShowCell(Action, frozen=True):
    """Open a cell of the confusion matrix. A drop-down's `value` is the label not named."""

    true: str = ""
    given: str = ""
    value: str = ""


class OpenTestFile(Action, frozen=True):
    """Test on a file in place of the held-out share. `choices` answer the reader's question."""

    files: tuple[OpenedFile, ...] = ()
    choices: dict[str, str | None] | None = None


class RemoveTestFile(Action, frozen=True):
    """Go back to the held-out share."""


class RelabelTest(Action, frozen=True):
    """Like `relabel`, for a sentence of the test file."""

    row: int
    label: str = ""
    value: str = ""
