"""Typing, opening and changing sentences."""

from logitlab.workspace.actions import Action, OpenedFile


class TypeSentences(Action, frozen=True):
    """The box has changed. Columns that were picked hold for as long as its first line does."""

    value: str = ""


class TypeToScore(Action, frozen=True):
    """The sentences to score have changed."""

    value: str = ""


class OpenFiles(Action, frozen=True):
    """Open data or a saved experiment, whichever the file holds."""

    files: tuple[OpenedFile, ...] = ()


class Reread(Action, frozen=True):
    """Read the same box or file in the way that the user chose."""

    choices: dict[str, str | None]


class RereadWith(Action, frozen=True):
    """Change one choice. Taking the other role's column swaps the two."""

    name: str
    value: str = ""


class DismissProblem(Action, frozen=True):
    """Leave a file that could not be opened, and go back to what the box holds."""


class CarryOn(Action, frozen=True):
    """Take up work that was cancelled."""


class Relabel(Action, frozen=True):
    """Give one sentence another label, from a button (`label`) or a drop-down (`value`)."""

    row: int
    label: str = ""
    value: str = ""


class RenameLabel(Action, frozen=True):
    """Give every sentence with one label another."""

    old: str
    new: str
