"""Typing, opening and changing sentences."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, Typing


class TypeSentences(Typing, frozen=True):
    """The box has changed. Columns that were picked hold for as long as its first line does."""


class Relabel(Action, frozen=True):
    """Give one sentence another label, from a button (`label`) or a drop-down (`value`)."""

    change = message("relabelling a sentence")

    row: int
    label: str = ""
    value: str = ""


class RenameLabel(Action, frozen=True):
    """Give every sentence with one label another."""

    change = message("renaming a label")

    old: str
    new: str
