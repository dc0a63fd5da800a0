"""Taking the experiment and its results away."""

from typing import Literal, TypeAlias

from logitlab.workspace.actions import Action

Format: TypeAlias = Literal["xlsx", "csv"]


class ExportAnswers(Action, frozen=True):
    """The rows to score, or else the training table's own, with the model's answers."""

    format: Format
    of_own_rows: bool = False


class ExportData(Action, frozen=True):
    """The sentences with their labels, in a file that opens as the same data."""

    format: Format


class CopiedAnswers(Action, frozen=True):
    """The page has tried to copy the column of answers."""

    value: bool = False


class ExportScores(Action, frozen=True):
    """One list of the scored, training and test sentences."""


class ExportWeights(Action, frozen=True):
    pass


class ExportNotebook(Action, frozen=True):
    pass


class SaveFile(Action, frozen=True):
    """Download what the link carries."""

    is_signed: bool = False  # as a hand-in


class SaveModel(Action, frozen=True):
    pass


class Ask(Action, frozen=True):
    """From the page that holds this one in a frame. `rows` is whatever it sent, as JSON."""

    number: int
    fragment: str  # that the frame was opened with
    rows: str


class Copied(Action, frozen=True):
    """The page has tried to copy the link."""

    value: bool = False
