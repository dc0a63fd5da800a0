"""Taking the experiment and its results away."""

from logitlab.workspace.actions import Action


class ExportScores(Action, frozen=True):
    """Every line of the scoring box is scored, even past the number that the page shows."""


class ExportWeights(Action, frozen=True):
    pass


class ExportNotebook(Action, frozen=True):
    pass


class SaveFile(Action, frozen=True):
    """Download what the link carries."""

    is_signed: bool = False  # as a hand-in


class Copied(Action, frozen=True):
    """The page has tried to copy the link."""

    value: bool = False
